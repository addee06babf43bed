"""Packs a build's result for other hosts, and unpacks one that another host made."""

from __future__ import annotations

import hashlib
import re
import tarfile
from pathlib import Path
from typing import Any, Mapping

from ..archives import unpack
from ..failures import StepFailed
from ..site import Site
from ..state import take_lock
from .directory import BuildDirectory

# Any choice of CPU but the architecture's baseline.
TUNED = re.compile(rb"-m(?:arch|cpu)=(?!(?:x86-64|nocona|armv8-a)[\s\"])")


def archive_path(site: Site) -> Path:
    return site.root / "tmp" / f"{site.prefix.name}.tar.gz"


def pack_result(site: Site, build: Mapping[str, Any]) -> dict[str, Any]:
    directory, archive = BuildDirectory(build["directory"]), archive_path(site)
    with directory.lock.open() as lock:
        take_lock(lock, shared=True)
        status = directory.status()
        if (status["state"], status["identity"]) != ("succeeded", build["identity"]):
            raise StepFailed("Another run has since built something else in this tree.")
        with tarfile.open(archive, "w:gz", compresslevel=1) as tar:
            tar.add(directory.result, "result")
    return {"sha256": _digest(archive), "is_tuned": _is_tuned(directory.tree)}


def unpack_result(site: Site, build: Mapping[str, Any]) -> dict[str, Any]:
    unpack(site.download(build["made"]), site.prefix, confine_links=True)
    return {}


def _is_tuned(tree: Path) -> bool:
    """A patch or the source itself can add -march=native, which no variable shows."""
    databases = [path for depth in range(3) for path in tree.glob("*/" * depth + "compile_commands.json")]
    return not databases or any(TUNED.search(database.read_bytes()) for database in databases)


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()
