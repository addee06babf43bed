"""Finds what no kept generation and no running process needs."""

from __future__ import annotations

import os
import re
import sys
import time
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any, Iterable

from . import state
from .generations import never_current, numbered

# Anything younger may belong to a run that is still going.
GRACE_SECONDS = 24 * 3600
# The beginning of the name that garbage gets before it is deleted.
GONE = ".gone."
PREFIX = r".+-[0-9a-f]{12}-[0-9a-f]{6}"
# A root may be a directory that people work in, and anyone might keep a file in folders with these names.
OWN_NAMES = {
    "downloads": r"[0-9a-f]{64}",
    "logs": rf"{PREFIX}\.log|.+-[0-9a-f]{{6}}@.+\.log",
    "tmp": rf"hostforge-\w{{8}}|batch-[0-9a-f]{{8}}|{PREFIX}\.tar\.\w+",
    "builds": r".+-[0-9a-f]{12}",
}


def find_garbage(root: Path, host: str, keep: int) -> tuple[list[Path], list[str]]:
    """The paths to delete, and why others were spared. Each comes before the one that shows it to be garbage."""
    in_use = _process_references(root)
    dropped = [path for path in _old_generations(root / "hosts" / host, keep) if f"{path}/" not in in_use]
    kept = _prefixes_of(_listed(root, "hosts/*/generations") - set(dropped))
    retired = _prefixes_of(dropped)

    prefixes, spared = [], []
    for prefix in sorted(path for path in _listed(root, "prefixes") if path.name not in kept):
        if f"{prefix}/" in in_use:
            spared.append(f"{prefix.name} is in use")
        elif state.inspect(str(root), host, prefix.name)["added"]:
            spared.append(f"{prefix.name} has packages added by hand")
        elif _may_hide_packages(prefix):
            spared.append(f"{prefix.name} may have packages added by hand, as its list of files is corrupt")
        elif prefix.name in retired or _is_old(prefix):
            prefixes.append(prefix)

    staying = _needs(_listed(root, "prefixes") - set(prefixes))
    released = _needs(prefixes)
    builds = (path for path in _own(root, "builds") if f"{real_directory(path)}/" not in in_use)
    idle_builds = [path for path in builds if state.build_status(str(path)).get("state") != "running"]
    others = [*_own(root, "downloads"), *_own(root, "logs"), *_own(root, "tmp"), *idle_builds]
    # Each host has its own log of a prefix.
    names = {path: re.sub(r"@[^@]+\.log$", ".log", path.name) for path in others}
    unneeded = [path for path, name in names.items() if name not in staying and (name in released or _is_old(path))]
    needed = _own(root, "downloads") - set(unneeded)
    partial = [path for folder in needed for path in folder.glob("*.part") if _is_old(path)]
    half_deleted = [*root.glob(f"hosts/*/generations/{GONE}*")]
    half_deleted += [
        path for name in ("prefixes", "builds", "downloads", "logs", "tmp") for path in root.glob(f"{name}/{GONE}*")
    ]
    return [*half_deleted, *partial, *unneeded, *prefixes, *dropped], spared


def size_of(path: Path) -> int:
    files = (os.path.join(parent, name) for parent, _, names in os.walk(path) for name in names)
    found = map(os.lstat, [str(path), *files])
    return sum(file.st_size if state.WINDOWS else file.st_blocks * 512 for file in found)


def real_directory(path: Path) -> Path:
    return Path(state.follow(str(path))).resolve()


def _listed(root: Path, directories: str) -> set[Path]:
    return {path for path in root.glob(f"{directories}/*") if not path.name.startswith(GONE)}


def _own(root: Path, folder: str) -> set[Path]:
    return {path for path in _listed(root, folder) if re.fullmatch(OWN_NAMES[folder], path.name)}


def _may_hide_packages(prefix: Path) -> bool:
    is_unlisted = (prefix / state.RECEIPT).exists() and not state.read_either(str(prefix / state.WITNESSES))
    return is_unlisted and bool(state.package_names(str(prefix)))


def _old_generations(home: Path, keep: int) -> list[Path]:
    """Only this host's: the processes of others that share the root cannot be seen from here."""
    generations = numbered(home)[len(never_current(home)) :]
    return [path for path in generations[keep:] if path.resolve() != real_directory(home / "current")]


def _prefixes_of(generations: Iterable[Path]) -> set[str]:
    # By their links, which hold even where a record is corrupt.
    return {os.path.basename(state.link_target(str(link))) for path in generations for link in path.iterdir()} - {""}


def _needs(prefixes: Iterable[Path]) -> set[str]:
    """The names of their logs, downloads and build directories."""
    names = set()
    for prefix in prefixes:
        receipt: dict[str, Any] = state.read_either(str(prefix / state.RECEIPT))
        names |= {f"{prefix.name}.log", receipt.get("build", "")}
        names |= {file["sha256"] for files in receipt.get("packages", {}).values() for file in files}
    return names


def _is_old(path: Path) -> bool:
    # A run that is going may have deleted it this moment.
    with suppress(FileNotFoundError):
        touched = [path, *path.glob("work/status.json")]
        return all(time.time() - entry.lstat().st_mtime > GRACE_SECONDS for entry in touched)
    return False


def _process_references(root: Path) -> str:
    """Every path that a process has mapped, has open or was started with, each followed by a slash."""
    if sys.platform == "win32":
        from .windows import loaded_files

        inside = (Path(file).relative_to(root) for file in set(loaded_files()) if root in Path(file).parents)
        return "".join(f"{root / folder}/" for file in inside for folder in file.parents)
    texts = []
    for process in glob("/proc/[0-9]*"):
        for name in ("maps", "environ", "cmdline"):
            with suppress(OSError):
                texts.append(os.fsdecode(Path(process, name).read_bytes()))
        for link in [f"{process}/cwd", *glob(f"{process}/fd/*")]:
            with suppress(OSError):
                texts.append(os.readlink(link) + "\n")
    text = "".join(texts).translate({ord(separator): "/" for separator in "\0\n: "})
    # The kernel shows real paths, and the root may be reached through a link.
    return text + text.replace(f"{root.resolve()}/", f"{root}/")
