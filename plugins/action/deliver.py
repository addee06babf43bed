"""Downloads files on the controller, once for the whole fleet, and gets them onto a host."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.directories import ROLES
from hostforge.errors import SupplyError
from hostforge.progress import ProgressWriter

# Prints nothing on a host with no Python that can run the script.
WITH_PYTHON = 'PATH=$1/runtime/$(uname -m)/bin:$PATH; python3 -IS -c "$2" || true'


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"root", "host", "files", "runtime"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        from hostforge.supply.delivery import Delivery

        progress = ProgressWriter(task_vars["inventory_hostname"])
        delivery = Delivery(self.settings(task_vars), self._task.args["root"], self._call, progress)
        delivery.run(self._task.args["files"])
        if runtime := self._task.args["runtime"]:
            progress.update("Give the host a Python")
            self._install_python(runtime)
        delivered = delivery.pulled + delivery.streamed
        checks = list(map(asdict, delivery.checks))
        return {"changed": bool(delivered), "delivered": delivered, "pulled": delivery.pulled, "checks": checks}

    def _install_python(self, runtime: Mapping[str, Any]) -> None:
        if powershell := self.powershell():
            reply = powershell.file("bootstrap_python.ps1", {"root": self._task.args["root"], **runtime})
        else:
            script = (ROLES / "core/files/bootstrap_python.sh").read_text()
            arguments = [*runtime["micromamba"], runtime["directory"], *runtime["packages"]]
            reply = self.shell(shlex.join(["/bin/sh", "-c", script, "bootstrap", *arguments]))
        if reply["rc"] != 0:
            message = f"Could not give the host a Python: {(reply['stderr'] or reply['stdout']).strip()[-400:]}"
            raise SupplyError(message, "Check its disk, and that no virus scanner or policy stops programs there.")

    def _call(self, name: str, payload: bytes) -> str:
        script, root, host = (ROLES / "core/files" / name).read_text(), self._task.args["root"], self._task.args["host"]
        if powershell := self.powershell():
            reply = powershell.deliver(name, payload, root, host)
        elif name.endswith(".py"):
            reply = self.shell(shlex.join(["/bin/sh", "-c", WITH_PYTHON, name, root, script]), payload)
        else:
            reply = self.shell(shlex.join(["/bin/sh", "-c", script, name, root, host, str(os.getpid())]), payload)
        if reply["rc"] != 0:
            raise SupplyError(
                f"Could not store files in {root}: {reply['stderr'].strip()[-400:]}",
                "Check the host's free disk space and permissions, and apply again.",
            )
        return str(reply["stdout"])
