"""Lays out TVM_HOME in result/, with the libraries where TVM's Python looks. Takes the source."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

# Headers and configs are read at run time, by export_library and tvmc.
FOLDERS = ["python", "include", "configs", "3rdparty/dlpack/include", "3rdparty/dmlc-core/include"]
FOLDERS += [f"{ffi}/{part}include" for ffi in ("3rdparty/tvm-ffi", "ffi") for part in ("", "3rdparty/dlpack/")]
PLACES = {folder: folder for folder in FOLDERS}
PLACES.update({"3rdparty/tvm-tirx/python": "python", "3rdparty/tvm-tirx/include": "include"})
# What a person's own build left in the checkout must not be taken for this one.
LEFTOVERS = shutil.ignore_patterns("__pycache__", "libtvm*.so", "tvm*.dll")

source, tree, home = Path(sys.argv[1]), Path("tree"), Path("result/tvm")

shutil.rmtree("result")
for made in (home / "build/lib", Path("result/wheels")):
    made.mkdir(parents=True)
for folder, place in PLACES.items():
    if (source / folder).is_dir():
        shutil.copytree(
            source / folder, home / place, sys.platform != "win32", LEFTOVERS, shutil.copy, dirs_exist_ok=True
        )

for pattern in (f"{folder}*.{kind}" for folder in ("", "lib/") for kind in ("so", "dll", "pdb")):
    for library in filter(Path.exists, tree.glob(pattern)):
        os.link(library.resolve(), home / "build" / library.relative_to(tree))
for wheel in tree.glob("ffi-wheel/*.whl"):
    shutil.copy(wheel, "result/wheels")
