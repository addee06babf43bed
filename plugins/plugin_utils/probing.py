"""Runs the probe on a host, for the action plugins that plan."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ansible.module_utils import basic

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge import probe
from hostforge.directories import ROLES
from hostforge.errors import SupplyError
from hostforge.planner.components import COMPONENTS
from hostforge.planner.model import Settings

NO_SHELL = (
    "Check that this user can run /bin/sh there and, with -b, sudo (-K gives its password). "
    "For Windows over SSH, set ansible_shell_type to cmd or powershell."
)


class ProbingAction(HostforgeAction):
    def probe_host(
        self, settings: Settings, task_vars: Mapping[str, Any], prefixes: list[str], looks_back: bool = False
    ) -> probe.Host:
        components = COMPONENTS.values()
        interpreter = str(self._templar.template(task_vars.get("ansible_python_interpreter", "")))
        variables = {name: str(settings[name] or "") for c in components for name in c.probe_variables} | {
            "root": settings["hostforge_root"] or "",
            "build_directory": settings["hostforge_build_directory"] or "",
            "given_python": interpreter if interpreter.startswith("/") else "",
            "minimum_python": ".".join(map(str, basic._PY_MIN)),
            "looks_back": "yes" if looks_back else "",
            "try_sudo": "yes" if any(c.probes_sudo(settings) for c in components) else "",
        }
        # Only a bundle needs the host's list of packages, and it is long.
        extra = (ROLES / "core/files/probe_packages.sh").read_text() if settings["hostforge_save_probes"] else ""
        if powershell := self.powershell():
            reply, fix = powershell.probe(variables, prefixes), "Check that this user can run Windows PowerShell 5.1."
        else:
            reply, fix = self.shell("/bin/sh", probe.script(variables, prefixes, extra).encode()), NO_SHELL
        if reply["rc"] != 0:
            raise SupplyError(f"The probe could not run: {(reply['stderr'] or reply['stdout']).strip()[-400:]}", fix)
        host = probe.parse(reply["stdout"])
        passwords = ("ansible_become_password", "ansible_become_pass", "ansible_sudo_pass")
        has_password = self._play_context.become_pass or any(name in task_vars for name in passwords)
        return replace(host, can_become_root=True) if has_password else host
