"""Merges hostforge's own Python requirements with the user's."""

from collections.abc import Iterable, Sequence

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hostforge.planner import versions
from hostforge.probe import Host
from hostforge.report import Check

# Projects that install the same modules: the user's choice replaces ours.
EQUIVALENT_PROJECTS = {"xgboost-cpu": "xgboost"}


def get_project_name(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def select_applicable(requirements: Iterable[str], host: Host, python: str) -> list[Requirement]:
    """Those whose marker holds for `python` on `host`."""
    environment = {
        "python_version": versions.series(python, 2),
        "python_full_version": versions.series(python, 3),
        "platform_machine": "AMD64" if host.is_windows else host.machine,
        "platform_system": "Windows" if host.is_windows else "Linux",
        "sys_platform": "win32" if host.is_windows else "linux",
        "os_name": "nt" if host.is_windows else "posix",
    }
    return [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(environment)]


def merge_requirements(
    own: Sequence[str], listed: Sequence[str], variable: str, host: Host, python: str
) -> tuple[list[str], list[Check]]:
    """`listed`, the value of `variable`, replaces each of `own` that it contradicts, with a warning."""
    applicable = select_applicable(listed, host, python)
    merged, warnings = [], []
    for requirement in own:
        project = get_project_name(requirement)
        if any(canonicalize_name(each.name) == EQUIVALENT_PROJECTS.get(project) for each in applicable):
            continue
        same_project = [each for each in applicable if canonicalize_name(each.name) == project]
        combined = Requirement(requirement).specifier
        for each in same_project:
            combined &= each.specifier
        if not same_project or not combined.is_unsatisfiable():
            merged.append(requirement)
            continue
        message = f"{variable} has {', '.join(map(str, same_project))}, which overrides hostforge's {requirement}."
        warnings.append(Check("WARNING", message, f"The proof decides. If it fails, remove that from {variable}."))
    return [*merged, *listed], warnings
