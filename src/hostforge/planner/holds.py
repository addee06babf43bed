"""Keeps a host where `rollback` left it, until the inputs change or the hold is released."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from hostforge.planner.components import COMPONENTS
from hostforge.planner.cuda.toolkits import HOST_COMPILER
from hostforge.planner.model import Context, get_layout_revision, role_of
from hostforge.planner.plan import Plan, Step, as_installed
from hostforge.report import Check

CORRUPT_RECEIPT = "its receipt is missing or corrupt"


def signature(receipt: Mapping[str, Any], entry: Mapping[str, Any]) -> str:
    """Of what the user asked of one instance, leaving out what it was built with."""
    inputs = receipt.get("inputs", {}).items()
    own = {name: value for name, value in inputs if role_of(name) not in COMPONENTS and name != HOST_COMPILER}
    return hashlib.sha256(json.dumps([own, entry["exports"]], sort_keys=True).encode()).hexdigest()[:12]


def keep_held(plan: Plan, context: Context) -> None:
    hold = context.host.state.get("hold", {})
    if not hold or context.settings["hostforge_release_hold"]:
        return
    moving = {name: step for name, step in plan.steps.items() if _moves(step, context)}
    held = {
        name
        for name, step in moving.items()
        if hold.get(name) == signature(step.receipt, step.entry) and not (step.build and context.rebuilds(name))
    }
    # What is built together moves together.
    while freed := {name for name in held for other in moving.keys() - held if _linked(moving[name], moving[other])}:
        held -= freed
    # What moves may need a component that the rollback removed.
    held -= {used for name in moving.keys() - held for used in moving[name].uses if used not in context.installed}

    for name in held:
        if (installed := context.installed.get(name)) is None:
            del plan.steps[name]
        # With the receipt's copy, nothing is amiss that could not wait for the hold to end.
        elif installed.damage and not (installed.receipt and installed.damage == [CORRUPT_RECEIPT]):
            fix = "Set the inventory to what the host has, or apply with --release-hold."
            plan.checks.append(Check("ERROR", f"{name} is damaged, and held by a rollback.", fix))
        else:
            plan.steps[name] = as_installed(name, installed, "keep", "held by a rollback")
    if held:
        message = f"Held by a rollback: {', '.join(sorted(held))}."
        plan.checks.append(Check("WARNING", message, "Change the inventory, or apply with --release-hold."))


def _moves(step: Step, context: Context) -> bool:
    """A repair does not: it makes again what the host has."""
    installed = context.installed.get(step.name)
    if installed is None:
        return True
    # A lock file can move the packages under the same inputs.
    is_relocked = step.action != "repair" and step.receipt["fingerprint"] != installed.receipt.get("fingerprint")
    cures_layout = not installed.damage and get_layout_revision(step.receipt) != get_layout_revision(installed.receipt)
    is_changed = (step.receipt["inputs"], step.entry["exports"]) != (installed.inputs, installed.entry["exports"])
    return is_relocked or cures_layout or is_changed


def _linked(one: Step, other: Step) -> bool:
    return one.name in other.receipt["inputs"] or other.name in one.receipt["inputs"]
