"""Installs a build's compilers and tools."""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from typing import Any, Mapping

from ..failures import StepFailed
from ..files import write_text
from ..installers import create_environment, install_wheels
from ..site import Site
from .directory import BuildDirectory


def install(site: Site, directory: BuildDirectory, build: Mapping[str, Any]) -> None:
    """The directory is named after these packages, so a complete toolchain is never out of date."""
    if not directory.toolchain_mark.exists():
        if not build["toolchain_conda"]:
            raise StepFailed(f"{directory.toolchain} was deleted during this run.", "Run the command again.")
        shutil.rmtree(directory.toolchain, ignore_errors=True)
        create_environment(site, build["toolchain_conda"], directory.toolchain)
        if build["toolchain_wheels"]:
            install_wheels(site, list(map(site.download, build["toolchain_wheels"])), directory.toolchain)
        directory.toolchain_mark.touch()
    keep_off_libraries(directory.toolchain)


def keep_off_libraries(toolchain: Path) -> None:
    """conda-forge's GCC puts its own lib/ on the RPATH of all that it links.

    A program that runs during the build needs that. A library would load from there on the builder alone,
    and so pass its proof on files that its prefix lacks.
    """
    always = re.compile(f"(?<!!shared:)-rpath {re.escape(str(toolchain))}/lib")
    for specs in toolchain.glob("lib/gcc/*/*/*specs"):
        text, count = always.subn(r"%{!shared:\g<0>}", specs.read_text(encoding="utf-8"))
        if count:
            write_text(specs, text)
