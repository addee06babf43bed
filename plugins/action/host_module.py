"""The action for every module that meta/runtime.yml routes here."""

from collections.abc import Mapping
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.plugin_utils import queues
from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import ModuleAction, checked_call

# isort: split
from hostforge.text import printable


class ActionModule(ModuleAction):
    _supports_check_mode = False

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        name, arguments = self._task.action.rpartition(".")[2], self._task.args
        if name not in queues.QUEUED_MODULES or not (queue := arguments.get("site", {}).get("queue")):
            result = self.call_module(name, arguments)
            for check in result.get("checks", []) if name == "proof" else []:
                Display().display(printable(f"[{task_vars['inventory_hostname']}] {check['level']} {check['message']}"))
            return result
        task = {"task": self._task.name, "role": task_vars.get("role_name", ""), "task_action": self._task.action}
        queues.add(queue, {"name": name, "task": task, "call": checked_call(name, arguments)})
        return {"changed": False, "queued": True}
