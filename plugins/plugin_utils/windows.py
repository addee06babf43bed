"""The way into a Windows host: one PowerShell command, whatever the connection, that runs what it is sent."""

import base64
import json
import os
import re
import secrets
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.directories import COLLECTION, ROLES
from hostforge.errors import SupplyError

SCRIPTS = ROLES / "core/files/windows"
# By this very beginning, winrm and psrp know a command that they need not wrap, and hand it its input.
POWERSHELL = "PowerShell -NoProfile -NonInteractive -ExecutionPolicy Unrestricted -EncodedCommand "
REPLY = re.compile(r"^@@hostforge powershell ([01]) ([A-Za-z0-9+/=]*)\s*$", re.MULTILINE)
# By connection, the module that it imports and the package that has it.
LIBRARIES = {"winrm": ("winrm", "pywinrm"), "psrp": ("pypsrp", "pypsrp")}


class PowerShell:
    def __init__(self, action: HostforgeAction) -> None:
        self._action = action
        module, package = LIBRARIES.get(action._connection.transport, ("", ""))
        if module and not find_spec(module):
            raise SupplyError(
                f"The controller's Python has no {package}, which this host's connection needs.",
                f"Run: {sys.executable} -m pip install {package}",
            )

    def run(self, script: str, given: Mapping[str, Any], piped: Sequence[str] = ()) -> dict[str, Any]:
        """The script finds these in `$given` and `$piped`. The result is as `shell` gives it."""
        call = {"script": (SCRIPTS / "shared.ps1").read_text() + script, "given": given}
        stdin = "\n".join([_encoded(json.dumps(call)), *piped, ""]).encode("ascii")
        way_in = re.sub(r"(?m)^#.*\n", "", (SCRIPTS / "way_in.ps1").read_text())
        command = POWERSHELL + _encoded(way_in, "utf-16-le")
        return read_reply(self._action._low_level_execute_command(command, sudoable=False, in_data=stdin))

    def python(self, python: str, program: str, request: Mapping[str, Any]) -> dict[str, Any]:
        """The program finds the request as one line of JSON on its input."""
        return self.run(
            "Invoke-Python $given.python $piped", {"python": python}, [_encoded(program), json.dumps(request)]
        )

    def probe(self, variables: Mapping[str, str], prefixes: Sequence[str]) -> dict[str, Any]:
        shared = ROLES / "core/files/probe.ps1"
        scripts = [path.read_text() for path in (shared, *sorted(set(ROLES.glob("*/files/probe.ps1")) - {shared}))]
        rest = [" ".join(prefixes), variables["looks_back"]]
        reader = f"import sys; sys.argv[1:] = ['3.8', sys.argv[1], *{rest!a}]\n"
        reader += f"exec({(COLLECTION / 'plugins/module_utils/state.py').read_text()!a})"
        return self.run("\n".join([*scripts, "section end"]), variables, [_encoded(reader)])

    def deliver(self, name: str, payload: bytes, root: str, host: str) -> dict[str, Any]:
        """Does what the core role's script of that name does on Linux."""
        if name == "pull.py":
            script = "if ($python = Get-Python $given.root) { Invoke-Python $python $piped -MayFail }"
            return self.run(script, {"root": root}, [_encoded((SCRIPTS.parent / name).read_text()), payload.decode()])
        if name == "prepare.sh":
            return self.file("prepare.ps1", {"root": root, "host": host, "names": payload.decode().split()})
        batch = f"{root}/tmp/batch-{secrets.token_hex(4)}"
        with tempfile.NamedTemporaryFile() as file:
            file.write(payload)
            file.flush()
            self._action._connection.put_file(file.name, batch)
        return self.file("receive.ps1", {"root": root, "batch": batch, "sender": os.getpid()})

    def file(self, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
        return self.run((SCRIPTS / name).read_text(), given)


def read_reply(reply: Mapping[str, Any]) -> dict[str, Any]:
    """A PowerShell that cannot start its script may still exit with 0, so only the last line's mark counts."""
    replies = REPLY.findall(reply["stdout"])
    if not replies or len(replies[-1][1]) % 4:
        said = (reply["stderr"] or reply["stdout"]).strip()[-300:]
        return {"rc": reply["rc"] or 1, "stdout": "", "stderr": f"PowerShell did not run the script. {said}"}
    status, text = int(replies[-1][0]), base64.b64decode(replies[-1][1]).decode(errors="replace")
    return {"rc": status, "stdout": "" if status else text, "stderr": text if status else ""}


def _encoded(text: str, encoding: str = "utf-8") -> str:
    return base64.b64encode(text.encode(encoding)).decode()
