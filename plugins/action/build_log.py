"""Streams a build's log to the controller."""

import base64
import shlex
from collections.abc import Mapping
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.module_utils.build.directory import BuildDirectory
from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import ModuleAction

# isort: split
from hostforge.errors import HostforgeError
from hostforge.progress import LOG_SEPARATOR
from hostforge.text import printable, size

CHUNK_BYTES = 1 << 20
# The controller keeps a copy.
MAX_LOG_BYTES = 500_000_000
UNREADABLE = "The host did not send its log."
# The lock is tried before the read, so that the last read has the whole log. Base64 keeps offsets exact.
READ = f"""flock --shared --wait "$4" "$1" true; running=$?
echo; tail -c "+$3" "$2" | head -c {CHUNK_BYTES} | base64 -w 0; exit $running"""


class ActionModule(ModuleAction):
    _VALID_ARGS = frozenset({"directory", "follow"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        directory, follow = BuildDirectory(self._task.args["directory"]), self._task.args["follow"]
        label = task_vars["inventory_hostname"] + LOG_SEPARATOR
        offset, unfinished_line, behind = 0, b"", True
        while True:
            chunk, is_running = self._read(directory, offset, 0 if behind else 1, task_vars)
            offset, behind = offset + len(chunk), len(chunk) == CHUNK_BYTES
            goes_on = behind or (follow and is_running)
            text = unfinished_line + chunk
            waits = goes_on and (b"\n" in chunk or len(text) < CHUNK_BYTES)
            text, _, unfinished_line = text.rpartition(b"\n") if waits else (text, b"", b"")
            if lines := printable(text.decode(errors="replace")).splitlines():
                Display().display("\n".join(label + line for line in lines))
            if not goes_on:
                return {"changed": False}
            if offset > MAX_LOG_BYTES:
                raise HostforgeError(f"The log is over {size(MAX_LOG_BYTES)}.", f"Read {directory.log} on the host.")

    def _read(
        self, directory: BuildDirectory, offset: int, seconds: int, task_vars: Mapping[str, Any]
    ) -> tuple[bytes, bool]:
        """The next part of the log, and whether the build was running before that was read."""
        if self.powershell():
            part = {"directory": str(directory.path), "seconds": seconds, "offset": offset, "size": CHUNK_BYTES}
            seen = self.call_module("watch_build", part)
            if seen.get("failed"):
                raise HostforgeError(seen.get("msg", UNREADABLE), seen.get("fix", ""))
            return _decoded(seen.get("log", "")), seen.get("status", {}).get("state") == "running"
        arguments = [directory.lock, directory.log, offset + 1, seconds]
        reply = self.shell(shlex.join(["/bin/sh", "-c", READ, "read", *map(str, arguments)]))
        return _decoded(reply["stdout"].rpartition("\n")[2]), reply["rc"] == 1


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise HostforgeError(UNREADABLE, "Check that the host's logout scripts print nothing.") from None
