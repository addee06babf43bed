"""Probes a host in one call, and plans for it on the controller."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.plugin_utils import warm_up
from ansible_collections.hostforge.stack.plugins.plugin_utils.play_roles import ROLE_PREFIX
from ansible_collections.hostforge.stack.plugins.plugin_utils.probing import ProbingAction

# isort: split
from hostforge import run_id
from hostforge.errors import HostforgeError, Refusal
from hostforge.planner import work_order
from hostforge.planner.fleet import rollout
from hostforge.planner.installed import read_installed
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Settings
from hostforge.planner.operations import DEFAULT_COMPONENTS, OPERATIONS
from hostforge.planner.plan import Plan
from hostforge.planner.plan_report import plan_report
from hostforge.progress import ProgressWriter
from hostforge.supply.builds import BuildCache
from hostforge.supply.resolver import OfflineResolver, Resolver
from hostforge.text import printable

warm_up.for_planning()


@dataclass(frozen=True)
class Request:
    """The core role's variables. As arguments, each would cost a Jinja compilation on every host."""

    operation: str
    role: str
    companions: Sequence[str]
    # This task's last result, and what has happened since, if this is no first look.
    earlier: Mapping[str, Any]
    again_after: str
    play: str

    @classmethod
    def of(cls, variables: Mapping[str, Any]) -> Request:
        return cls(
            operation=variables["core_operation"],
            role=variables["core_role"],
            companions=variables["core_companions"],
            earlier=variables.get("__core_survey", {}),
            again_after=variables.get("__core_again_after", ""),
            play=variables["ansible_play_name"],
        )

    @property
    def staged(self) -> Mapping[str, Any]:
        """The entries that earlier roles of this play have proved, but have not switched to."""
        if self.again_after:
            return dict(self.earlier["staged"])
        order = self.earlier.get("order", {})
        return dict(order["generation"]["changed"]) if order.get("deferred_in") == self.play else {}


