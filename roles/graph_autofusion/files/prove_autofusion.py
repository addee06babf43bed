"""Has the installed SuperKernel package parse options, and refuse a wrong one."""

from __future__ import annotations

import json
import os
import subprocess
import sys

import listed_packages
from cann_home import HOME, NATIVE, environment, field

SESSION = """
import ctypes, os, sys
import superkernel
from superkernel.super_kernel_option_parse import parse_super_kernel_options as parse

home, library = sys.argv[1:]
if not os.path.realpath(superkernel.__file__).startswith(home):
    raise SystemExit(f"error: superkernel comes from {superkernel.__file__}, not from {home}")
if parse("func-align=512:split-mode=2") != {"func-align": 512, "split-mode": 2}:
    raise SystemExit("error: superkernel parsed its options wrongly")
if os.path.exists(library):
    ctypes.CDLL(library)
try:
    parse("func-align=3")
except Exception:
    sys.exit()
raise SystemExit("error: superkernel accepted an alignment that is no power of two")
"""

in_toolkit = sys.argv[1] == "pylocal"
home = os.path.realpath(HOME if in_toolkit else sys.prefix)
command = [sys.executable, "-c", SESSION, home, str(NATIVE / "lib64/libascendsk.so")]
if subprocess.run(command, env=environment(npu="")).returncode:
    raise SystemExit(1)
listed_packages.warn_of_failed_imports(sys.prefix, json.loads(sys.argv[2]))
version = field(HOME / "share/info/graph_autofusion/version.info", "Version")
print(f"PROVED {version}: loaded SuperKernel from the {'toolkit' if in_toolkit else 'environment'}, and ran its parser")
