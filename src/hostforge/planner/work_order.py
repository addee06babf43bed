"""Turns a plan into the variables that the roles' tasks read."""

from collections.abc import Mapping
from typing import Any

from hostforge.planner import defects, drivers, in_place, locked, queueing
from hostforge.planner.components import install_order
from hostforge.planner.fleet import membership
from hostforge.planner.model import Artifact, Context, Supplier
from hostforge.planner.plan import Plan, Step
from hostforge.planner.tables import table


def work_order(plan: Plan, context: Context, supplier: Supplier, operation: str) -> dict[str, Any]:
    """Empty when the host needs no further call."""
    if plan.refused or operation == "status":
        return {}
    if operation in ("logs", "cancel", "gc"):
        return _errand(plan, context, operation)
    host, settings = context.host, context.settings
    switches = operation != "verify"
    entries = {name: installed.entry for name, installed in context.installed.items()}
    entries |= {name: step.entry for name, step in plan.steps.items()}
    removed = [name for name, step in plan.steps.items() if step.action == "remove"]
    current = host.state.get("components", {})
    changed = {name: entry for name, entry in entries.items() if entry != current.get(name)}
    proved = [step for step in plan.steps.values() if step.proves]
    unfinished = host.state.get("unfinished") if switches else None
    has_work = bool(proved or unfinished or plan.drivers or plan.reboots or any(s.places for s in plan.steps.values()))
    if not (has_work or (switches and (changed or removed or not context.links_intact))):
        return {}

    installing = [step for step in (*plan.drivers.values(), *proved) if step.installs]
    offline = {step.name: supplier.offline_files(step.name, step.options, step.packages, host) for step in installing}
    runtime = [] if host.python else _runtime(context, supplier)
    files = [file for step in installing for file in (*_files(step), *offline[step.name])]
    micromamba = _micromamba(context)
    program, *libraries = (f"{host.root}/downloads/{file['sha256']}/{file['program']}" for file in micromamba)
    packages = [f"{host.root}/downloads/{file['sha256']}/{file['filename']}" for file in runtime]
    home = f"{host.root}/runtime/{host.machine}"
    site = {
        "root": host.root,
        "host": host.name,
        "micromamba": program,
        "micromamba_libraries": libraries,
        "conda_channel": supplier.conda_channel() if installing else "",
    }

    def component(step: Step, beside: Mapping[str, Any] = entries, queue: Any = None) -> dict[str, Any]:
        return _component(step, context, site | {"offline_files": offline.get(step.name, [])}, beside, queue)

    queues = queueing.queues(sorted(proved, key=lambda step: install_order(step.name)), host)
    needs_micromamba = runtime or any(step.packages.get("conda") for step in installing)
    replaces = switches and not settings["hostforge_stage"] and any(name in current for name in (*changed, *removed))
    drains = bool(settings["hostforge_drain_tasks"] or settings["hostforge_resume_tasks"])
    leaving = [step for step in plan.steps.values() if step.places and step.action == "remove"]
    order = {
        **site,
        "tasks": "change" if has_work or runtime or (replaces and drains) else "switch",
        "is_root": host.is_root,
        "becomes_for_root": context.becomes or not host.is_root,
        "drains": drains,
        "drain_tasks": settings["hostforge_drain_tasks"],
        "resume_tasks": settings["hostforge_resume_tasks"],
        "python": host.python or f"{home}/{'python.exe' if host.is_windows else 'bin/python3'}",
        "runtime": {"micromamba": [program, *libraries], "directory": home, "packages": packages} if runtime else {},
        "files": [*(micromamba if needs_micromamba else []), *runtime, *files],
        "unfinished": unfinished or {},
        "drivers": [component(step, {step.name: step.entry}) for step in plan.drivers.values()],
        "has_driver_work": bool(plan.drivers or plan.reboots),
        "reboot_obstacle": drivers.reboot_obstacle(context),
        "leaving": [component(step) for step in sorted(leaving, key=lambda s: install_order(s.name), reverse=True)],
        "components": {step.name: component(step, queue=queues.get(step.name)) for step in proved},
        "put_back": [
            component(step, {**entries, **current}) | {"only_if": only_if, "repairs": False, "displaces": []}
            for step, only_if in (in_place.put_back(plan, context) if switches else [])
        ],
        "new_prefixes": [step.entry["prefix"] for step in installing],
        "switches": switches,
        "replaces": replaces,
        "generation": {
            "changed": changed,
            "removed": removed,
            "run": context.run,
            "stage": settings["hostforge_stage"],
            "undo": {"run": host.state["history"][0], "hold": plan.hold} if operation == "rollback" else {},
        },
    }
    member = membership.of(plan, context, order)
    return order | {"member": member, "awaits_builds": any("key" in share for share in member["builds"].values())}


