"""The exact files of one instance: from the lock, from what the host has, or else from the supplier."""

from hostforge.planner import locked
from hostforge.planner.inventory.values import is_url
from hostforge.planner.lock import DRIVER_CUDA, STEMS, platform_name, requested
from hostforge.planner.model import Artifact, Context, Packages, Request, Source, Supplier, Wanted
from hostforge.planner.plan import Plan
from hostforge.report import Check
from hostforge.supply import bundle

UNSTATED_DIGEST = "came with no digest"


def given_files(
    plan: Plan, wanted: Wanted, context: Context, supplier: Supplier, earlier: Packages, refresh: bool
) -> Packages:
    """The files that are named by their place, not found by a solver."""
    had = {file["key"]: file for files in earlier.values() for file in files if "key" in file}
    lock = locked.lock_of(context.settings)

    def pin(source: Source) -> Artifact:
        file = supplier.file(source, had.get(source.key), refresh)
        is_unstated = source.kind == "file" and is_url(source.location) and not source.sha256
        if is_unstated and source.key not in had and not lock.source(source) and file["sha256"]:
            message = f"{source.key} {UNSTATED_DIGEST}. The first one seen is pinned: {file['sha256']}."
            plan.checks.append(Check("WARNING", message, "Compare it with the publisher's."))
        if not lock.pins(source, file):
            locked.check_pinned(plan, context.settings, source.key)
        return file

    sources = {"files": [*wanted.request.files, *wanted.request.wheel_files.values()]}
    if wanted.build:
        sources |= {"tree": [wanted.build.tree] if wanted.build.tree else [], "patches": [*wanted.build.patches]}
    return {kind: list(map(pin, group)) for kind, group in sources.items()}


def _requests(wanted: Wanted) -> dict[str, Request]:
    """By the beginning of their keys in `Packages`."""
    return {"": wanted.request} | ({"toolchain_": wanted.build.toolchain} if wanted.build else {})


def requested_specs(wanted: Wanted) -> dict[str, list[str]]:
    specs = {
        stem + kind: sorted(specs)
        for stem, request in _requests(wanted).items()
        for kind, specs in (("conda", request.conda), ("wheels", request.wheels))
    }
    return specs | requested([], driver_cuda=wanted.request.driver_cuda)


def _look_up_packages(wanted: Wanted, context: Context, files: Packages) -> dict[str, Packages | None]:
    """By stem, the lock's packages for each request that has anything to solve."""
    lock = locked.lock_of(context.settings)
    return {
        stem: lock.packages(wanted.name + STEMS[stem], asked, context.host)
        for stem, request in _requests(wanted).items()
        if (asked := requested(request.conda, request.wheels, [] if stem else files["files"], request.driver_cuda))
    }


def select_variant(wanted: Wanted, context: Context, files: Packages) -> Wanted:
    other = wanted.alternative
    if other is None or all(_look_up_packages(wanted, context, files).values()):
        return wanted
    lock = locked.lock_of(context.settings)
    answers = [*_look_up_packages(other, context, files).values()]
    is_pinned = all(answers) if answers else bool(other.uses) and all(lock.has(n, context.host) for n in other.uses)
    return other if is_pinned else wanted


def pinned_packages(plan: Plan, wanted: Wanted, context: Context, files: Packages) -> Packages:
    """The kinds of packages that the lock has an answer for."""
    packages: Packages = {}
    for stem, found in _look_up_packages(wanted, context, files).items():
        if found:
            packages |= {stem + kind: group for kind, group in found.items()}
        else:
            locked.check_pinned(plan, context.settings, _title(wanted, stem, context))
    return packages


def _title(wanted: Wanted, stem: str, context: Context) -> str:
    name = " ".join(filter(None, [wanted.name, wanted.version])) + STEMS[stem]
    return f"{name} as the inventory asks for it, on {platform_name(context.host)}"


def solved_packages(plan: Plan, wanted: Wanted, context: Context, supplier: Supplier, pinned: Packages) -> Packages:
    """Those that the lock does not give. Of what it or else the host had, a change moves only what it must."""
    earlier = installed.receipt if (installed := context.installed.get(wanted.name)) else {}
    had, asked = earlier.get("packages", {}), requested_specs(wanted)
    same_platform = earlier.get("inputs", {}).get("platform") == context.host.platform
    lock = locked.lock_of(context.settings)
    packages: Packages = {}
    for stem, request in _requests(wanted).items():
        if f"{stem}conda" in pinned:
            continue
        kinds = (f"{stem}conda", DRIVER_CUDA)
        same_conda = same_platform and all(earlier["requested"].get(kind) == asked.get(kind) for kind in kinds)
        keep = {"conda": had[f"{stem}conda"] if same_conda else [], "wheels": had.get(f"{stem}wheels", [])}
        conda_request = requested(request.conda, driver_cuda=request.driver_cuda)
        keep = lock.nearest(wanted.name + STEMS[stem], conda_request, context.host) or keep
        try:
            found = supplier.resolve(request, context.host, keep)
        except bundle.Lacking as lacking:
            # The plan goes on, to name all that is missing.
            plan.checks.append(Check("ERROR", lacking.naming(_title(wanted, stem, context)), lacking.fix))
            found = {"conda": [], "wheels": []}
        packages |= {stem + kind: group for kind, group in found.items()}
    return packages
