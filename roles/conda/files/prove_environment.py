"""Has conda confirm that an environment meets its specification, then activates it and runs its Python."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

import conda_session
import listed_packages
from conda.core.prefix_data import PrefixData
from conda.models.match_spec import MatchSpec

# Nobody chose their versions, so a wheel may replace them.
PIPS_PACKAGES = ("pip", "setuptools", "wheel", "packaging")

prefix, specs, requirements = sys.argv[1], json.loads(sys.argv[2]), json.loads(sys.argv[3])
records = list(PrefixData(prefix).iter_records())
unmet = [spec for spec in specs if not any(map(MatchSpec(spec).match, records))]
if unmet:
    raise SystemExit(f"error: the environment does not have {', '.join(unmet)}")

has_python = any(Path(prefix, name).exists() for name in ("bin/python", "python.exe"))
asked = "import sys, zlib; print(sys.prefix)" if has_python else "import os; print(os.environ['CONDA_PREFIX'])"
python = "python" if has_python else sys.executable
# Packages' activation scripts are written for bash.
printed = conda_session.run([["conda", "activate", str(Path(prefix))], [python, "-c", asked]], "bash")
if Path(printed).resolve() != Path(prefix).resolve():
    raise SystemExit(f"error: activating the environment gave {printed!r}")

for record in records:
    # A wheel that replaces a distribution deletes its metadata.
    own = [file for file in record.files if re.search(r"site-packages/[^/]+-info/(METADATA|PKG-INFO)$", file)]
    if record.name not in PIPS_PACKAGES and not all(Path(prefix, file).exists() for file in own):
        print(f"PROOF WARNING: conda's {record.name} {record.version} has been replaced by a wheel.")
if has_python:
    listed_packages.warn_of_failed_imports(prefix, requirements, specs, conda_session.get_activated_python(prefix))
print(f"PROVED: meets its specification with {len(records)} conda packages, and activates")
