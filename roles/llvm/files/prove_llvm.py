"""Asks llvm-config what TVM's build asks, links a small JIT with the answers, and runs it.

Before a build, the same program is the trial of its compiler: CXX names that, and further arguments are linked in.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

prefix, *link_extras = sys.argv[1:]
WINDOWS = sys.platform == "win32"
LLVM_CONFIG = f"{prefix}/Library/bin/llvm-config.exe" if WINDOWS else f"{prefix}/bin/llvm-config"
COMPILER = os.environ.get("CXX") or shutil.which("c++", path=f"{prefix}/compiler") or "c++"
# TVM's build, for which CXX marks a trial, does not ask for --ldflags.
USES_LDFLAGS = "CXX" not in os.environ and Path(f"{LLVM_CONFIG}.upstream").exists()


def llvm_config(*options: str) -> list[str]:
    done = subprocess.run([LLVM_CONFIG, *options], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise SystemExit(f"error: llvm-config {' '.join(options)} failed")
    return done.stdout.split()


def links(mode: list[str]) -> bool:
    if subprocess.run([LLVM_CONFIG, *mode, "--libfiles"], stdout=subprocess.DEVNULL).returncode:
        return False
    (library_directory,) = llvm_config("--libdir")
    if WINDOWS:
        # In a file, as a command line holds only 32767 characters.
        libraries = [*llvm_config(*mode, "--libfiles"), *llvm_config(*mode, "--system-libs")]
        Path("libraries.rsp").write_text(" ".join(libraries))
        cl = ["cl", "/nologo", "/MD", "/utf-8", *llvm_config("--cxxflags"), "jit.cpp", "/Fe:jit.exe", "@libraries.rsp"]
        return subprocess.run([*cl, "/link", f"/LIBPATH:{library_directory}"]).returncode == 0
    link = [COMPILER, "jit.o", "-o", "jit", *llvm_config(*mode, "--libfiles")]
    link += [f"-L{library_directory}", f"-Wl,-rpath,{library_directory}", *llvm_config(*mode, "--system-libs")]
    # As when libtvm.so is linked: a distribution's libLLVM.so may need a later glibc than the compiler's sysroot.
    link.append("-Wl,--allow-shlib-undefined")
    link += llvm_config("--ldflags") if USES_LDFLAGS else []
    return subprocess.run([*link, *link_extras]).returncode == 0


def check_jit() -> None:
    result = subprocess.run(["./jit", "6", "7"], stdout=subprocess.PIPE, text=True).stdout.strip()
    if result != "48":
        raise SystemExit(f"error: the generated code gave {result!r} for 6 * 7 + 6")


if not WINDOWS and subprocess.run([COMPILER, "-c", "jit.cpp", "-o", "jit.o", *llvm_config("--cxxflags")]).returncode:
    raise SystemExit("The program did not compile.")
for option in ("--prefix", "--cmakedir", "--targets-built"):
    llvm_config(option)
# Static and hidden, TVM's LLVM cannot clash with PyTorch's. Some distributions' is whole only as libLLVM.so.
mode = next(filter(links, [["--ignore-libllvm", "--link-static"], ["--link-shared"]]), None)
if mode is None:
    raise SystemExit("The program did not link.")
# A build that follows links in the same way.
Path("llvm-link-mode").write_text(" ".join(mode))

check_jit()

# conda-forge's LLVM links its shared library by default.
if USES_LDFLAGS and list(Path(prefix).glob("lib/libLLVM*.so")):
    flags = llvm_config("--ldflags", "--libs", "mcjit", "native", "--system-libs")
    if subprocess.run([COMPILER, "jit.o", "-o", "jit", *flags]).returncode:
        raise SystemExit("error: the program did not link with llvm-config's --ldflags and --libs")
    check_jit()

version = llvm_config("--version")[0].replace("git", "")
print(f"PROVED {version}: linked a JIT against the {mode[-1][len('--link-') :]} libraries and ran its code")
