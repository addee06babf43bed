"""Decides what happens to one instance: keep, prove again, reuse, install or repair."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from hostforge.planner import builds, contents, defects, fingerprint, locked
from hostforge.planner.components import COMPONENTS
from hostforge.planner.inventory.specs import variable_specs
from hostforge.planner.model import Context, Installed, Packages, Supplier, Wanted, get_layout_revision, role_of
from hostforge.planner.plan import Plan, Step
from hostforge.report import Check


def add_step(plan: Plan, wanted: Wanted, context: Context, supplier: Supplier) -> None:
    component = COMPONENTS[role_of(wanted.name)]
    installed = context.installed.get(wanted.name)
    earlier = installed.receipt if installed else {}
    rebuilds = wanted.build is not None and context.rebuilds(wanted.name)
    files = contents.given_files(plan, wanted, context, supplier, earlier.get("packages", {}), rebuilds)
    wanted = contents.select_variant(wanted, context, files)
    inputs = _inputs(plan, wanted, context, files)
    entry = {"exports": _exports(wanted), "proved_for": component.proof(context, inputs)}
    pinned = contents.pinned_packages(plan, wanted, context, files)
    same_inputs = inputs == earlier.get("inputs")
    moved = locked.movement(earlier["packages"], pinned) if same_inputs else ""
    # A lock keeps its packages, defective or not.
    curable = [defect for defect in defects.find_defects(earlier) if not (defect.is_in_packages and pinned)]
    requested = contents.requested_specs(wanted)
    is_outdated = any(defect.is_in_packages for defect in curable) or (
        rebuilds and not pinned and requested != earlier.get("requested")
    )
    keeps_packages = same_inputs and not is_outdated
    same = keeps_packages and not moved

    if installed and same and not (installed.damage or rebuilds or curable):
        plan.steps[wanted.name] = replace(_kept(wanted.name, installed, entry), uses=tuple(wanted.uses))
        plan.checks += warn_of_pinned_defects(earlier, context)
        return

    if same and not pinned:
        # The same packages need the recipe of the variant that asked for them.
        requested, other = earlier["requested"], wanted.alternative
        wanted = replace(other, uses=wanted.uses) if other and contents.requested_specs(other) == requested else wanted
    solved = (
        earlier["packages"] if keeps_packages else contents.solved_packages(plan, wanted, context, supplier, pinned)
    )
    # Only the inventory names a place to fetch from, whatever else a receipt lists.
    packages = {kind: group for kind, group in solved.items() if kind.endswith(("conda", "wheels"))} | pinned | files
    content = earlier["fingerprint"] if same else fingerprint.of(inputs, packages, component.recipe_revision)
    if wanted.build and wanted.build.checkout:
        # Nothing here knows what a checkout holds, so no two builds of one count as equal.
        content = secrets.token_hex(6)
    receipt = {
        "name": wanted.name,
        "method": wanted.method,
        "inputs": inputs,
        "requested": requested,
        "packages": packages,
        "reports": wanted.version if wanted.reports is None else wanted.reports,
        "scheme": fingerprint.SCHEME,
        "recipe_revision": component.recipe_revision,
        "layout_revision": component.layout_revision,
        "fingerprint": content,
    }
    build = builds.placement(wanted.name, wanted.build, packages, context, content) if wanted.build else None
    receipt |= {"build": build["name"]} if build else {}
    prefix = "-".join(filter(None, [wanted.name, wanted.version, content, secrets.token_hex(3)]))
    step = Step(
        wanted.name,
        *_why(wanted, installed, inputs, moved, curable),
        wanted.version,
        {"prefix": prefix, **entry},
        receipt,
        installs=True,
        proves=True,
        options=wanted.options,
        witnesses=tuple(wanted.witnesses),
        build=build,
        uses=tuple(wanted.uses),
    )
    plan.steps[wanted.name] = step if rebuilds else _reusing_spare(step, context)
    plan.checks += [*wanted.checks, *(warn_of_pinned_defects(receipt, context) if pinned else [])]
    if installed and installed.added:
        plan.checks.append(left_behind(wanted.name, installed))


def record_uses(plan: Plan) -> None:
    """Once holds have decided what the host will have. A step is proved again if what it uses has changed."""
    for name, step in plan.steps.items():
        uses = {other: plan.steps[other].receipt["fingerprint"] for other in step.uses if other in plan.steps}
        if uses and uses != step.entry.get("uses"):
            reason = step.reason if step.proves else f"proved again, with the new {' and '.join(uses)}"
            plan.steps[name] = replace(step, entry={**step.entry, "uses": uses}, proves=True, reason=reason)


def warn_of_pinned_defects(receipt: Mapping[str, Any], context: Context) -> list[Check]:
    if not (found := [defect for defect in defects.find_defects(receipt) if defect.is_in_packages]):
        return []
    name, fix = receipt["name"], f"`hostforge lock --upgrade {receipt['name']}`, then `apply`, cures it."
    origin = "The lock file pins"
    if context.settings["hostforge_bundle"]:
        origin = "The bundle has"
        fix = f"Make the bundle again; with a lock file, after `hostforge lock --upgrade {name}`."
    return [Check("WARNING", f"{origin} a defective {name}: {defects.format_reasons(found)}.", fix)]


def left_behind(name: str, installed: Installed) -> Check:
    variable = f"{name}_packages" if f"{name}_packages" in variable_specs() else "conda_environments"
    return Check(
        "WARNING",
        f"{name}: packages added by hand stay behind in {installed.entry['prefix']}: {', '.join(installed.added)}.",
        f"List them in {variable} to keep them.",
    )


def _inputs(plan: Plan, wanted: Wanted, context: Context, files: Packages) -> dict[str, Any]:
    sources = [*files["files"], *files.get("tree", [])]
    return fingerprint.significant(
        {
            **wanted.inputs,
            "source": " ".join(file.get("commit", file["sha256"]) for file in sources),
            "patches": [file["sha256"] for file in files.get("patches", [])],
            f"{wanted.name}_checkout": wanted.build and wanted.build.checkout,
            "platform": context.host.platform,
            **{name: plan.steps[name].receipt["fingerprint"] for name in wanted.built_with},
        }
    )


def _exports(wanted: Wanted) -> dict[str, Any]:
    fields = fingerprint.significant(asdict(wanted.exports))
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}


def _kept(name: str, installed: Installed, wanted_entry: Mapping[str, Any]) -> Step:
    entry = {**installed.entry, **wanted_entry}
    changes = fingerprint.differences(installed.entry["proved_for"], entry["proved_for"])
    reason = "up to date"
    if changes:
        reason = "proved again, as " + "; ".join(changes)
    elif not installed.proof:
        reason = "installed, but not yet proved on this host"
    elif entry != installed.entry:
        reason = "only its settings in env.sh change"
    proves = bool(changes) or not installed.proof
    return Step(name, "keep", reason, installed.receipt["version"], entry, installed.receipt, proves=proves)


def _why(
    wanted: Wanted, installed: Installed | None, inputs: Mapping[str, Any], moved: str, curable: list[defects.Defect]
) -> tuple[str, str]:
    if installed is None or moved:
        reasons = [moved or "not installed"]
    elif curable and inputs == installed.inputs:
        action = "install" if any(defect.is_in_packages for defect in curable) else "repair"
        return action, f"defective: {defects.format_reasons(curable)}"
    elif not (reasons := fingerprint.differences(installed.inputs, inputs) if installed.receipt else []):
        return ("repair", damage_summary(installed)) if installed.damage else ("build", "rebuild was asked for")
    if wanted.why_built:
        reasons.append(f"built from source: {wanted.why_built}")
    return "build" if wanted.build else "install", "; ".join(reasons)


def damage_summary(installed: Installed) -> str:
    more = f", and {len(installed.damage) - 2} more" if len(installed.damage) > 2 else ""
    return ", ".join(installed.damage[:2]) + more


def _reusing_spare(step: Step, context: Context) -> Step:
    """An earlier generation, or a run that failed later on, may have left this very content."""
    for prefix, spare in context.host.state.get("inspected", {}).items():
        same = spare["receipt"].get("fingerprint") == step.receipt["fingerprint"]
        same = same and get_layout_revision(spare["receipt"]) == get_layout_revision(step.receipt)
        if same and spare["receipt"]["name"] == step.name and not spare["damage"] and not spare["added"]:
            reason = f"{step.reason}; its prefix is still on the host"
            entry = {**step.entry, "prefix": prefix}
            action = "install" if step.action == "build" else step.action
            changes = {"action": action, "reason": reason, "entry": entry, "receipt": spare["receipt"]}
            return replace(step, installs=False, build=None, **changes)
    return step
