"""What the planner's parts hand to each other."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol
from urllib.parse import urlsplit

from hostforge.probe import Host
from hostforge.report import Check
from hostforge.text import without_secrets

# A file by name, size and SHA-256. It holds no URL, so that it can be stored and fingerprinted.
Artifact = dict[str, Any]
# Lists of artifacts under "conda", "wheels" and "files" and, for a build, "tree", "patches" and "toolchain_*".
Packages = dict[str, list[Artifact]]
Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """A URL or a path on the controller."""

    location: str
    sha256: str | None = None
    # "listed" is the entry `ref` of the manifest at `location`.
    kind: Literal["file", "git", "directory", "listed"] = "file"
    ref: str | None = None
    # The only submodules to fetch; None means all.
    submodules: Sequence[str] | None = None

    @property
    def key(self) -> str:
        """What a host remembers the content by, so that it stays put when upstream moves.

        A URL's query may select the file, and may hold a token, so the key has its digest. A stated `sha256`
        identifies the file without it.
        """
        query = urlsplit(self.location).query if "://" in self.location and not self.sha256 else ""
        digest = f" query:{hashlib.sha256(query.encode()).hexdigest()[:8]}" if query else ""
        return without_secrets(self.location) + digest + (f" {self.ref}" if self.ref else "")

    @property
    def key_without_query(self) -> str:
        return without_secrets(self.location) + (f" {self.ref}" if self.ref else "")


@dataclass(frozen=True)
class Request:
    """The software that an instance is made from, before it is resolved to exact files."""

    conda: Sequence[str] = ()
    wheels: Sequence[str] = ()
    # By project name, wheels that replace the index's.
    wheel_files: Mapping[str, Source] = field(default_factory=dict)
    files: Sequence[Source] = ()
    # Those of `conda` and `wheels` that the user listed.
    user_conda: Sequence[str] = ()
    user_wheels: Sequence[str] = ()
    # The version of the virtual package `__cuda`; empty if the request does not depend on the host's driver.
    driver_cuda: str = ""


@dataclass(frozen=True)
class Build:
    """A build from `tree`, or from `checkout` on the host. Sizes are in bytes."""

    tree: Source | None
    checkout: str | None
    patches: Sequence[Source]
    toolchain: Request
    disk: float
    memory_per_job: float
    memory_per_link: float


@dataclass(frozen=True)
class Exports:
    """What env.sh does for an instance. Paths are relative to its prefix."""

    path: Sequence[str] = ()
    path_last: Sequence[str] = ()
    directories: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    scripts: Sequence[str] = ()
    conda_name: str | None = None
    # Instances whose `path_last` is left off PATH where this one is installed.
    supersedes: Sequence[str] = ()


@dataclass(frozen=True)
class Wanted:
    """One instance of a role, as the inventory wants it on this host."""

    name: str
    version: str
    method: str
    # What decides the content, by variable name. A change here makes a new prefix.
    inputs: Mapping[str, Any]
    request: Request = Request()
    exports: Exports = Exports()
    # Patterns for the files whose loss or change of size counts as damage.
    witnesses: Sequence[str] = ()
    # Instances whose change makes a new prefix of this one.
    built_with: Sequence[str] = ()
    # Instances that it finds through the generation at run time. Their change only runs its proof again.
    uses: Sequence[str] = ()
    # For the role's install tasks; not part of the fingerprint.
    options: Mapping[str, Any] = field(default_factory=dict)
    checks: Sequence[Check] = ()
    disk: float = 0
    memory: float = 1e9
    build: Build | None = None
    # Why it is built, where the user left the method open.
    why_built: str = ""
    # The beginning of the version that the proof must report, if not `version`.
    reports: str | None = None
    # The variant to install where a lock pins that and not this one.
    alternative: Wanted | None = None


@dataclass(frozen=True)
class Driver:
    """A change of a device driver. It is made before anything else, and the host is then probed again."""

    version: str
    reason: str
    # What is using the devices now. The change is refused unless the user's drain tasks may end that.
    busy: str = ""
    files: Sequence[Source] = ()
    # For the role's driver.yml.
    options: Mapping[str, Any] = field(default_factory=dict)
    checks: Sequence[Check] = ()


@dataclass(frozen=True)
class Installed:
    """An instance in the host's current generation."""

    entry: Mapping[str, Any]
    receipt: Mapping[str, Any]
    damage: Sequence[str]
    added: Sequence[str]
    # What its proof reported on this host; empty if it has not run here.
    proof: str = ""

    @property
    def inputs(self) -> Mapping[str, Any]:
        return dict(self.receipt.get("inputs", {}))

    @property
    def dependencies(self) -> Mapping[str, Any]:
        """Its inputs and what it uses. Under an instance's name is that instance's fingerprint."""
        return {**self.inputs, **self.entry.get("uses", {})}


class Supplier(Protocol):
    def file(self, source: Source, earlier: Artifact | None = None, refresh: bool = False) -> Artifact:
        """`earlier` is what the host has from the same place; `refresh` lets a git ref move on from it."""

    def resolve(self, request: Request, host: Host, earlier: Packages) -> Packages:
        """Exact "conda" and "wheels" files. Keeps the `earlier` conda packages, and what wheels it can."""

    def offline_files(self, name: str, options: Mapping[str, Any], packages: Packages, host: Host) -> list[Artifact]:
        """From a bundle, what the host would otherwise download itself for an instance or a driver."""

    def conda_channel(self) -> str:
        """conda-forge's own URL, which names the origin of its packages whatever mirror served them."""


@dataclass(frozen=True)
class Context:
    settings: Settings
    host: Host
    installed: Mapping[str, Installed]
    rebuilding: bool = False
    run: str = ""
    # Whether other hosts are in the run, which might build for this one.
    has_peers: bool = False
    # Whether Ansible was told to become root.
    becomes: bool = False
    # Takes a shared build's key, the host's CPU features, and the run that must have made it, if any.
    find_build: Callable[[str, Collection[str], str | None], Artifact | None] = lambda key, features, run: None

    def rebuilds(self, instance: str) -> bool:
        only = self.settings["hostforge_only"]
        return self.rebuilding and (not only or instance in only)

    @property
    def links_intact(self) -> bool:
        """Whether env.sh and the links of the current generation are all there."""
        return bool(self.host.state.get("links_intact", True))

    def placed(self, instance: str) -> Mapping[str, Any]:
        """The record of what hostforge has put outside the root for it."""
        return dict(self.host.state.get("placed", {}).get(instance, {}))

    def held(self, instance: str, variable: str) -> Any:
        return self.installed[instance].inputs.get(variable) if instance in self.installed else None


def get_layout_revision(receipt: Mapping[str, Any]) -> int:
    return int(receipt.get("layout_revision", 1))


def role_of(instance: str) -> str:
    """`conda.analysis` is an instance of the role `conda`."""
    return instance.partition(".")[0]


def owner_of(instance: str) -> str:
    """The component that asks for an instance: `llvm.mindspore` is MindSpore's own LLVM."""
    role, _, label = instance.partition(".")
    return label if label and role != "conda" else role