class ActionModule(ProbingAction):
    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        request = Request.of(task_vars)
        settings = self._settings(request, task_vars)
        # Probes are saved where there is no network, so that plan must need none.
        is_offline = request.operation == "status" or settings["hostforge_save_probes"]
        resolver = (OfflineResolver if is_offline else Resolver)(settings, run_id.CURRENT)

        context, plan = self._survey(request, settings, resolver, task_vars, [])
        if spares := _spare_prefixes(context, plan):
            context, plan = self._survey(request, settings, resolver, task_vars, spares)

        token = request.earlier["token"] if request.again_after else f"{self._task._uuid} {request.role}"
        result: dict[str, Any] = {"changed": False, "token": token, "staged": request.staged, "order": {}}
        # With -v, Ansible would print the order, and an environment's variables may hold tokens.
        result["_ansible_verbose_override"] = True
        order = work_order.work_order(plan, context, resolver, request.operation)
        if request.operation == "rollback":
            return result | _rollback_offer(plan, context, order)

        result["report"] = plan_report(plan, context)
        self._show(task_vars["inventory_hostname"], result["report"])
        if error := _error(plan, order, request.again_after):
            return result | self.failure(error)
        if plan.drifted:
            return result | {"failed": True, "cause": "Drift", "msg": "The host differs from the inventory."}
        if self._task.check_mode:
            builds = order.get("member", {}).get("builds")
            return result | {"changed": bool(order), "order": {"member": order["member"]} if builds else {}}
        if order and self._next_role_is_ours(request.role):
            order |= {"deferred_in": request.play, "tasks": "change"}
        return result | {"order": order}

    def _survey(
        self, request: Request, settings: Settings, resolver: Resolver, task_vars: Mapping[str, Any], spares: list[str]
    ) -> tuple[Context, Plan]:
        name, prefixes = task_vars["inventory_hostname"], [*spares, *(e["prefix"] for e in request.staged.values())]
        host = self.probe_host(settings, task_vars, prefixes, looks_back=request.operation == "rollback")
        if settings["hostforge_save_probes"]:
            from hostforge.supply import probes

            probes.save(settings["hostforge_save_probes"], name, host)
        context = Context(
            settings,
            host,
            read_installed(host, request.staged),
            run=run_id.CURRENT,
            has_peers=len(task_vars["ansible_play_batch"]) > 1,
            becomes=bool(self._connection.become),
            find_build=BuildCache(settings).find,
        )
        ProgressWriter(name).update("Plan")
        return context, OPERATIONS[request.operation](context, resolver)

    def _settings(self, request: Request, task_vars: Mapping[str, Any]) -> Settings:
        """The host's settings, as they bear on this operation and role."""
        settings = dict(self.settings(task_vars, strict=not request.role))
        for name in ("hostforge_batch", "hostforge_max_failures"):
            rollout.host_count(name, settings[name], 1)
        for name in filter(settings.get, ("hostforge_drain_tasks", "hostforge_resume_tasks")):
            settings[name] = str(values.controller_path(name, settings[name], self.search_path(task_vars)))
        if request.operation not in ("apply", "rebuild"):
            settings["hostforge_stage"] = False
        if not self._task.check_mode:
            settings["hostforge_save_probes"] = None
        if request.role:
            listed = settings["hostforge_components"] or DEFAULT_COMPONENTS
            settings["hostforge_only"] = [request.role, *(name for name in request.companions if name in listed)]
        return settings

    def _next_role_is_ours(self, role: str) -> bool:
        listed = [entry.get_name() for entry in self._task.get_play().roles if not entry.from_include]
        following = listed[listed.index(ROLE_PREFIX + role) + 1 :] if ROLE_PREFIX + role in listed else []
        return bool(following) and following[0].startswith(ROLE_PREFIX)

    def _show(self, host: str, report: Mapping[str, Any]) -> None:
        lines = [f"{check['level']} {check['message']} {check['fix']}" for check in report["checks"]]
        for name, component in report["components"].items():
            lines.append(f"{name} {component['version']}: {component['action']} ({component['reason']})")
        lines += [f"building {build['component']}: {build['progress']}" for build in report["builds"]]
        Display().display("\n".join(printable(f"[{host}] {line.strip()}") for line in lines))


def _error(plan: Plan, order: Mapping[str, Any], again_after: str) -> HostforgeError | None:
    if errors := [check for check in plan.checks if check.level == "ERROR"]:
        # A refusal promises that nothing was changed.
        kind = HostforgeError if again_after == "drivers" else Refusal
        return kind(" ".join(error.message for error in errors), " ".join(error.fix for error in errors))
    if again_after == "drivers" and order.get("has_driver_work"):
        reasons = " ".join(step.reason for step in plan.drivers.values())
        message = f"The host still lacks the driver that was just installed: {reasons}"
        return HostforgeError(message, "Look at `dmesg` and the logs under the root.")
    return None


def _rollback_offer(plan: Plan, context: Context, order: Mapping[str, Any]) -> dict[str, Any]:
    """Only the rollout knows whether this host is one to go back, so the plan waits in the order."""
    error = next((asdict(check) for check in plan.checks if check.level == "ERROR"), None)
    offer = {
        "history": context.host.state.get("history", []),
        "report": plan_report(plan, context),
        "error": error,
    }
    return {"report": plan_report(Plan(), context), "order": {**order, **offer}}


def _spare_prefixes(context: Context, plan: Plan) -> list[str]:
    """Prefixes outside the current generation that may hold what is about to be installed."""
    state = context.host.state
    marks = [f"-{step.receipt['fingerprint']}-" for step in plan.steps.values() if step.installs]
    unseen = set(state.get("prefixes", [])) - set(state.get("inspected", {}))
    return [prefix for prefix in unseen if any(mark in prefix for mark in marks)]
