"""Writes the lock file or the bundle, once for all of the play's hosts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction, settings_from

# isort: split
from hostforge.errors import HostforgeError, InputError
from hostforge.planner.contents import UNSTATED_DIGEST
from hostforge.progress import ProgressWriter
from hostforge.supply import fleet, probes
from hostforge.supply.pinning import Target
from hostforge.text import printable


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"operation", "described"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        """The result has each host's outcome, which `pin_outcome` then gives as that host's own."""
        names = list(task_vars["ansible_play_hosts"])
        try:
            targets = self._targets(task_vars)
            if self._task.args["operation"] == "lock":
                saw_every_host = set(names) >= set(task_vars["groups"]["all"])
                changed = fleet.lock(targets, saw_every_host, self._task.check_mode)
            else:
                changed = fleet.bundle(targets, ProgressWriter(names[0]).update, self._task.check_mode)
        except (HostforgeError, OSError) as error:
            return {"changed": False, "outcomes": dict.fromkeys(names, self.failure(error))}
        outcomes = {name: self._outcome([t for t in targets if t.name == name], name in changed) for name in names}
        return {"changed": False, "outcomes": outcomes}

    def _targets(self, task_vars: Mapping[str, Any]) -> list[Target]:
        targets = []
        for name in task_vars["ansible_play_hosts_all"]:
            variables = task_vars["hostvars"][name]
            described = variables.get(self._task.args["described"], {})
            if described.get("cause") == "InputError":
                raise InputError(described["msg"], described["fix"])
            if records := described.get("probes"):
                settings = settings_from(variables, variables.__getitem__)
                targets += [Target(name, settings, probes.from_record(record)) for record in records]
        return targets

    def _outcome(self, targets: Sequence[Target], changed: bool) -> dict[str, Any]:
        if errors := [target.error for target in targets if target.error]:
            return self.failure(errors[0])
        # What the plan says of the host itself is for `plan` to say.
        topics = ("The lock file", "The bundle", UNSTATED_DIGEST)
        checks = [c for target in targets for c in target.plan.checks if any(t in c.message for t in topics)]
        plan = targets[0].plan
        components = {
            name: {"action": "keep", "version": step.version, "reason": "pinned", "method": step.receipt["method"]}
            for name, step in (plan.drivers | plan.steps).items()
        }
        report = {
            "root": targets[0].host.root,
            "components": components,
            "builds": [],
            "drifted": False,
            "last_run": "",
        }
        report["checks"] = [asdict(check) | {"message": printable(check.message)} for check in dict.fromkeys(checks)]
        return {"changed": changed, "report": report}
