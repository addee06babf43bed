"""A plan's part of the report."""

from dataclasses import asdict
from typing import Any

from hostforge.planner.builds import describe
from hostforge.planner.model import Context
from hostforge.planner.plan import Plan


def plan_report(plan: Plan, context: Context) -> dict[str, Any]:
    components = {}
    for name, step in (plan.drivers | plan.steps).items():
        installed = context.installed.get(name)
        components[name] = {
            "action": step.action,
            "version": step.version,
            "reason": step.reason,
            "method": step.receipt.get("method", ""),
            "installed": installed.receipt.get("version", "") if installed else None,
            "proof": installed.proof if installed and step.action == "keep" and not step.proves else "",
            "added_by_hand": list(installed.added) if installed else [],
        }
    builds = [
        {
            "component": name.rpartition("-")[0],
            "progress": describe(status),
            "log": f"{context.host.root}/builds/{name}/work/build.log",
        }
        for name, status in context.host.state.get("builds", {}).items()
        if status.get("state") == "running"
    ]
    checks = [asdict(check) for check in dict.fromkeys(plan.checks)]
    return {
        "root": context.host.root,
        "checks": checks,
        "components": components,
        "builds": builds,
        "drifted": plan.drifted,
        "last_run": context.host.state.get("run", ""),
    }
