"""Atomic writes that outlast a power cut, and locks, on a host."""

from __future__ import annotations

import json
import os
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Iterator, Mapping

from .failures import StepFailed
from .state import FORMAT, checksum, copy_path, patiently, take_lock
from .system import make_link

LOCK_SECONDS = 600


def write_text(path: Path, text: str) -> None:
    with _replacing(path) as partial, partial.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    sync_directory(path.parent)


def write_record(path: Path, record: Mapping[str, Any], twice: bool = False) -> None:
    """`twice` is for `state.read_either`."""
    as_read = json.loads(json.dumps({**record, "format": FORMAT}))
    text = json.dumps({**as_read, "checksum": checksum(as_read)}, indent=1, sort_keys=True) + "\n"
    for each in [Path(copy_path(str(path))), path] if twice else [path]:
        write_text(each, text)


def write_link(path: Path, target: str) -> None:
    with _replacing(path) as partial:
        make_link(partial, target)


def sync_directory(path: Path) -> None:
    """Windows, and some network file systems, have no such call."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not named by the process id, which a restarted host, or one that shares the root, has too.
    partial = path.with_name(f".{path.name}.{os.urandom(3).hex()}")
    try:
        yield partial
        patiently(partial.replace, path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    deadline = time.monotonic() + LOCK_SECONDS
    # A run with sudo, or another user's, may have made it.
    with path.open("r" if path.exists() and not os.access(path, os.W_OK) else "a") as lock:
        while not take_lock(lock, wait=False):
            if time.monotonic() > deadline:
                fix = "Let that run finish, or end its process on the host, and run the command again."
                raise StepFailed(f"Another run has held {path} for {LOCK_SECONDS // 60} minutes.", fix)
            time.sleep(0.05)
        yield
