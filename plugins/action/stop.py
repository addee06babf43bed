"""Fails a host with a cause and its fix."""

from collections.abc import Mapping
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.errors import HostforgeError, Refusal


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"message", "fix", "refused"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        arguments = self._task.args
        kind = Refusal if arguments.get("refused") else HostforgeError
        return self.failure(kind(arguments["message"], arguments.get("fix", "")))
