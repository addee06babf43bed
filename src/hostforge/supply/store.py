"""The cache, shared safely between Ansible's workers, and between controllers."""

import fcntl
import hashlib
import json
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from hostforge import directories
from hostforge.errors import SupplyError
from hostforge.planner.model import Artifact, Settings

RECORD_FORMAT = 1
SILENT_SECONDS = 120


@dataclass(frozen=True)
class Entry:
    """A cached file, and the digest that it had when it was stored."""

    path: Path
    digest: str

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.name}"


def cache_root(settings: Settings) -> Path:
    return Path(settings["hostforge_cache_directory"] or directories.cache())


def download_path(settings: Settings, sha256: str, filename: str) -> Path:
    return cache_root(settings) / "downloads" / sha256 / filename


def entry_name(artifact: Artifact) -> str:
    """Its path below `downloads`, in the cache, in a bundle and on a host."""
    return f"{artifact['sha256']}/{artifact.get('program', artifact['filename'])}"


def stated_digest(artifact: Artifact) -> str | None:
    """An unpacked program or a packed source tree has another digest than the one that names it."""
    return None if "program" in artifact or artifact.get("kind") in ("git", "directory") else artifact["sha256"]


def package_of(program: Artifact) -> Artifact:
    return {key: value for key, value in program.items() if key != "program"}


def provide(path: Path, sha256: str | None, write: Callable[[Path], str], verify: bool) -> Entry:
    """Unless the cache has it, `write` makes the file at the path that it is given, and returns its digest."""
    noted = path.with_name(f"{path.name}.sha256")
    with locked(path):
        digest = sha256 or (noted.read_text(errors="replace") if noted.exists() else "")
        if len(digest) == 64 and digest.isalnum() and path.exists() and (not verify or file_digest(path) == digest):
            return Entry(path, digest)
        path.unlink(missing_ok=True)
        partial = path.with_name(f"{path.name}.part")
        digest = write(partial)
        if not sha256:
            noted.write_text(digest)
        return Entry(partial.replace(path), digest)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Whoever comes first does the work for `path`; the others wait and find it done.

    The work may take hours, so its holder keeps touching the lock, and only one that has stopped is given up on.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "a") as lock:
        _take(lock)
        done = threading.Event()

        def show_life() -> None:
            while not done.wait(SILENT_SECONDS / 10):
                with suppress(OSError):
                    os.utime(lock.name)

        (heart := threading.Thread(target=show_life, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            heart.join()


def _take(lock: IO[str]) -> None:
    seen, since = 0, time.monotonic()
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if seen != (seen := os.fstat(lock.fileno()).st_mtime_ns):
            since = time.monotonic()
        elif time.monotonic() - since > SILENT_SECONDS:
            message = f"Another run holds {lock.name}, and has shown no life for {SILENT_SECONDS} seconds."
            raise SupplyError(message, "Resume that run, or end it. Ctrl-Z may have stopped it.")
        time.sleep(0.02)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a free path, which takes the place of `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


def recalled(settings: Settings, question: Any, run: str | None = None) -> Any:
    """The answer that was given before, if `run` is named then in that run, or None."""
    path = _record_path(settings, question)
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > RECORD_FORMAT:
            raise SupplyError(f"{path} was written by a later hostforge.", "Upgrade this one, or use another cache.")
        return record["answer"] if run in (None, record["run"]) else None
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return None


def remembered(settings: Settings, question: Any, answer: Callable[[], Any], again_in: str | None = None) -> Any:
    """Answers each question once, so that a host added later gets what its peers have.

    `again_in` names a run in which it is asked afresh, once for all of that run's hosts.
    """
    if (found := recalled(settings, question, again_in)) is not None:
        return found
    with locked(path := _record_path(settings, question)):
        if (found := recalled(settings, question, again_in)) is None:
            found = answer()
            record = {"format": RECORD_FORMAT, "answer": found, "run": again_in}
            write_atomically(path, json.dumps(record).encode())
        return found


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy_hashing(source: IO[bytes], destination: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := source.read(1 << 20):
        digest.update(chunk)
        destination.write(chunk)
    return digest.hexdigest()


def _record_path(settings: Settings, question: Any) -> Path:
    key = hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()
    return cache_root(settings) / "resolutions" / f"{key}.json"
