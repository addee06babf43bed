"""Imports each package that the user listed, in a process of its own, and prints a warning for each failure."""

from __future__ import annotations

import csv
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Iterable, Iterator, Sequence

TIMEOUT_SECONDS = 300
PARALLEL_IMPORTS = 2
# A module, an extension module or a package, at the top of site-packages or in one namespace package.
MODULE_PATH = re.compile(r"(?:([A-Za-z]\w*)/)??([A-Za-z]\w*)(?:\.py|(?:\.[\w-]+)?\.(?:so|pyd)|/__init__\.py)")
# Some wheels ship these by mistake.
STRAY_MODULES = {"test", "tests", "doc", "docs", "example", "examples", "benchmarks", "conftest", "setup"}


def warn_of_failed_imports(
    prefix: str, requirements: Sequence[str], conda_specs: Sequence[str] = (), python: Sequence[str] = (sys.executable,)
) -> None:
    """`python` is the command that starts the Python of `prefix`."""
    paths = {**dict(_list_conda_files(prefix, conda_specs)), **dict(_list_wheel_files(prefix, requirements))}
    modules = {package: found for package, files in paths.items() if (found := _find_modules(package, files))}
    with ThreadPoolExecutor(PARALLEL_IMPORTS) as pool:
        errors = list(pool.map(lambda names: _try_import(python, names), modules.values()))
    for package, error in zip(modules, errors):
        if error:
            print(f"PROOF WARNING: {package} is installed, but `import {', '.join(modules[package])}` fails: {error}")


def _get_name(spec: str) -> str:
    return re.split(r"[^\w.+-]", spec, maxsplit=1)[0]


def _normalize_name(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def _list_wheel_files(prefix: str, requirements: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    sites = [
        str(site) for pattern in ("lib/python3.*", "Lib") for site in Path(prefix).glob(f"{pattern}/site-packages")
    ]
    for name in map(_get_name, requirements):
        # A requirement's marker may have left it out.
        for distribution in metadata.distributions(name=name, path=sites):
            yield name, [row[0] for row in csv.reader((distribution.read_text("RECORD") or "").splitlines()) if row]


def _list_conda_files(prefix: str, specs: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    names = {_get_name(spec).lower() for spec in specs}
    for path in Path(prefix).glob("conda-meta/*.json"):
        if (name := path.name.rsplit("-", 2)[0]) in names:
            files = json.loads(path.read_bytes()).get("files", [])
            yield name, [file.partition("site-packages/")[2] for file in files]


def _find_modules(package: str, files: Iterable[str]) -> list[str]:
    """The module that is named like `package`, else all of its outermost ones."""
    found = {match.groups() for match in map(MODULE_PATH.fullmatch, files) if match}
    outermost = {name for namespace, name in found if not namespace} - STRAY_MODULES
    modules = outermost or {
        f"{namespace}.{name}" for namespace, name in found if namespace not in {None, *STRAY_MODULES}
    }
    return sorted({name for name in modules if _normalize_name(name) == _normalize_name(package)} or modules)


def _try_import(python: Sequence[str], modules: Sequence[str]) -> str:
    """The error, if any."""
    try:
        done = subprocess.run(
            [*python, "-c", f"import {', '.join(modules)}"],
            capture_output=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"it did not finish in {TIMEOUT_SECONDS} seconds"
    lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
    errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]
    return (errors or lines)[-1][:300] if done.returncode else ""
