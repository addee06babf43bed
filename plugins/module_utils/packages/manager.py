"""What apt and dnf have in common."""

from __future__ import annotations

import os
import subprocess
from abc import ABC, abstractmethod
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ContextManager, Iterator, Mapping, Sequence

from ..failures import StepFailed
from ..files import write_text
from ..site import SYSTEM_PATH, Site

PROXY_VARIABLES = ("http_proxy", "https_proxy", "no_proxy")
QUERY_SECONDS = 600


class Manager(ABC):
    suffix: str

    def __init__(self, site: Site, scratch: Path) -> None:
        self.site = site
        self.scratch = scratch
        delivered = map(site.download, site.fields.get("offline_files") or [])
        # With these, packages come from nowhere else.
        self.offline_files = [path for path in delivered if path.suffix == self.suffix]

    def run(self, *command: object) -> str:
        variables = {name: os.environ[name] for name in PROXY_VARIABLES if name in os.environ}
        fix = (
            "Make the bundle again."
            if self.offline_files
            else "Check the host's package repositories, and apply again."
        )
        return self.site.run(command, self.scratch, {**variables, "DEBIAN_FRONTEND": "noninteractive"}, fix)

    @abstractmethod
    def is_installed(self, package: str) -> bool: ...

    @abstractmethod
    def installed(self) -> dict[str, str]:
        """Each package's version, as its maker numbers it."""

    @abstractmethod
    def offered(self, package: str) -> set[str]:
        """The versions that can be installed, as their maker numbers them."""

    @abstractmethod
    def recover(self) -> None:
        """Finishes what an interrupted run left half done."""

    @abstractmethod
    def repository(self, repository: Mapping[str, Any] | None) -> ContextManager[None]:
        """Has the lists of packages up to date, with those of `repository` among them."""

    @abstractmethod
    def release(self, repository: Mapping[str, Any] | None) -> None:
        """After the install, leaves the host's own upgrades unable to take from a `temporary` repository."""

    @abstractmethod
    def download(self, packages: Sequence[str], never: Sequence[str] = (), replaces: Sequence[str] = ()) -> list[str]:
        """Changes no package, and returns the command that will.

        Both are patterns: for what must not come with the packages, and for what they may downgrade or remove.
        """

    @abstractmethod
    def hold(self, packages: Sequence[str]) -> None: ...


def ask(*command: object) -> str:
    """The output of a query, which is empty if it finds nothing."""
    environment = {"PATH": SYSTEM_PATH, "LC_ALL": "C"}
    try:
        done = subprocess.run(list(map(str, command)), capture_output=True, env=environment, timeout=QUERY_SECONDS)
    except subprocess.TimeoutExpired as error:
        message = f"{command[0]} gave no answer in {QUERY_SECONDS // 60} minutes."
        fix = "Another package manager may be stuck. End it, and apply again."
        raise StepFailed(message, fix, host_at_fault=True) from error
    return done.stdout.decode(errors="replace")


@contextmanager
def on_trial(files: Mapping[Path, str]) -> Iterator[None]:
    """Settings that turn out not to work are taken back: they would break every later update."""
    before = {path: path.read_text() if path.exists() else None for path in files}
    for path, text in files.items():
        write_text(path, text)
    try:
        yield
    except StepFailed:
        for path, earlier in before.items():
            if earlier is None:
                path.unlink()
            else:
                write_text(path, earlier)
        raise
