"""What the action plugins share: the hostforge library, a host's settings, and plain shell calls."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from ansible_collections.hostforge.stack.plugins.plugin_utils import inventories, posix
from ansible_collections.hostforge.stack.plugins.plugin_utils.guard import guarded
from ansible_collections.hostforge.stack.plugins.plugin_utils.play_roles import read_play_roles

# isort: split
from hostforge.directories import COLLECTION
from hostforge.errors import HostforgeError, InputError, Refusal, SupplyError
from hostforge.planner.inventory.settings import read_settings
from hostforge.planner.model import Settings
from hostforge.text import printable

if TYPE_CHECKING:
    from ansible_collections.hostforge.stack.plugins.plugin_utils.windows import PowerShell

ANSIBLE_SSH_ARGS = "-C -o ControlMaster=auto -o ControlPersist=60s"
# Compressing packages again holds a transfer to about 30 MB/s.
OWN_SSH_ARGS = "-o ControlMaster=auto -o ControlPersist=60s"
# A silent cut must not hang a run. ssh takes the first value that it is given, so the user's own stands.
KEEP_ALIVE = "-o ServerAliveInterval=15"
DISTRIBUTIONS = {"rattler": "py-rattler"}
CAUSES = (InputError, Refusal, SupplyError)
TEMPLATE_MARKS = ("{{", "{%", "{#", "#jinja2:")


class HostforgeAction(ActionBase):
    _supports_check_mode = True

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def run(self, tmp: None = None, task_vars: Mapping[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        if self._connection.transport == "ssh":
            given = (self._connection.get_option("ssh_args") or "").removesuffix(f" {KEEP_ALIVE}")
            own = OWN_SSH_ARGS if given == ANSIBLE_SSH_ARGS else given
            self._connection.set_option("ssh_args", f"{own} {KEEP_ALIVE}")
        try:
            with guarded(self._connection):
                return self.perform(task_vars or {})
        except ModuleNotFoundError as error:
            module = (error.name or "").partition(".")[0]
            return self.failure(
                SupplyError(
                    f"The controller's Python has no {DISTRIBUTIONS.get(module, module)}.",
                    f"In a checkout of hostforge, run: {sys.executable} -m pip install .",
                )
            )
        except (HostforgeError, OSError) as error:
            return self.failure(error)

    def failure(self, error: HostforgeError | OSError) -> dict[str, Any]:
        if isinstance(error, OSError):
            error = SupplyError(f"On the controller: {error}", "Check its disk and permissions.")
        return {
            "failed": True,
            "msg": printable(error.message),
            "fix": printable(error.fix),
            "cause": next((kind.__name__ for kind in CAUSES if isinstance(error, kind)), type(error).__name__),
        }

    def settings(self, task_vars: Mapping[str, Any], strict: bool = False) -> Settings:
        if not task_vars.get("core_role"):
            return settings_from(task_vars, self._templar.resolve_variable_expression, strict)
        roles, given = read_play_roles(self._task, self._templar, task_vars)

        def evaluate(name: str) -> Any:
            return given[name] if name in given else self._templar.resolve_variable_expression(name)

        return {**settings_from({**task_vars, **given}, evaluate, strict), "play_roles": roles}

    def get_planned_python(self) -> str:
        """Empty outside the core role. As ansible_python_interpreter, an extra variable would outrank it."""
        return str(self._templar.available_variables.get("__core_survey", {}).get("order", {}).get("python", ""))

    def search_path(self, task_vars: Mapping[str, Any]) -> list[Path]:
        return _search_path(task_vars)

    def powershell(self) -> PowerShell | None:
        """The way in, if this is a Windows host: by its connection, or by ansible_shell_type."""
        if not getattr(self._connection._shell, "_IS_WINDOWS", False):
            return None
        from ansible_collections.hostforge.stack.plugins.plugin_utils.windows import PowerShell

        return PowerShell(self)

    def shell(self, command: str, stdin: bytes = b"") -> dict[str, Any]:
        """One remote call that needs no Python on the host."""
        return posix.run(self, command, stdin)


def settings_from(variables: Mapping[str, Any], evaluate: Callable[[str], Any], strict: bool = False) -> Settings:
    def lookup(name: str) -> Any:
        try:
            # Compiling an expression for each variable would cost more than the rest of a host's settings.
            return value if _is_literal(value := variables[name]) else evaluate(name)
        except AnsibleError as error:
            raise InputError(f"{name} cannot be evaluated: {error}", "Correct its template.") from error

    if strict:
        inventories.check_host(variables)
    settings = read_settings(variables, lookup, _search_path(variables), strict)
    inventory = _own_inventory(variables)
    beside = inventory.with_suffix(".lock") if inventory else Path.cwd() / "hostforge.lock"
    return {**settings, "hostforge_lock_file": settings["hostforge_lock_file"] or str(beside)}


def _is_literal(value: Any) -> bool:
    """A vaulted value is no `str` until it is evaluated."""
    if isinstance(value, list):
        return all(isinstance(item, str | int | float) and _is_literal(item) for item in value)
    if isinstance(value, str):
        return not any(mark in value for mark in TEMPLATE_MARKS)
    return isinstance(value, int | float)


def _search_path(variables: Mapping[str, Any]) -> list[Path]:
    """Where relative paths on the controller start. Those that are written start at the first."""
    bases = [_own_inventory(variables) and variables.get("inventory_dir"), variables.get("playbook_dir")]
    ours = (COLLECTION / "playbooks").resolve()
    return [*(Path(base) for base in bases if base and Path(base).resolve() != ours), Path.cwd()]


def _own_inventory(variables: Mapping[str, Any]) -> Path | None:
    """The file that the host is in, or the directory given, as Ansible would try to read a lock file in there."""
    file = Path(variables.get("inventory_file") or "")
    if not file.is_file() or file.resolve() == (COLLECTION / "inventory/localhost.yml").resolve():
        return None
    sources = (Path(os.path.abspath(source)) for source in variables.get("ansible_inventory_sources") or [])
    return next((source for source in sources if source.name and source in file.parents), file)
