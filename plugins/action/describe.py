"""For `lock` and `bundle`: a host's facts, from a probe, from a saved probe or from the platforms named."""

from collections.abc import Mapping
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils.probing import ProbingAction

# isort: split
from hostforge.errors import InputError
from hostforge.supply import probes


class ActionModule(ProbingAction):
    _VALID_ARGS = frozenset({"operation"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        settings = self.settings(task_vars, strict=True)
        platforms, saved = settings["hostforge_platforms"], settings["hostforge_probes"]
        if platforms and saved:
            raise InputError("Both platforms and saved probes are given.", "Give one of them.")
        if platforms:
            hosts = list(map(probes.of_platform, platforms))
        elif saved:
            hosts = [probes.load(saved, task_vars["inventory_hostname"])]
        else:
            # A bundle needs what a saved probe holds: the host's package sources too.
            as_if_saving = {**settings, "hostforge_save_probes": self._task.args["operation"] == "bundle"}
            hosts = [self.probe_host(as_if_saving, task_vars, [])]
        # -v would print every receipt, with the variables of the user's environments.
        return {"changed": False, "_ansible_verbose_override": True, "probes": list(map(probes.record_of, hosts))}
