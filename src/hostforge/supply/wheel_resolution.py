"""Chooses the wheels of one environment: on top of conda's packages, and never an older release in silence."""

import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.version import Version

from hostforge.errors import Refusal
from hostforge.planner.model import Artifact, Request
from hostforge.planner.requirements import get_project_name
from hostforge.supply.wheels import UnresolvableWheels, WheelIndex

Versions = Mapping[str, str]


def resolve_wheels(
    index: WheelIndex,
    request: Request,
    files: Mapping[str, Path],
    preferred: Sequence[str],
    distributions: Mapping[str, Mapping[str, Any]],
) -> list[Artifact]:
    """`distributions` are those that conda installs. No wheel replaces a fixed one; another only if it must."""
    fixed = {name: each for name, each in distributions.items() if each["is_fixed"]}
    preferred = [
        *(pin for pin in preferred if get_project_name(pin) not in distributions),
        *(f"{name}=={each['version']}" for name, each in distributions.items() if name not in fixed),
    ]
    with tempfile.TemporaryDirectory() as directory:
        constraints = [f"{name} @ {_write_placeholder(Path(directory), name, fixed[name]).as_uri()}" for name in fixed]
        try:
            preferred = _prefer_users_choice(index, request, preferred, constraints)
            versions = index.resolve(request.wheels, files, preferred, constraints)
        except UnresolvableWheels as error:
            raise _explain_conflict(error, request, fixed) from None
        versions = {name: v for name, v in versions.items() if v != distributions.get(name, {}).get("version")}
        if request.user_wheels:
            _refuse_older_releases(index, request, files, versions, constraints)
    return index.best_wheels([f"{name}=={version}" for name, version in versions.items()]) if versions else []


def _get_own_requirements(request: Request) -> list[str]:
    return [spec for spec in request.wheels if spec not in request.user_wheels]


def _prefer_users_choice(
    index: WheelIndex, request: Request, preferred: Sequence[str], constraints: Sequence[str]
) -> list[str]:
    """uv keeps what it chose first, so a dependency of ours could push one of the user's back by years."""
    if not (request.user_wheels and (own := _get_own_requirements(request))):
        return list(preferred)
    chosen = index.resolve(request.user_wheels, {}, preferred, [*constraints, *own])
    return [
        *(f"{name}=={v}" for name, v in chosen.items()),
        *(p for p in preferred if get_project_name(p) not in chosen),
    ]


def _write_placeholder(directory: Path, name: str, distribution: Mapping[str, Any]) -> Path:
    """A wheel with metadata alone, which stands for conda's package during resolution."""
    stem = f"{name.replace('-', '_')}-{distribution['version']}"
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {distribution['version']}"]
    fields += [f"Provides-Extra: {extra}" for extra in distribution["extras"]]
    fields += [f"Requires-Dist: {requirement}" for requirement in distribution["requires"]]
    with zipfile.ZipFile(path := directory / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(fields) + "\n")
    return path


def _explain_conflict(error: UnresolvableWheels, request: Request, fixed: Mapping[str, Mapping[str, Any]]) -> Refusal:
    fix = error.fix
    if named := [f"{fixed[name]['package']} {fixed[name]['version']}" for name in fixed if error.mentions(name)]:
        fix = f"conda installs {', '.join(named)}. Give that a version that fits under `packages`, or change `pip`."
    own = map(Requirement, _get_own_requirements(request))
    if pins := [str(each) for each in own if each.specifier and error.mentions(each.name)]:
        fix += f" hostforge itself requires {', '.join(pins)}; the role's variables can override that."
    return Refusal(error.message, fix)


def _refuse_older_releases(
    index: WheelIndex, request: Request, files: Mapping[str, Path], versions: Versions, constraints: Sequence[str]
) -> None:
    """uv passes over a release that has no wheel, or whose dependency has none, where pip would build it."""
    bounds = [spec for spec in request.wheels if get_project_name(spec) in versions]
    newest = index.find_newest_versions([*versions, *bounds]) if versions else {}
    listed = set(map(get_project_name, request.user_wheels))

    def lacks_wheel(name: str, kept: Iterable[str]) -> bool:
        """Whether a newer `name` fails for want of a wheel, while the projects in `kept` go no lower."""
        floors = [f"{other}>={Version(versions[other]).public}" for other in kept]
        try:
            index.resolve(
                [*request.wheels, f"{name}>{Version(versions[name]).public}"], files, [], [*constraints, *floors]
            )
        except UnresolvableWheels as error:
            return error.lacks_wheels
        return False

    behind = [name for name in versions if name in newest and Version(newest[name]) > Version(versions[name])]
    if behind:
        # What hostforge's own requirements bring is its own choice, unless the user lists it too.
        own = _get_own_requirements(request)
        exempt = index.resolve(own, files, [], constraints).keys() - listed if own or files else set()
        # Either alone also fails on a mere conflict, if uv's search comes upon some ancient sdist.
        scopes = (versions, listed & versions.keys())
        behind = [name for name in behind if name not in exempt and all(lacks_wheel(name, kept) for kept in scopes)]
    if behind:
        skipped = ", ".join(f"{name} {newest[name]} (the newest that can is {versions[name]})" for name in behind)
        pins = ", ".join(f"{name}=={versions[name]}" for name in behind)
        raise Refusal(
            f"Wheels alone cannot install {skipped} for Python {index.python}, and hostforge builds no sdist.",
            f"List {pins} to accept the older release, or take the package from conda-forge in conda_environments.",
        )
