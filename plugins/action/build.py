"""Starts or joins a detached build, shows its progress, and collects its result."""

import shlex
from collections.abc import Mapping
from typing import Any

from ansible_collections.hostforge.stack.plugins.module_utils.build.directory import BuildDirectory
from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import ModuleAction

# isort: split
from hostforge import replies
from hostforge.planner.builds import describe
from hostforge.progress import ProgressWriter

# Returns the moment the build ends. A module call for each look would take CPU time from the build.
LOOK = 'flock --shared --wait 2 "$1" true; running=$?; echo; tr -d "\\n" <"$2"; exit $running'


class ActionModule(ModuleAction):
    _supports_check_mode = False

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        build, asked = self._task.args["build"], self._task.args.get("phase")
        directory, progress = BuildDirectory(build["directory"]), ProgressWriter(task_vars["inventory_hostname"])

        def call(phase: str) -> dict[str, Any]:
            return self.call_module("build", {**self._task.args, "phase": phase})

        if "made" in build:
            progress.update(f"Unpack the build from {build['made']['built_on']}")
            return call("unpack")
        while asked != "finish":
            progress.update("Prepare the toolchain and the source")
            started = call("start")
            if started.get("failed"):
                return started
            if not started["joined"] or _may_join(build, started["status"]):
                if asked == "start":
                    return {"changed": started["changed"], "running": True}
                break
            # Someone else's build has the tree; ours comes next, unless a person stops that one.
            self._wait(directory, progress)
            if self._was_cancelled(build["directory"], started["status"]):
                return call("finish")
        self._wait(directory, progress)
        return call("finish")

    def _wait(self, directory: BuildDirectory, progress: ProgressWriter) -> None:
        if self.powershell():
            while (status := self._watched(str(directory.path), seconds=10)).get("state") == "running":
                progress.update(describe(status), status.get("fraction"))
            return
        look = shlex.join(["/bin/sh", "-c", LOOK, "look", str(directory.lock), str(directory.status_file)])
        while (reply := self.shell(look))["rc"] == 1:
            if status := replies.parsed(reply["stdout"].rpartition("\n")[2], replies.BUILD_STATUS):
                progress.update(describe(status), status.get("fraction"))

    def _watched(self, directory: str, seconds: float = 0) -> dict[str, Any]:
        return dict(self.call_module("watch_build", {"directory": directory, "seconds": seconds}).get("status", {}))

    def _was_cancelled(self, directory: str, status: Mapping[str, Any]) -> bool:
        if self.powershell():
            return self._watched(directory).get("state") == "cancelled"
        return bool(self.shell(shlex.join(["test", "-e", f"{directory}/cancelled.{status.get('attempt')}"]))["rc"] == 0)


def _may_join(build: Mapping[str, Any], status: Mapping[str, Any]) -> bool:
    """A checkout may have been edited since the running build read it."""
    return status.get("identity") == build["identity"] and not (build["clean"] or build["takes_edits"])
