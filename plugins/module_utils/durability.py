"""Keeps a power cut from passing off files that never reached the disk as a prefix, or as a build's objects.

A directory is marked while its files may be only in memory. A mark from an earlier boot is damage: see
`state.lost_power`. So a run need wait for the disk only before it gives up a generation that is safely there.
"""

from __future__ import annotations

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from . import state
from .failures import StepFailed
from .files import sync_directory
from .system import SYSTEM_PATH, delete_tree

# Before coreutils 8.24, sync can only write out every file system.
FLUSH = """
case $(sync --help 2>&1) in *file-system*) sync='sync -f' ;; *) sync=sync ;; esac
for mark; do $sync "${mark%/*}" && rm -f "$mark"; done
"""
FLUSH_SECONDS = 3600


def mark_unsynced(directory: Path, host: str) -> None:
    if not state.WINDOWS:
        (records := directory / state.RECORDS).mkdir(exist_ok=True)
        (records / f"{state.unsynced_mark(host, state.boot_id())}{os.urandom(4).hex()}").touch()
        sync_directory(records)


def reopen_build(directory: Path, host: str) -> None:
    """Before anything is written there. Ninja would trust an empty object; ccache checks what it gives back."""
    if state.lost_power(str(directory), host):
        for name in ("toolchain", "source", "work"):
            if (directory / name).exists():
                delete_tree(directory / name)
        (directory / "work").mkdir()
        # Last, so that this is done again if it is interrupted.
        delete_tree(directory / state.RECORDS)
    mark_unsynced(directory, host)


def flush(root: Path, host: str, wait: bool) -> None:
    """Writes out every marked prefix and idle build, and takes their marks away."""
    if state.WINDOWS:
        return
    pattern = f"{state.RECORDS}/{state.unsynced_mark(host, state.boot_id())}*"
    builds = [mark for mark in root.glob(f"builds/*-*/{pattern}") if _is_idle(mark.parents[1])]
    if not (marks := [*root.glob(f"prefixes/*-*/{pattern}"), *builds]):
        return
    process = subprocess.Popen(
        ["sh", "-c", FLUSH, "flush", *marks],
        cwd="/",
        env={"PATH": SYSTEM_PATH},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    if wait:
        _await(process, marks, root)


def _await(process: subprocess.Popen[bytes], marks: list[Path], root: Path) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(FLUSH_SECONDS)
    if any(mark.exists() for mark in marks):
        fix = "Check that disk and its free space, and apply again."
        raise StepFailed(f"The new files in {root} could not be written out.", fix, host_at_fault=True)


def _is_idle(build: Path) -> bool:
    with (build / "start.lock").open() as lock:
        is_starting = not state.take_lock(lock, shared=True, wait=False)
    return not is_starting and state.build_status(str(build)).get("state") != "running"
