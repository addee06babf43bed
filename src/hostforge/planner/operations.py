"""The plan for each operation."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from hostforge.errors import Refusal
from hostforge.planner import defects, drivers, holds, in_place, locked, preflight, solver, steps
from hostforge.planner.components import COMPONENTS, components_of
from hostforge.planner.fleet import shared_builds
from hostforge.planner.model import Context, Supplier, Wanted, owner_of, role_of
from hostforge.planner.plan import Plan, as_installed
from hostforge.planner.rollback import plan_rollback
from hostforge.report import Check

DEFAULT_COMPONENTS = ("conda", "llvm", "tvm")


def plan_apply(context: Context, supplier: Supplier) -> Plan:
    plan = _converge(context, supplier, _selected(context))
    # A narrowed run must not leave a component on top of a dependency that has changed under it.
    if stale := _stale_dependants(context, plan):
        plan = _converge(context, supplier, [*_selected(context), *stale])
    if not context.settings["hostforge_only"]:
        for name in context.installed.keys() - plan.steps.keys() if not plan.refused else ():
            message = f"{name} is installed, but no longer in the inventory. It is left as it is."
            plan.checks.append(Check("WARNING", message, f"`hostforge remove {name}` removes it."))
    if context.settings["hostforge_stage"] and (plan.drivers or plan.reboots):
        plan.checks.append(Check("ERROR", "A change of driver cannot be staged.", "Leave out --stage."))
    elif context.settings["hostforge_stage"] and not plan.refused:
        plan.checks.append(Check("PASS", "Staged: nothing is switched until the next `apply`"))
    return plan


def plan_rebuild(context: Context, supplier: Supplier) -> Plan:
    plan = plan_apply(replace(context, rebuilding=True), supplier)
    if not plan.refused and not any(step.build for step in plan.steps.values()):
        fix = "Set a role's method to source, or give it a checkout."
        plan.checks.append(Check("ERROR", "Nothing selected here is built from source.", fix))
    return plan


def plan_cancel(context: Context, supplier: Supplier) -> Plan:
    running = [name for name, status in _builds_in_scope(context).items() if status["state"] == "running"]
    return Plan([] if running else [Check("WARNING", "No build is running.")], cancels=running)


def plan_logs(context: Context, supplier: Supplier) -> Plan:
    builds = _builds_in_scope(context)
    if not builds:
        return Plan([Check("WARNING", f"There is no build in {context.host.root} to show.")])
    return Plan(logs=[max(builds, key=lambda name: (builds[name]["state"] == "running", builds[name]["started_at"]))])


def plan_status(context: Context, supplier: Supplier) -> Plan:
    plan = _converge(context, supplier, _selected(context), preflighted=False)
    for name in _installed_in_scope(context):
        installed = context.installed[name]
        if name not in plan.steps:
            damaged = ("repair", steps.damage_summary(installed))
            plan.steps[name] = as_installed(name, installed, *(damaged if installed.damage else ("keep", "intact")))
        plan.steps[name] = replace(plan.steps[name], version=installed.receipt.get("version", ""))
        if installed.added and plan.steps[name].action == "keep":
            plan.checks.append(Check("WARNING", f"{name}: added by hand: {', '.join(installed.added)}."))

    # A default that was never installed is not something the user asked for.
    listed = context.settings["hostforge_components"] is not None or context.settings["hostforge_only"]
    faults = {
        "A change of distribution packages was interrupted.": context.host.state.get("unfinished"),
        "A reboot is due: the new driver is not loaded yet.": plan.reboots,
        "env.sh or a link of the current generation is missing.": not context.links_intact,
    }
    plan.checks += [Check("WARNING", fault, "`hostforge apply` mends it.") for fault in faults if faults[fault]]
    plan.drifted = any((*faults.values(), plan.drivers)) or any(
        step.proves or step.action != "keep" or step.entry != context.installed[name].entry
        for name, step in plan.steps.items()
        if listed or name in context.installed
    )
    return plan


def plan_verify(context: Context, supplier: Supplier) -> Plan:
    plan = Plan()
    for name in _installed_in_scope(context):
        installed, component = context.installed[name], components_of(context.host)[role_of(name)]
        entry = {**installed.entry, "proved_for": component.proof(context, installed.inputs)}
        if installed.damage:
            message = f"{name} is damaged: {steps.damage_summary(installed)}."
            plan.checks.append(Check("ERROR", message, "`hostforge apply` repairs it."))
        if found := defects.find_defects(installed.receipt):
            message = f"{name} is defective: {defects.format_reasons(found)}."
            plan.checks.append(Check("WARNING", message, "`hostforge status` says what cures it."))
        plan.steps[name] = as_installed(name, replace(installed, entry=entry), "keep", "proved again", True)
        plan.checks += component.host_checks(context) if name == component.name else []
    missing = [name for name in context.settings["hostforge_only"] or [] if name not in context.installed]
    if missing or not plan.steps:
        message = f"{', '.join(missing) or 'Nothing'} is {'not ' if missing else ''}installed in {context.host.root}."
        plan.checks.append(Check("ERROR", message, "Run `hostforge apply` first."))
    return plan


def plan_remove(context: Context, supplier: Supplier) -> Plan:
    plan = Plan()
    doomed = _installed_in_scope(context) if context.settings["hostforge_only"] else []
    if not context.settings["hostforge_only"]:
        plan.checks.append(Check("ERROR", "No component is named.", "Name them in hostforge_only."))
    for name in doomed:
        plan.steps[name] = as_installed(name, context.installed[name], "remove", "asked for")
        if context.installed[name].added:
            plan.checks.append(steps.left_behind(name, context.installed[name]))
    for name, installed in context.installed.items():
        needed = [other for other in doomed if other in installed.dependencies]
        if "conda" in doomed and installed.entry["exports"].get("conda_name"):
            needed.append("conda")
        if needed and name not in doomed:
            fix = f"Remove them together: `hostforge remove {' '.join([*doomed, name])}`."
            plan.checks.append(Check("ERROR", f"{name} needs {' and '.join(needed)}.", fix))
    if doomed:
        plan.checks += preflight.root_checks(context.host)
    in_place.mark(plan, context, removes_adopted=True)
    plan.checks += plan.obstacles
    return plan


OPERATIONS: Mapping[str, Callable[[Context, Supplier], Plan]] = {
    "apply": plan_apply,
    "status": plan_status,
    "rebuild": plan_rebuild,
    "cancel": plan_cancel,
    "logs": plan_logs,
    "gc": lambda context, supplier: Plan(),
    "verify": plan_verify,
    "remove": plan_remove,
    "rollback": plan_rollback,
}


def _selected(context: Context) -> Iterable[str]:
    settings = context.settings
    listed = settings["hostforge_only"] or settings["hostforge_components"]
    return map(owner_of, [*DEFAULT_COMPONENTS, *context.installed] if listed is None else listed)


def _installed_in_scope(context: Context) -> list[str]:
    only = context.settings["hostforge_only"]
    names = [name for name in context.installed if not only or name in only or owner_of(name) in only]
    return sorted(names, key=lambda name: (list(COMPONENTS).index(role_of(name)), name))


def _builds_in_scope(context: Context) -> dict[str, Any]:
    only, builds = context.settings["hostforge_only"], context.host.state.get("builds", {})
    started = {name: status for name, status in builds.items() if "started_at" in status}
    return {name: status for name, status in started.items() if not only or name.rpartition("-")[0] in only}


def _wanted(context: Context, roles: Iterable[str]) -> tuple[list[Wanted], set[str]]:
    """The instances, and every role involved. What a component needs can follow from its method.

    The play's other roles take part in the choice of versions, and are installed in their own turn.
    """
    selected = set(roles)
    solved, chosen = selected | set(context.settings.get("play_roles", ())), None
    while chosen is None or _add_needs(context, solved, chosen) != solved:
        solved = _add_needs(context, solved, chosen or {})
        chosen = _solve(context, solved)
    selected = _add_needs(context, selected, chosen)
    components = [component for name, component in components_of(context.host).items() if name in selected]
    return [found for component in components for found in component.instances(context, chosen)], selected


def _add_needs(context: Context, roles: set[str], chosen: Mapping[str, Any]) -> set[str]:
    components = [component for name, component in components_of(context.host).items() if name in roles]
    wider = roles | {role for component in components for role in component.needs(context, chosen)}
    return roles if wider == roles else _add_needs(context, wider, chosen)


def _solve(context: Context, roles: set[str]) -> dict[str, Any]:
    # What the user came for gets its preference before what it depends on.
    components = [component for name, component in [*components_of(context.host).items()][::-1] if name in roles]
    choices = locked.preferring([choice for part in components for choice in part.choices(context)], context)
    try:
        return solver.solve(choices, [rule for component in components for rule in component.rules(context)])
    except solver.Clash:
        # The way out may be a source build, and then it must fit that build's needs too.
        building = {f"{role}_method": "source" for role in roles}
        more = {role for component in components for role in component.needs(context, building)}
        # It must also suit what is installed on top of these, which a change of them brings into the run.
        more |= {owner_of(name) for name, installed in context.installed.items() if installed.inputs.keys() & roles}
        if more <= roles:
            raise
        wider = _solve(context, roles | more)
        # A change in a role that these need, and that is not yet among them, lets the rest move too.
        if all(roles.issuperset(component.needs(context, wider)) for component in components):
            raise
        return wider


def _stale_dependants(context: Context, plan: Plan) -> list[str]:
    return [
        owner_of(name)
        for name, installed in context.installed.items()
        if name not in plan.steps
        for needed, step in plan.steps.items()
        if needed in installed.dependencies
        and (step.places or installed.dependencies[needed] != step.receipt["fingerprint"])
    ]


def _converge(context: Context, supplier: Supplier, roles: Iterable[str], preflighted: bool = True) -> Plan:
    plan = Plan([preflight.platform_check(context.host)])
    if plan.refused:
        return plan
    try:
        wanted, selected = _wanted(context, roles)
        unsettled = drivers.add_drivers(plan, context, supplier, selected)
        judged = [name for name in sorted(selected) if not unsettled & {name, *COMPONENTS[name].after}]
        plan.checks += [check for name in judged for check in components_of(context.host)[name].host_checks(context)]
        for instance in wanted:
            steps.add_step(plan, instance, context, supplier)
    except Refusal as refusal:
        return Plan([*plan.checks, Check("ERROR", refusal.message, refusal.fix)])

    for name in context.host.state.get("own_environments", []):
        if any(instance.exports.conda_name == name for instance in wanted):
            message = f"{context.host.root}/envs/{name} would hide hostforge's environment of that name."
            plan.checks.append(Check("ERROR", message, "Rename it with `conda rename`."))
    holds.keep_held(plan, context)
    steps.record_uses(plan)
    in_place.mark(plan, context)
    if preflighted:
        plan.checks += plan.obstacles
        shared_builds.use_cache(plan, context)
        preflight.add_checks(plan, context, wanted)
    return plan
