"""Reads every host's plan, and says which hosts go next. It runs once for all of them."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.plugin_utils import warm_up
from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge.errors import InputError
from hostforge.planner.components import install_order
from hostforge.planner.fleet import rollback_choice, rollout
from hostforge.planner.fleet.rollout import Member
from hostforge.planner.model import Settings
from hostforge.report import Check
from hostforge.supply.builds import BuildCache
from hostforge.text import printable

BUILDERS_GROUP = "builders"

warm_up.for_the_roles()


class ActionModule(HostforgeAction):
    _VALID_ARGS = frozenset({"earlier"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        settings, earlier = self.settings(task_vars), self._task.args["earlier"]
        # Each role of a play has a rollout of its own, and finds the last one's variables still set.
        token = self._templar.resolve_variable_expression("__core_survey.token")
        if earlier.get("token") == token:
            members = [Member(**fields) for fields in earlier["members"]]
            _note_outcomes(members, earlier["going"], token, task_vars)
            result: dict[str, Any] = {"components": earlier["components"], "halted": {}}
        else:
            members, result = self._begin(settings, token, task_vars)

        find = cache(BuildCache(settings).find)

        def is_made(share: Mapping[str, Any]) -> bool:
            return find(share["key"], tuple(share["cpu_features"]), share["run"]) is not None

        turn = rollout.next_turn(members, is_made, settings["hostforge_batch"], settings["hostforge_max_failures"])
        halted = result["halted"] | turn.halted
        if self._task.check_mode:
            able = any(member.builds and not member.cannot_build for member in members)
            turn, halted = rollout.Turn(), result["halted"] if able else halted
        waiting = [m.name for m in members if turn.turns_left and m.outcome == "waiting" and m.name not in turn.going]
        return result | {
            "changed": False,
            "token": token,
            "is_later_turn": earlier.get("token") == token,
            "members": list(map(asdict, members)),
            "going": turn.going,
            "halted": {name: asdict(check) for name, check in halted.items()},
            "waiting": waiting,
            "turns_left": turn.turns_left,
        }

    def _begin(
        self, settings: Settings, token: str, task_vars: Mapping[str, Any]
    ) -> tuple[list[Member], dict[str, Any]]:
        everyone = task_vars["ansible_play_batch"]
        if len(everyone) > 1 and self._task.get_play().strategy.rpartition(".")[2] in ("free", "host_pinned"):
            raise InputError("Canaries and shared builds need hosts to go in step.", "Use `strategy: linear`.")
        failed = set(task_vars["ansible_play_hosts_all"]) - set(task_vars["ansible_play_hosts"])
        if any(_variable(task_vars, name, "__core_survey").get("cause") == "InputError" for name in failed):
            raise InputError("Nothing was changed, because another host's variables are wrong.")

        surveys = {name: _variable(task_vars, name, "__core_survey") for name in everyone}
        orders = {name: s["order"] for name, s in surveys.items() if s.get("token") == token and s["order"]}
        result: dict[str, Any] = {"halted": {}}
        if any("history" in order for order in orders.values()):
            orders, result = _choose_rollback(orders, sorted(failed), settings["hostforge_run"])
        builders = task_vars["groups"].get(BUILDERS_GROUP, [])
        members = [Member(name, in_builders_group=name in builders, **o["member"]) for name, o in orders.items()]
        builds = rollout.forecast(members)
        for build in builds:
            line = f"{build.component}: built on {build.builder} for {len(build.hosts)} host(s): {build.reason}"
            Display().display(printable(line))
        components = {name for order in orders.values() for name in order.get("components", {})}
        return members, result | {"components": sorted(components, key=install_order), "builds": [*map(asdict, builds)]}


def _variable(task_vars: Mapping[str, Any], host: str, name: str) -> Mapping[str, Any]:
    return dict(task_vars["hostvars"].raw_get(host).get(name, {}))


def _note_outcomes(members: list[Member], gone: list[str], token: str, task_vars: Mapping[str, Any]) -> None:
    for member in (member for member in members if member.name in gone):
        failure = _variable(task_vars, member.name, "__core_failure")
        if failure.get("token") == token:
            member.outcome = "lost" if failure["host_at_fault"] else "failed"
            member.failed_component = failure["component"]
        else:
            member.outcome = "done" if member.name in task_vars["ansible_play_hosts"] else "lost"


def _choose_rollback(
    orders: Mapping[str, Any], unseen: list[str], asked: str | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The orders of the hosts that the run changed, and what to report."""
    run = rollback_choice.choose({name: order["history"] for name, order in orders.items()}, unseen, asked)
    chosen = {name: order for name, order in orders.items() if order["history"][:1] == [run]}
    halted = {name: check for name, o in orders.items() if (check := rollback_choice.overtaken(o["history"], run))}
    halted |= {name: Check(**order["error"]) for name, order in chosen.items() if order["error"]}
    going = {name: order for name, order in chosen.items() if "member" in order}
    if not going and not halted:
        raise InputError(f"Run {run} was the first on its hosts.", "`hostforge remove` uninstalls.")
    Display().display(f"Undoing run {run} on {len(going)} host(s)")
    undone = {"level": "PASS", "message": f"Undoing run {run}", "fix": ""}
    reports = {name: o["report"] | {"checks": [undone, *o["report"]["checks"]]} for name, o in chosen.items()}
    return going, {"halted": halted, "reports": reports}
