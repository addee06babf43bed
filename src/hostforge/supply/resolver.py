"""Gives the planner exact files for its requests."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging.utils import canonicalize_name

from hostforge.errors import Refusal
from hostforge.planner import locked
from hostforge.planner.inventory.values import is_url
from hostforge.planner.lock import RUNTIME, python_of, requested
from hostforge.planner.model import Artifact, Packages, Request, Settings, Source
from hostforge.planner.requirements import select_applicable
from hostforge.probe import Host
from hostforge.supply import bundle, manifests, mirrors
from hostforge.supply.git import Repository
from hostforge.supply.store import file_digest, recalled, remembered
from hostforge.supply.trees import directory_digest
from hostforge.text import without_secrets

TREE_ARCHIVE = "source.tar.gz"

# The solvers and the HTTP client are imported where they are used: a run that changes nothing needs none.


class Resolver:
    # Whether the index's own answers may come from uv's cache.
    _refreshes = False

    def __init__(self, settings: Settings, run: str = "") -> None:
        """`run` is the same for every host of one run."""
        self._settings = settings
        self._run = run
        self.files: dict[Source, Artifact] = {}

    def file(self, source: Source, earlier: Artifact | None = None, refresh: bool = False) -> Artifact:
        if source not in self.files:
            place = {"kind": source.kind, "key": source.key, "location": without_secrets(source.location)}
            lock = locked.lock_of(self._settings)
            pinned = lock.source(source)
            if not lock.find_pins(source) and self._settings["hostforge_locked"]:
                raise locked.stale(self._settings, source.key)
            file = place | self._content(source, pinned or earlier, refresh and not pinned)
            if self._settings["hostforge_locked"] and not lock.pins(source, file):
                raise locked.stale(self._settings, f"{source.key} as it is now")
            self.files[source] = file
        return self.files[source]

    def resolve(self, request: Request, host: Host, earlier: Packages) -> Packages:
        # The planner has looked up its own instances. The Python for a host with none is no instance.
        if runtime := locked.lock_of(self._settings).packages(RUNTIME, requested(request.conda, request.wheels), host):
            return runtime
        conda = earlier["conda"] or self._conda(request, host)
        if not (request.wheels or request.wheel_files):
            return {"conda": conda, "wheels": []}
        distributions = self._find_distributions(request, host, conda)
        if constraints := _get_conda_constraints(request, host, conda, distributions):
            conda = self._conda(request, host, constraints)
            distributions = self._find_distributions(request, host, conda)
        return {"conda": conda, "wheels": self._wheels(request, host, conda, earlier, distributions)}

    def offline_files(self, name: str, options: Mapping[str, Any], packages: Packages, host: Host) -> list[Artifact]:
        given = bundle.of(self._settings)
        return given.offline_files(name, options, packages, host) if given else []

    def conda_channel(self) -> str:
        from hostforge.supply import conda

        return conda.channel_url()

    def _ask(self, about: str, question: Any, upstream: Callable[[], Any], refresh: bool = False) -> Any:
        if given := bundle.of(self._settings):
            raise given.lacks(about)
        return remembered(self._settings, question, upstream, self._run if refresh else None)

    def _content(self, source: Source, earlier: Artifact | None, refresh: bool) -> Artifact:
        location = source.location
        if source.kind == "git":
            commit = earlier["commit"] if earlier and not refresh else self._commit(source, refresh)
            submodules = source.submodules and list(source.submodules)
            name = hashlib.sha256(f"{commit} {submodules}".encode()).hexdigest()
            return {"filename": TREE_ARCHIVE, "sha256": name, "commit": commit, "submodules": submodules}
        if source.kind == "listed":
            return self._listed(source, earlier)
        if source.kind == "directory":
            return {"filename": TREE_ARCHIVE, "sha256": directory_digest(self._settings, Path(location))}
        if source.sha256:
            digest = source.sha256
        elif is_url(location):
            digest = earlier["sha256"] if earlier else self._first_seen(location)
        else:
            status = Path(location).stat()
            identity = [location, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
            digest = remembered(self._settings, {"file": identity}, lambda: file_digest(Path(location)))
        return {"filename": file_name(location), "sha256": digest}

    def _listed(self, source: Source, earlier: Artifact | None) -> Artifact:
        if earlier and is_url(source.location) and source.sha256 in (None, earlier.get("manifest", source.sha256)):
            return earlier | {"kind": "file"}
        seen = None
        if is_url(source.location) and not source.sha256:
            seen = {"sha256": self._first_seen(source.location)}
        manifest = self._content(Source(source.location, source.sha256), seen, False)
        manifest |= {"location": without_secrets(source.location)}

        def read() -> Artifact:
            from hostforge.supply.fetcher import Fetcher

            return manifests.listed_file(manifest, Fetcher(self._settings, []).fetch(manifest).read_bytes(), source)

        listed = self._ask(source.key, {"listed": [manifest, source.ref]}, read) if is_url(source.location) else read()
        return dict(listed or manifest)

    def _commit(self, source: Source, refresh: bool) -> str:
        through = sorted(map(without_secrets, self._settings["hostforge_git_mirrors"].values()))

        def look_up() -> str:
            return Repository(source.location, self._settings).commit_of(source.ref or "HEAD")

        return str(self._ask(source.key, {"ref": source.key, "through": through}, look_up, refresh) or "")

    def _first_seen(self, url: str) -> str:
        def download() -> str:
            from hostforge.supply.download import download_unpinned

            return download_unpinned(self._settings, url, file_name(url))

        # One mirror's file is not taken for another's.
        through = list(map(without_secrets, mirrors.rewritten(self._settings, url)))
        return str(self._ask(without_secrets(url), {"url": Source(url).key, "through": through}, download) or "")

    def _get_origins(self, variable: str) -> list[str]:
        """For a cache key: what one channel or index answered says nothing of another."""
        return [Source(mirror).key for mirror in self._settings[variable]]

    def _conda(self, request: Request, host: Host, constraints: Sequence[str] = ()) -> list[Artifact]:
        if not request.conda:
            return []
        question = {
            "conda": sorted(request.conda),
            "constraints": constraints,
            "platform": host.platform,
            "glibc": host.glibc,
            "cuda": request.driver_cuda,
            "through": self._get_origins("hostforge_conda_channel"),
        }

        def solve() -> list[Artifact]:
            from hostforge.supply import conda

            return conda.solve(
                request.conda, host.platform, host.glibc, self._settings, request.driver_cuda, constraints
            )

        return list(self._ask(f"{', '.join(request.conda)} for {host.platform}", question, solve) or [])

    def _find_distributions(self, request: Request, host: Host, conda: list[Artifact]) -> dict[str, Any]:
        """The Python distributions among `conda`, where the user has chosen conda packages."""
        if not (request.user_conda and conda):
            return {}

        def find() -> dict[str, Any]:
            from hostforge.supply.distributions import find_distributions

            return find_distributions(conda, request.user_conda, host.platform, self._settings)

        question = {"distributions": sorted(file["sha256"] for file in conda), "specs": sorted(request.user_conda)}
        return dict(self._ask(", ".join(request.user_conda), question, find) or {})

    def _wheels(
        self, request: Request, host: Host, conda: list[Artifact], earlier: Packages, distributions: Mapping[str, Any]
    ) -> list[Artifact]:
        if (python := python_of(conda)) is None:
            raise Refusal("Wheels were asked for in an environment with no Python.", "Add python to it.")
        files = {name: self.file(source) for name, source in request.wheel_files.items()}
        keep = sorted("==".join(wheel["filename"].split("-")[:2]) for wheel in earlier["wheels"])

        def solve(url: str) -> list[Artifact]:
            from hostforge.supply.fetcher import Fetcher
            from hostforge.supply.wheel_resolution import resolve_wheels
            from hostforge.supply.wheels import WheelIndex

            index = WheelIndex(host.machine, host.c_library, python, url, self._settings, self._refreshes)
            paths = {name: Fetcher(self._settings, []).fetch(file) for name, file in files.items()}
            return resolve_wheels(index, request, paths, keep, distributions)

        about, indexes = ", ".join([*request.wheels, *files]), self._settings["hostforge_pypi_index"]
        question = {
            "wheels": sorted(request.wheels),
            "files": sorted(file["sha256"] for file in files.values()),
            "user wheels": sorted(request.user_wheels),
            "installed": distributions,
            "target": [host.machine, host.c_library, python],
            "through": self._get_origins("hostforge_pypi_index"),
        }
        found = self._ask(about, question | {"keep": keep}, lambda: mirrors.first_answer(indexes, solve)) or []
        if keep and found:
            # A host added later has nothing to keep, and must still get what its peers now have.
            self._ask(about, question | {"keep": []}, lambda: found)
        return list(found)


class OfflineResolver(Resolver):
    """For `status`, which must not wait for a network: it knows what is locked or remembered, and no more."""

    def _ask(self, about: str, question: Any, upstream: Callable[[], Any], refresh: bool = False) -> Any:
        return recalled(self._settings, question)

    def _wheels(
        self, request: Request, host: Host, conda: list[Artifact], earlier: Packages, distributions: Mapping[str, Any]
    ) -> list[Artifact]:
        return super()._wheels(request, host, conda, earlier, distributions) if conda else []


class UpgradingResolver(Resolver):
    """Asks upstream again, and leaves what is remembered for inventories with no lock file as it is."""

    _refreshes = True

    def __init__(self, settings: Settings, answers: dict[str, Any]) -> None:
        """`answers` is shared by the resolvers of all hosts."""
        super().__init__(settings)
        self._answers = answers

    def _ask(self, about: str, question: Any, upstream: Callable[[], Any], refresh: bool = False) -> Any:
        if (key := json.dumps(question)) not in self._answers:
            self._answers[key] = upstream()
        return self._answers[key]


def _get_conda_constraints(
    request: Request, host: Host, conda: list[Artifact], distributions: Mapping[str, Any]
) -> list[str]:
    """If conda's choice misses a bound in the pip list: all such bounds, for conda to solve with. Else nothing."""
    if not distributions:
        return []
    listed = select_applicable(request.user_wheels, host, python_of(conda) or "3")
    pairs = [(distributions.get(canonicalize_name(each.name)), each.specifier) for each in listed if each.specifier]
    bounds = [(found, specifier) for found, specifier in pairs if found and found["is_fixed"]]
    if all(specifier.contains(found["version"], prereleases=True) for found, specifier in bounds):
        return []
    return sorted(f"{found['package']} {specifier}" for found, specifier in bounds)


def file_name(location: str) -> str:
    name = Path(unquote(urlsplit(location).path) if is_url(location) else location).name
    return re.sub(r"[^\w.+!@-]|^\W|^$", "_", name, flags=re.ASCII)
