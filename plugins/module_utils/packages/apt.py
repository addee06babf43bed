"""Installs with apt."""

from __future__ import annotations

import re
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

from ..failures import StepFailed
from ..files import write_text
from . import apt_locks, apt_sources
from .manager import Manager, ask, on_trial

INSTALL = ["install", "--yes", "--no-install-recommends"]
REPLACING = ["--allow-downgrades", "--ignore-hold", "--allow-change-held-packages"]
NO_SOURCES = ["Dir::Etc::SourceList=/dev/null", "Dir::Etc::SourceParts=/dev/null", "Dir::Cache::pkgcache="]
PLACEHOLDER = """\
Package: {name}
Version: 1
Architecture: all
Maintainer: hostforge
Provides: {provides}
Description: Empty. It keeps apt from installing what it stands for.
"""


class Apt(Manager):
    suffix = ".deb"
    _repairs = False

    def run(self, *command: object) -> str:
        return apt_locks.when_free(lambda: Manager.run(self, *command))

    def is_installed(self, package: str) -> bool:
        return ask("dpkg-query", "--show", "--showformat=${db:Status-Status}", package.partition("|")[0]) == "installed"

    def installed(self) -> dict[str, str]:
        listing = ask("dpkg-query", "--show", "--showformat=${db:Status-Status} ${binary:Package} ${Version}\n")
        return {name: _upstream(version) for name, version in re.findall(r"(?m)^installed (\S+) (\S+)$", listing)}

    def offered(self, package: str) -> set[str]:
        listing = ask("apt-cache", *self._sources(), "show", package)
        return set(map(_upstream, re.findall(r"(?m)^Version: (\S+)", listing)))

    def recover(self) -> None:
        self._repairs = True
        try:
            self.run("dpkg", "--configure", "--pending")
        except StepFailed as failure:
            # What lacks a dependency cannot be configured yet, and is left to --fix-broken.
            if apt_locks.is_refusal(failure):
                raise

    @contextmanager
    def repository(self, repository: Mapping[str, Any] | None) -> Iterator[None]:
        files: dict[Path, str] = {}
        if repository and not self.offline_files:
            if "components" in repository:
                # Only the lists say which of the host's sources is Debian's.
                self.run("apt-get", "update")
            files = apt_sources.files_for(self.site, repository)
        with on_trial(files):
            if not self.offline_files:
                self.run("apt-get", "update")
            yield

    def release(self, repository: Mapping[str, Any] | None) -> None:
        for path in apt_sources.paths(repository) if repository and repository.get("temporary") else ():
            path.unlink(missing_ok=True)

    def placeholder(self, name: str, provides: Sequence[str]) -> Path:
        """An empty package that meets the dependencies on `provides`."""
        write_text(self.scratch / name / "DEBIAN/control", PLACEHOLDER.format(name=name, provides=", ".join(provides)))
        self.run("dpkg-deb", "--build", "--root-owner-group", name)
        return self.scratch / f"{name}.deb"

    def download(self, packages: Sequence[str], never: Sequence[str] = (), replaces: Sequence[str] = ()) -> list[str]:
        command = ["apt-get", *self._sources(), *INSTALL, *(REPLACING if replaces else ["--no-remove"])]
        command += ["--fix-broken"] if self._repairs else []
        names = ["--", *map(self._first_on_offer, packages)]
        if never or replaces:
            changes = re.findall(r"(?m)^(Inst|Remv) ([^ :]+)", self.run(*command, "--simulate", *names))
            fix = "Nothing was installed. Settle that with apt, or choose another method."
            if unwanted := [name for change, name in changes if change == "Inst" and among(name, never)]:
                raise StepFailed(f"apt would also install {', '.join(unwanted)}, which was not asked for.", fix)
            if lost := [name for change, name in changes if change == "Remv" and not among(name, replaces)]:
                raise StepFailed(f"apt would also remove {', '.join(lost)}.", fix)
        self.run(*command, "--download-only", *names)
        return [*command, *names]

    def needed_for(self, packages: Sequence[str]) -> set[str]:
        """Everything that they would bring to a host with nothing installed."""
        bare = ["-oDir::State::status=/dev/null", "-oDir::Cache::pkgcache="]
        plan = self.run("apt-get", *self._sources(), *bare, *INSTALL, "--simulate", "--", *packages)
        return set(re.findall(r"(?m)^Inst ([^ :]+)", plan))

    def hold(self, packages: Sequence[str]) -> None:
        self.run("apt-mark", "hold", *packages)

    def _sources(self) -> list[str]:
        if not self.offline_files:
            return []
        return [*(f"-o{option}" for option in NO_SOURCES), *(f"--with-source={path}" for path in self.offline_files)]

    def _first_on_offer(self, alternatives: str) -> str:
        *preferred, last = alternatives.split("|")
        return next((name for name in preferred if self.offered(name)), last)


def _upstream(version: str) -> str:
    return re.sub(r"^[0-9]+:|-[^-]*$", "", version)


def among(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
