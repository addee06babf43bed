"""What the rollout needs to know of one host's plan."""

from dataclasses import asdict
from typing import Any

from hostforge.planner import holds
from hostforge.planner.model import Context
from hostforge.planner.plan import Plan


def of(plan: Plan, context: Context, order: dict[str, Any]) -> dict[str, Any]:
    """The fields of a rollout's `Member` that the host alone decides."""
    host = context.host
    builds = {name: step.build for name, step in plan.steps.items() if step.build and "made" not in step.build}
    running = {
        status.get("identity") for status in host.state.get("builds", {}).values() if status.get("state") == "running"
    }
    return {
        "builds": {name: build.get("share", {}) for name, build in builds.items()},
        "changes": _changes(plan, context, order) if order["tasks"] == "change" else [],
        "changes_driver": order["has_driver_work"],
        "is_building": any(build["identity"] in running for build in builds.values()),
        "strength": [min(host.cores, context.settings["hostforge_build_cores"] or host.cores), host.memory],
        "cannot_build": plan.cannot_build and asdict(plan.cannot_build),
    }


def _changes(plan: Plan, context: Context, order: dict[str, Any]) -> list[str]:
    generation, current = order["generation"], context.host.state.get("components", {})
    switched = {*generation["changed"], *generation["removed"]} if order["replaces"] else set()
    changes = [
        f"{name} {'gone' if step.action == 'remove' else holds.signature(step.receipt, step.entry)}"
        for name, step in plan.steps.items()
        if name in current and (name in switched or step.places)
    ]
    changes += [f"{name} {step.version}" for name, step in plan.drivers.items()]
    # What passed on one platform says little of another.
    platform = f"{context.host.machine} {context.host.glibc} {context.host.root}"
    return [f"{change} on {platform}" for change in changes + (["reboot"] if plan.reboots else [])]
