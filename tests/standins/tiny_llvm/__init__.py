"""An LLVM of 100 kB, and a conda channel with the tools that build and link it. A run with it takes seconds.

Each library ends in the digest of the rest, which the compiler checks: any damage fails the role's own proof.
The tools are run by /lab/python, which the host must have.
"""

import hashlib
import io
import json
import platform
import random
import tarfile
from pathlib import Path

from hostforge.probe import CONDA_SUBDIRS

HERE = Path(__file__).parent
SUBDIR = CONDA_SUBDIRS[platform.machine()]
# The probe watches the size of all but the last.
LIBRARIES = [*(f"LLVMPart{number}" for number in range(7)), "Remarks"]
EMPTY_PACKAGES = "binutils ccache git libxml2-devel make ncurses ninja patch pip zlib zstd".split()  # noqa: SIM905


def release(version):
    sealed = {name: code + hashlib.sha256(code).digest() for name, code in _sources(version).items()}
    files = {"bin/llvm-config": _llvm_config(version)} | {f"lib/lib{name}.a": code for name, code in sealed.items()}
    return _archive({f"llvm/{name}": content for name, content in files.items()}, "xz")


def source(version):
    files = {"CMakeLists.txt": b"project(LLVM)\n", "llvm-config": _llvm_config(version)}
    files |= {f"lib/{name}.cpp": code for name, code in _sources(version).items()}
    return _archive({f"llvm-project/llvm/{name}": content for name, content in files.items()}, "xz")


def write_channel(directory):
    compiler = {f"bin/{platform.machine()}-conda-linux-gnu-g++": (HERE / "g++").read_bytes()}
    packages = [
        (f"gxx_impl_{SUBDIR}", "7", compiler),
        ("cmake", "3.31", {"bin/cmake": (HERE / "cmake").read_bytes()}),
        ("python", "3.11.0", {}),
        *((name, str(major), {}) for name in ("gcc", "gxx") for major in range(7, 17)),
        *((name, "1", {}) for name in EMPTY_PACKAGES),
    ]
    for subdir in (SUBDIR, "noarch"):
        (directory / subdir).mkdir(parents=True)
        records = dict(_write_package(directory / subdir, *package) for package in packages if subdir == SUBDIR)
        index = {"info": {"subdir": subdir}, "packages": records, "packages.conda": {}}
        (directory / subdir / "repodata.json").write_text(json.dumps(index))


def _write_package(directory, name, version, files):
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": [], "subdir": SUBDIR}
    paths = [
        {"_path": path, "path_type": "hardlink", "sha256": _digest(content), "size_in_bytes": len(content)}
        for path, content in files.items()
    ]
    info = {"info/index.json": record, "info/paths.json": {"paths": paths, "paths_version": 1}}
    package = _archive(files | {path: json.dumps(content).encode() for path, content in info.items()}, "bz2")
    (path := directory / f"{name}-{version}-0.tar.bz2").write_bytes(package)
    return path.name, record | {"sha256": _digest(package), "size": len(package)}


def _digest(content):
    return hashlib.sha256(content).hexdigest()


def _sources(version):
    return {name: random.Random(f"{name} {version}").randbytes(12_000) for name in LIBRARIES}


def _llvm_config(version):
    text = (HERE / "llvm-config").read_text()
    return text.replace("@VERSION@", version).replace("@LIBRARIES@", " ".join(LIBRARIES)).encode()


def _archive(files, compression):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode, member.mtime = len(content), 0o755 if content[:2] == b"#!" else 0o644, 10**9
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()
