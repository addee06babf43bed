"""Says which builds hosts can share, and takes from the cache those that have been made."""

import hashlib
import json
import re
from dataclasses import replace

from hostforge.planner.components import COMPONENTS
from hostforge.planner.model import Context
from hostforge.planner.plan import Plan

# Options that tie a build to a kind of CPU. The builder looks for them in the compile commands too.
TUNED = re.compile(r"-m(arch|cpu)=")


def use_cache(plan: Plan, context: Context) -> None:
    host = context.host
    for name, step in plan.steps.items():
        inputs = step.receipt.get("inputs", {})
        if not step.build or step.build["checkout"] or not COMPONENTS[step.role].shares_builds(inputs):
            continue
        fits = {"inputs": step.receipt["fingerprint"], "machine": host.machine, "glibc": host.glibc, "root": host.root}
        if TUNED.search(json.dumps(inputs)):
            fits["CPU"] = _digest(sorted(host.cpu_features))[:6]
        # A rebuild takes nothing that an earlier run made.
        key, run = _digest(fits), context.run if context.rebuilds(name) else None
        share = {"key": key, "fits": fits, "run": run, "cpu_features": sorted(host.cpu_features)}
        build = {**step.build, "share": share}
        if made := context.find_build(key, host.cpu_features, run):
            action = "unpack" if step.action == "build" else step.action
            reason = f"{step.reason}; {made['built_on']} has built it"
            step = replace(step, action=action, reason=reason, build={**build, "made": made})
        else:
            step = replace(step, build=build)
        plan.steps[name] = step


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]