def _errand(plan: Plan, context: Context, operation: str) -> dict[str, Any]:
    """For the operations that change no generation."""
    host, settings = context.host, context.settings
    if operation == "gc":
        limits = {"keep": settings["hostforge_keep_generations"], "dry_run": settings["hostforge_dry_run"]}
        is_ours = host.python and not any(problem.startswith("foreign") for problem in host.root_problems)
        return {"root": host.root, "host": host.name, "python": host.python, **limits} if is_ours else {}
    directories = [f"{host.root}/builds/{name}" for name in (*plan.cancels, *plan.logs)]
    order = {"builds": directories, "python": host.python, "follow": settings["hostforge_follow"]}
    return order if directories else {}


def _files(step: Step) -> list[Artifact]:
    """A host that unpacks a build needs neither its source nor its toolchain."""
    if step.build and "made" in step.build:
        return [step.build["made"], *(file for kind in ("conda", "wheels", "files") for file in step.packages[kind])]
    # A build names no toolchain packages where its toolchain is complete.
    needed = step.packages | ({"toolchain_conda": step.build["toolchain_conda"]} if step.build else {})
    return [file for group in needed.values() for file in group]


def _runtime(context: Context, supplier: Supplier) -> list[Artifact]:
    return supplier.resolve(locked.runtime_request(), context.host, {"conda": [], "wheels": []})["conda"]


def _micromamba(context: Context) -> list[Artifact]:
    """The program, and then the libraries that it needs."""
    row, subdir = table("conda")["micromamba"], context.host.platform
    package = {"filename": row["filename"], "subdir": subdir, "sha256": row["sha256"][subdir]}
    if not context.host.is_windows:
        return [{**package, "program": "micromamba"}]
    from hostforge.planner.windows.host import vc_runtime

    return [{**package, "program": "micromamba.exe"}, *vc_runtime()]


def _component(
    step: Step, context: Context, site: Mapping[str, Any], entries: Mapping[str, Any], queue: Mapping[str, Any] | None
) -> dict[str, Any]:
    root, prefix = site["root"], step.entry["prefix"]
    inputs = step.receipt["inputs"]
    beside = [name for name in entries if name in (step.name, step.role, *inputs, *step.entry.get("uses", {}))]
    placement = in_place.placement_of(step)
    displaces = in_place.displaced_by(step, context) if step.places else []
    return {
        "name": step.name,
        "role": step.role,
        "version": step.version,
        "method": step.receipt["method"],
        "prefix": f"{root}/prefixes/{prefix}",
        "installs": step.installs,
        "is_root": context.host.is_root,
        "install_tasks": "install_windows" if context.host.is_windows else "install",
        # Where a conda environment has its Python.
        "interpreter": "python.exe" if context.host.is_windows else "bin/python",
        "inputs": inputs,
        "packages": {kind: step.packages.get(kind, []) for kind in ("conda", "wheels", "files")},
        "options": step.options,
        "reports": step.receipt["reports"],
        "build": step.build or {},
        "uses": {name: f"{root}/prefixes/{entries[name]['prefix']}" for name in entries if name in inputs},
        "proved_for": step.entry["proved_for"],
        # A prefix with a known defect, which a lock or a hold keeps, is proved only for what it can do.
        "is_defective": bool(defects.find_defects(step.receipt)),
        "receipt": step.receipt if step.installs else {},
        "witnesses": list(step.witnesses),
        "ends_queue": queue if queue and queue["last"] == step.name else {},
        "places": step.places,
        "placement": placement or next(iter(displaces), {}),
        "removes": step.action == "remove",
        "repairs": step.action == "repair",
        "displaces": displaces,
        "only_if": "always",
        "disrupts": bool(step.places and (context.installed.keys() & {step.name, *inputs} or displaces)),
        # What every module needs to find its way about the host.
        "site": {
            **site,
            "name": step.name,
            "prefix": prefix,
            "queue": queue and queue["id"],
            "environment": {name: entries[name] for name in beside},
        },
    }
