"""The Python distributions that conda packages install, read from the packages themselves.

Names cannot be derived: `pytorch` installs `torch`, and a channel's index does not say so.
"""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version
from rattler.package_streaming import extract

from hostforge.planner.model import Artifact, Settings
from hostforge.supply import conda
from hostforge.supply.fetcher import PARALLEL_DOWNLOADS, Fetcher
from hostforge.supply.store import remembered

SITE_DIRECTORIES = ("site-packages", "lib/python*/site-packages", "Lib/site-packages")
# `version`, conda's `package`, the `extras` and their `requires`, and whether the user's packages need it: `is_fixed`.
Distribution = dict[str, Any]


def find_distributions(
    packages: Sequence[Artifact], user_specs: Sequence[str], platform: str, settings: Settings
) -> dict[str, Distribution]:
    """By project name. Only the packages that depend on Python are downloaded."""
    dependencies = conda.get_dependencies(packages, platform, settings)
    names = list(map(conda.get_package_name, packages))
    needed = _find_closure(list(map(conda.get_spec_name, user_specs)), dependencies)
    candidates = [
        package
        for name, package in zip(names, packages, strict=True)
        if {"python", "python_abi"} & {*dependencies.get(name, ["python"])}
    ]
    fetcher = Fetcher(settings, [])

    def read_package(package: Artifact) -> dict[str, Distribution]:
        key = {"distributions in": package["sha256"]}
        found = remembered(settings, key, lambda: _read_distributions(fetcher.fetch(package)))
        name = conda.get_package_name(package)
        origin = {"package": name, "is_fixed": name in needed or name not in dependencies}
        return {project: distribution | origin for project, distribution in found.items()}

    with ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        return {project: each for found in pool.map(read_package, candidates) for project, each in found.items()}


def _find_closure(roots: Sequence[str], dependencies: Mapping[str, Sequence[str]]) -> set[str]:
    """Without what only pip needs: wheels often cap setuptools, which nobody chose."""
    closure, pending = set(), list(roots)
    while pending:
        if (name := pending.pop()) not in closure:
            closure.add(name)
            pending += [] if name == "pip" else dependencies.get(name, [])
    return closure


def _read_distributions(archive: Path) -> dict[str, Distribution]:
    # Beside the archive, as /tmp may be small.
    with tempfile.TemporaryDirectory(dir=archive.parent) as directory:
        if archive.suffix == ".conda":
            extract(archive, Path(directory))
        else:
            shutil.unpack_archive(archive, directory, "bztar", filter="tar")
        sites = [str(site) for pattern in SITE_DIRECTORIES for site in Path(directory).glob(pattern)]
        found = {}
        for distribution in metadata.distributions(path=sites):
            try:
                name, version = distribution.metadata["Name"], Version(distribution.version)
            except InvalidVersion, KeyError, FileNotFoundError:
                continue
            found[str(canonicalize_name(name))] = {
                "version": str(version),
                "extras": distribution.metadata.get_all("Provides-Extra", []),
                # conda has installed the others.
                "requires": [line for line in distribution.requires or [] if "extra" in line.partition(";")[2]],
            }
        return found
