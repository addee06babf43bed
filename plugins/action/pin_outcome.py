"""Makes a host's part of the `pin` task's result its own, so that each host passes or fails by itself."""

from collections.abc import Mapping
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.text import printable


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"outcome"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        outcome = dict(self._task.args["outcome"])
        for check in outcome.get("report", {}).get("checks", []):
            line = f"[{task_vars['inventory_hostname']}] {check['level']} {check['message']} {check['fix']}"
            Display().display(printable(line.strip()))
        return outcome
