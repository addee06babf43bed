"""Builds the wheel of the tvm-ffi in this source. Any other may lack symbols that this TVM needs."""

from __future__ import annotations

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

# Made by builds, this one or a person's own, and read by none.
PRODUCTS = ("build", "target", "__pycache__", "_version.py")


def listing(top: Path) -> str:
    """Changes with any edit that Ninja would see, and with any to the Python files."""
    lines = []
    for parent, folders, files in os.walk(top, followlinks=True):
        folders[:] = [name for name in folders if name not in PRODUCTS and not name.startswith(".")]
        for path in filter(Path.exists, (Path(parent, name) for name in files if name not in PRODUCTS)):
            found = path.stat()
            lines.append(f"{path!a} {found.st_size} {found.st_mtime_ns}")
    return "\n".join(sorted(lines))


def version_of(top: Path) -> str:
    """Its build asks git, and an archive or a shallow clone has no tags."""
    header = top / "include/tvm/ffi/c_api.h"
    text = header.read_text(encoding="utf-8") if header.exists() else ""
    return ".".join(re.findall(r"^#define TVM_FFI_VERSION_(?:MAJOR|MINOR|PATCH) (\S+)", text, re.MULTILINE)) or "0.1.0"


def main(ffi: Path, tree: Path) -> None:
    wheels, site, sources = tree / "ffi-wheel", tree / "ffi-site", listing(ffi)
    built_from = wheels / "sources.txt"
    if built_from.exists() and built_from.read_text() == sources:
        print("tvm-ffi has not changed.")
        return
    for earlier in (wheels, site):
        shutil.rmtree(earlier, ignore_errors=True)

    os.environ["SETUPTOOLS_SCM_PRETEND_VERSION"] = version_of(ffi)
    os.chdir(ffi)
    # pip would start this backend twice.
    from scikit_build_core.build import build_wheel  # type: ignore[import-not-found]

    wheel = build_wheel(str(wheels), {"build-dir": f"{tree.as_posix()}/ffi"})
    # Unpacked for develop.sh.
    zipfile.ZipFile(wheels / wheel).extractall(site)
    built_from.write_text(sources)


main(Path(sys.argv[1]), Path.cwd() / "tree")
