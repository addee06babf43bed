"""Copies files from a Linux host into a directory on the controller."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils import posix
from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"files", "directory"})
    _supports_check_mode = False

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        files, directory = self._task.args["files"], Path(self._task.args["directory"]).expanduser()
        for file in files:
            directory.mkdir(parents=True, exist_ok=True)
            posix.fetch(self, file, directory / PurePosixPath(file).name)
        return {"changed": bool(files)}
