"""Packs a source tree, from git or from a directory on the controller, into one cached archive."""

import hashlib
import io
import os
import re
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from hostforge.planner.model import Artifact, Settings
from hostforge.supply.store import file_digest, remembered
from hostforge.text import without_secrets

# What an earlier build left at the top of a working tree.
BUILD_PRODUCTS = ("build", "output")
GIT_SETTINGS = ("config", "config.worktree")
GIT_SECRETS = re.compile(r"(?im)^[ \t]*(extraheader|helper|proxy|\w*(token|pass)\w*)[ \t]*=.*\n?")
GIT_DIARIES = re.compile(r"/\.git/(.+/)?(FETCH_HEAD|logs/(HEAD|refs/.*))$")


def directory_digest(settings: Settings, top: Path) -> str:
    """Of its files' names, modes and content. Its .git travels with it, but decides nothing."""
    files = [path for path in _walk(top) if ".git" not in path.relative_to(top).parts]
    listing = [(str(path), (status := path.lstat()).st_size, status.st_ctime_ns) for path in files]

    def digest() -> str:
        total = hashlib.sha256()
        for path in files:
            content = os.readlink(path) if path.is_symlink() else file_digest(path) if path.is_file() else ""
            total.update(os.fsencode(f"{path.relative_to(top)}\0{path.lstat().st_mode & 0o100}\0{content}\0"))
        return total.hexdigest()

    return str(remembered(settings, {"directory": hashlib.sha256(repr(listing).encode()).hexdigest()}, digest))


def pack(artifact: Artifact, provide: Callable[[Path], Path], destination: Path) -> str:
    """`provide` is given a free path, and returns where the tree is. Returns the archive's digest."""
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        top = provide(Path(scratch, "source"))
        with tarfile.open(destination, "w:gz", compresslevel=1) as archive:
            for member in _walk(top, skipped=BUILD_PRODUCTS if artifact["kind"] == "directory" else ()):
                _add(archive, member, PurePosixPath("source", member.relative_to(top)))
    return file_digest(destination)


def _add(archive: tarfile.TarFile, path: Path, name: PurePosixPath) -> None:
    """A .git remembers where it was fetched from, with any password, and every user of a host can read it."""
    in_git = ".git" in name.parts[:-1]
    if in_git and path.name in GIT_SETTINGS and path.is_file() and not path.is_symlink():
        content = os.fsencode(without_secrets(GIT_SECRETS.sub("", os.fsdecode(path.read_bytes()))))
        member = archive.gettarinfo(path, str(name))
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    elif not (in_git and GIT_DIARIES.search(name.as_posix())):
        archive.add(path, str(name), recursive=False)


def _walk(top: Path, skipped: tuple[str, ...] = BUILD_PRODUCTS) -> Iterator[Path]:
    for path in sorted(top.iterdir()):
        if path.name not in (*skipped, "__pycache__"):
            yield path
            if path.is_dir() and not path.is_symlink():
                yield from _walk(path, skipped=())
