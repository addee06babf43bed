"""The way into a Linux host, past whatever its login scripts print and set."""

import base64
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.plugins.action import ActionBase

from ansible_collections.hostforge.stack.plugins.plugin_utils.guard import largest_file

MARK = "@@hostforge begins"
# On a terminal, both streams are one.
MARKS = re.compile(rf"({MARK}\r?\n)+")
# Proxies stay, as do the locations of certificates. Python is always run with -I, which ignores its own variables.
PROLOGUE = f"unset LD_LIBRARY_PATH LD_PRELOAD CDPATH; export LC_ALL=C; echo {MARK}; echo {MARK} >&2; "
# Ansible's time to collect a reply grows with the square of its size.
PIECE_BYTES = 4 << 20


def run(action: ActionBase, command: str, stdin: bytes = b"") -> dict[str, Any]:
    """`greeting` is what the login printed first. Where the command never began, its complaint is the output."""
    # With nothing on stdin, Ansible would ask for a terminal.
    return _past_login(action._low_level_execute_command, command, in_data=stdin or b"\n", encoding_errors="replace")


def shield(action: ActionBase) -> None:
    """For one of Ansible's own actions, which would take a greeting for the start of a home directory's path."""
    action._low_level_execute_command = partial(_past_login, action._low_level_execute_command)


def _past_login(execute: Callable[..., Any], cmd: str, **options: Any) -> dict[str, Any]:
    try:
        reply = execute(PROLOGUE + cmd, **options)
    except AnsibleConnectionFailure as error:
        if MARK not in str(error):
            raise
        said = str(error).rpartition(MARK)[2].strip()
        raise AnsibleConnectionFailure(f"The connection was lost. {said}".strip()) from None
    (greeting, stdout), (_, stderr) = _split(reply["stdout"]), _split(reply["stderr"])
    lines = {"stdout_lines": stdout.splitlines(), "stderr_lines": stderr.splitlines()}
    return {"rc": reply["rc"], "stdout": stdout, "stderr": stderr, "greeting": greeting, **lines}


def _split(output: str) -> tuple[str, str]:
    marks = MARKS.search(output)
    return (output[: marks.start()], output[marks.end() :]) if marks else ("", output)


def fetch(action: ActionBase, source: str, destination: Path) -> None:
    """A greeting stops sftp and scp, and Ansible's last resort would take it for a part of the file."""
    if not run(action, ":")["greeting"]:
        action._connection.fetch_file(source, str(destination))
        return
    with destination.open("wb") as file:
        for number in range(largest_file(destination) // PIECE_BYTES + 1):
            if file.write(_piece(action, source, number)) < PIECE_BYTES:
                return
    raise AnsibleError(f"{source} is too large for the controller's disk.")


def _piece(action: ActionBase, source: str, number: int) -> bytes:
    read = f"dd bs={PIECE_BYTES} skip={number} count=1 iflag=fullblock status=none"
    reply = run(action, f"{{ {read} | base64 -w 0; }} <{shlex.quote(source)}")
    if reply["rc"] == 0 and not reply["stderr"]:
        with suppress(ValueError):
            return base64.b64decode(reply["stdout"])
    raise AnsibleError(f"{source} could not be read: {reply['stderr'].strip()[-400:]}")
