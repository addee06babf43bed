"""Runs one of Ansible's own modules, and takes from the host's reply only what a task needs."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils import posix
from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.shapes import fits
from hostforge.text import printable

# Above all no `ansible_facts`: they would outrank the inventory, and so name paths on the controller.
KEPT = {
    **dict.fromkeys(["changed", "failed", "skipped"], bool),
    **dict.fromkeys(["msg", "stdout", "stderr", "module_stderr"], str),
    "rc": float,
    "stat": {"exists": bool},
}
# Raw, or as JSON writes them. Ansible prints a module's warnings before any action sees them.
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]|(?<=\\u)00[0189][0-9a-fA-F]")


class ActionModule(HostforgeAction):
    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        ((name, arguments),) = self._task.args.items()
        task = self._task.copy()
        task.action = f"ansible.builtin.{name}"
        task.args = {"_raw_params": arguments} if isinstance(arguments, str) else dict(arguments)
        actions = self._shared_loader_obj.action_loader
        action = actions.get(
            task.action if actions.has_plugin(task.action) else "ansible.builtin.normal",
            task=task,
            connection=self._connection,
            play_context=self._play_context,
            loader=self._loader,
            templar=self._templar,
            shared_loader_obj=self._shared_loader_obj,
        )
        action._low_level_execute_command = partial(_without_controls, action._low_level_execute_command)
        if not self.powershell():
            posix.shield(action)
        python = self.get_planned_python()
        reply = action.run(task_vars={**task_vars, "ansible_python_interpreter": python} if python else task_vars)
        result = {key: reply[key] for key, shape in KEPT.items() if fits(reply.get(key), shape)}
        result |= {f"{key}_lines": result[key].splitlines() for key in ("stdout", "stderr") if key in result}
        return result | ({"msg": printable(result["msg"])} if "msg" in result else {})


def _without_controls(execute: Callable[..., dict[str, Any]], *arguments: Any, **keywords: Any) -> dict[str, Any]:
    reply = execute(*arguments, **keywords)
    return reply | {"stdout": CONTROL_CHARACTER.sub(lambda found: "fffd" if len(found[0]) > 1 else "", reply["stdout"])}
