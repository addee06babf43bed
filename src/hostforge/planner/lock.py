"""What a lock pins: the versions that were left open, every package, and every archive and commit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hostforge.planner.model import Artifact, Packages, Source
from hostforge.probe import Host

# The Python that a host with none is given.
RUNTIME = "runtime"
# By the beginning of its keys in `Packages`, what follows an instance's name in the lock.
STEMS = {"": "", "toolchain_": " toolchain"}
DRIVER_CUDA = "__cuda"
QUERY_DIGEST = re.compile(r" query:[0-9a-f]{8}")
Requested = dict[str, list[str]]
# "requested", and under "conda" and "wheels" each file's SHA-256 by its name.
Pinned = dict[str, Any]


@dataclass
class Platform:
    # By variable, with what the inventory says of it if anything, the values that its hosts have.
    choices: dict[str, list[str]] = field(default_factory=dict)
    # An instance has one entry for each different thing that hosts ask of it.
    components: dict[str, list[Pinned]] = field(default_factory=dict)


@dataclass
class Lock:
    # Paths below this directory are stored relative to it, so that the lock travels with its inventory.
    base: Path
    platforms: dict[str, Platform] = field(default_factory=dict)
    sources: dict[str, dict[str, str]] = field(default_factory=dict)
    # Format 1 has no digest of a URL's query in its keys.
    ignores_queries: bool = False

    def choice(self, key: str, host: Host) -> list[str]:
        return next((found for _, platform in self._fitting(host) if (found := platform.choices.get(key))), [])

    def has(self, name: str, host: Host) -> bool:
        return any(name in platform.components for _, platform in self._fitting(host))

    def packages(self, name: str, request: Requested, host: Host) -> Packages | None:
        entries = self._find_entries_for_driver(name, request, host)
        return next((found for asked, found in entries if _without_driver(asked) == _without_driver(request)), None)

    def nearest(self, name: str, request: Requested, host: Host) -> Packages | None:
        """What a changed request should keep: the conda packages if they are asked for alike, and the wheels."""
        entries = self._find_entries_for_driver(name, request, host)
        for asked, found in sorted(entries, key=lambda entry: entry[0].get("conda") != request.get("conda")):
            return found if asked.get("conda") == request.get("conda") else found | {"conda": []}
        return None

    def source(self, source: Source) -> Artifact | None:
        pinned = self.sources.get(self.source_key(source.key))
        if not pinned and self.ignores_queries:
            pinned = self.sources.get(self.source_key(source.key_without_query))
        return pinned if pinned and ("commit" in pinned) == (source.kind == "git") else None

    def find_pins(self, source: Source) -> list[Artifact]:
        """Its own pin, else those of its URL with another query: a token may have been renewed."""
        if pinned := self.source(source):
            return [pinned]
        key = self.source_key(source.key_without_query)
        others = (pin for other, pin in self.sources.items() if QUERY_DIGEST.sub("", other) == key)
        return list(others) if source.key != source.key_without_query else []

    def pins(self, source: Source, file: Artifact) -> bool:
        return _identity(file) in self.find_pins(source)

    def source_key(self, key: str) -> str:
        return key.removeprefix(f"{self.base}/")

    def pin_source(self, file: Artifact) -> None:
        self.sources[self.source_key(file["key"])] = _identity(file)

    def pin_choice(self, key: str, value: str, host: Host) -> None:
        choices = self.platform(host).choices
        choices[key] = sorted({*choices.get(key, []), value})

    def pin_packages(self, name: str, request: Requested, packages: Packages, host: Host) -> None:
        conda = {f"{file['subdir']}/{file['filename']}": file["sha256"] for file in packages["conda"]}
        wheels = {file["filename"]: file["sha256"] for file in packages["wheels"]}
        self.add(platform_name(host), name, {"requested": request, "conda": conda, "wheels": wheels})

    def add(self, platform: str, name: str, entry: Pinned) -> None:
        """The first answer to a request stays."""
        entries = self.platforms.setdefault(platform, Platform()).components.setdefault(name, [])
        if all(other["requested"] != entry["requested"] for other in entries):
            entries.append(entry)

    def platform(self, host: Host) -> Platform:
        return self.platforms.setdefault(platform_name(host), Platform())

    def fill_from(self, other: Lock) -> None:
        """Takes what `other` pins and this does not."""
        self.sources = other.sources | self.sources
        self.ignores_queries |= other.ignores_queries
        for title, platform in other.platforms.items():
            own = self.platforms.setdefault(title, Platform())
            own.choices = platform.choices | own.choices
            for name, entries in platform.components.items():
                for entry in entries:
                    self.add(title, name, entry)

    def _fitting(self, host: Host) -> list[tuple[str, Platform]]:
        """With its glibc, each platform whose packages run on the host, the closest first."""
        own = ((title.partition(" glibc "), platform) for title, platform in self.platforms.items())
        fitting = [(glibc, platform) for (subdir, _, glibc), platform in own if subdir == host.platform]
        fitting = [(glibc, platform) for glibc, platform in fitting if glibc_key(glibc) <= glibc_key(host.glibc)]
        return sorted(fitting, key=lambda found: glibc_key(found[0]), reverse=True)

    def _find_entries_for_driver(self, name: str, request: Requested, host: Host) -> list[tuple[Requested, Packages]]:
        """Those whose packages run on the driver of `request`; the ones solved for the newest such driver first."""
        limit = _get_driver_cuda(request)

        def fits_driver(asked: Requested, packages: Packages) -> bool:
            if solved_for := _get_driver_cuda(asked):
                return solved_for <= limit
            majors = (
                re.match(r"(?:cuda-version|cudatoolkit)-([0-9]+)", file["filename"]) for file in packages["conda"]
            )
            return not limit or all(int(major[1]) <= limit[0] for major in majors if major)

        entries = [entry for entry in self._entries(name, host) if fits_driver(*entry)]
        return sorted(entries, key=lambda entry: _get_driver_cuda(entry[0]), reverse=True)

    def _entries(self, name: str, host: Host) -> Iterator[tuple[Requested, Packages]]:
        for glibc, platform in self._fitting(host):
            for entry in platform.components.get(name, []):
                paths = ((path.partition("/"), digest) for path, digest in sorted(entry["conda"].items()))
                conda = [{"filename": file, "subdir": subdir, "sha256": digest} for (subdir, _, file), digest in paths]
                target = [host.machine, glibc or host.c_library, python_of(conda)]
                wheels = [{"filename": f, "sha256": digest, "target": target} for f, digest in entry["wheels"].items()]
                yield entry["requested"], {"conda": conda, "wheels": wheels}


def platform_name(host: Host) -> str:
    return host.platform if host.is_windows else f"{host.platform} glibc {host.glibc}"


def glibc_key(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part]


def requested(
    conda: Sequence[str], wheels: Sequence[str] = (), files: Sequence[Artifact] = (), driver_cuda: str = ""
) -> Requested:
    """Empty where there is nothing to solve. The wheels among `files` have needs of their own."""
    given = [file["sha256"] for file in files if file["filename"].endswith(".whl")]
    kinds = {"conda": conda, "wheels": wheels, "given wheels": given, DRIVER_CUDA: driver_cuda.split()}
    return {kind: sorted(specs) for kind, specs in kinds.items() if specs}


def _without_driver(request: Requested) -> Requested:
    return {kind: specs for kind, specs in request.items() if kind != DRIVER_CUDA}


def _get_driver_cuda(request: Requested) -> list[int]:
    return [int(part) for part in re.findall(r"[0-9]{1,3}", str(request.get(DRIVER_CUDA, "")))]


def python_of(conda: Sequence[Artifact]) -> str | None:
    found = (re.match(r"python-([0-9]+\.[0-9]+)\.", package["filename"]) for package in conda)
    return next((python[1] for python in found if python), None)


def _identity(file: Artifact) -> dict[str, str]:
    if "commit" in file:
        return {"commit": file["commit"]}
    # A file that a vendor's manifest led to cannot be found from its key alone.
    key = QUERY_DIGEST.sub("", file["key"])
    is_listed = file.get("location", key) != key
    return {name: file[name] for name in (("sha256", "filename", "location") if is_listed else ("sha256",))}
