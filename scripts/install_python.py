"""Installs conda-forge's Python VERSION into PREFIX. Runs on Python 3.10 or later, with py-rattler."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def install_python(version: str, prefix: Path, cache_directory: Path) -> None:
    records = await rattler.solve(
        [os.environ.get("HOSTFORGE_CONDA_CHANNEL") or "conda-forge"],
        [f"python {version}.*", f"python_abi {version}.* *_cp{version.replace('.', '')}", "pip"],
        gateway=rattler.Gateway(cache_dir=cache_directory),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache_directory, show_progress=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        asyncio.run(install_python(sys.argv[1], Path(sys.argv[2]).absolute(), Path(cache)))
