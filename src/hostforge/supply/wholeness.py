"""Tells a download that was cut short where no digest can. Pinned as the first one seen, it would fail for good."""

import bz2
import gzip
import os
import re
import zipfile
import zlib
from pathlib import Path

# In makeself's header, which vendors' installers have: the sizes of the archives that follow it.
MAKESELF = re.compile(rb'^filesizes="([0-9 ]+)"$', re.MULTILINE)
ARCHIVE_SUFFIXES = (".gz", ".tgz", ".xz", ".bz2", ".tar", ".zip", ".whl", ".run", ".exe")


def is_whole(path: Path) -> bool:
    """True too for a kind of file that cannot tell."""
    with path.open("rb") as file:
        head = file.read(1 << 14)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1024, 0))
        tail = file.read()
    if head.startswith(b"\xfd7zXZ\0"):
        # Unpacking LLVM's would take minutes, and the footer comes last.
        return re.search(rb"\0[\0-\x0f]YZ(\0{4})*\Z", tail) is not None
    if head.startswith(b"PK\3\4"):
        return zipfile.is_zipfile(path)
    if head.startswith((b"\x1f\x8b", b"BZh")):
        return _decompresses(path, is_gzip=head[0] == 0x1F)
    if sizes := MAKESELF.search(head):
        return size > sum(map(int, sizes[1].split()))
    # Such as an error in JSON, under the name of an archive.
    return not (path.suffix in ARCHIVE_SUFFIXES and head.lstrip().startswith((b"<", b"{")))


def _decompresses(path: Path, is_gzip: bool) -> bool:
    try:
        with gzip.open(path) if is_gzip else bz2.open(path) as stream:
            while stream.read(1 << 20):
                pass
    except EOFError, zlib.error, OSError:
        return False
    return True
