"""Compiles a program against CANN's runtime and runs it, on the NPU if one is named, and loads its compiler."""

from __future__ import annotations

import json
import subprocess
import sys

import listed_packages
from cann_home import NATIVE, environment, field

prefix, npu = sys.argv[1:3]
compile_it = [f"{prefix}/compiler/cc", "half_floats.c", "-o", "half_floats", f"-I{NATIVE}/include"]
link = [f"-L{NATIVE}/lib64", "-lascendcl", "-Wl,--allow-shlib-undefined"]

for command in ([*compile_it, *link], ["./half_floats", *filter(None, [npu])], [sys.executable, "-c", "import tbe"]):
    status = subprocess.run(command, env=environment(npu)).returncode
    if status:
        raise SystemExit(f"{command[0]} exited with status {status}")

listed_packages.warn_of_failed_imports(sys.prefix, json.loads(sys.argv[3]))
version = field(NATIVE / "ascend_toolkit_install.info", "version")
where = f"on NPU {npu}" if npu else "on the CPU only"
print(f"PROVED {version}: compiled a program against its runtime, ran it {where}, and loaded its operator compiler")
