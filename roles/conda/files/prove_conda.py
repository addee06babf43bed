"""Makes a one-package channel, has conda solve and install from it, and runs the installed program."""

from __future__ import annotations

import io
import json
import os
import sys
import tarfile
from pathlib import Path

import conda
import conda_session
from conda.base.context import context

RECORD = {
    "name": "product",
    "version": "1",
    "build": "0",
    "build_number": 0,
    "subdir": "noarch",
    "depends": [],
}
PROGRAM, TEXT = "bin/product", '#!/bin/sh\necho "$(($1 * $2))"\n'
if sys.platform == "win32":
    PROGRAM, TEXT = "Scripts/product.bat", "@set /a product=%1 * %2 >nul\r\n@echo %product%\r\n"
FILES = {"info/index.json": json.dumps(RECORD), "info/files": f"{PROGRAM}\n", PROGRAM: TEXT}
# No variable keeps /etc/conda out, and the default packages or allowed channels there are not this install's fault.
WITH_OWN_SETTINGS = """
import sys
import conda.base.constants
conda.base.constants.SEARCH_PATH = (sys.prefix + "/.condarc",)
from conda.cli.main import main
if __name__ == "__main__":
    sys.exit(main())
"""

channel = Path("channel/noarch")
channel.mkdir(parents=True)
with tarfile.open(channel / "product-1-0.tar.bz2", "w:bz2") as package:
    for name, content in FILES.items():
        member = tarfile.TarInfo(name)
        member.size, member.mode = len(content), 0o755
        package.addfile(member, io.BytesIO(content.encode()))
(channel / "repodata.json").write_text(json.dumps({"packages": {"product-1-0.tar.bz2": RECORD}}))

prefix = os.path.abspath("env")
Path("own_conda.py").write_text(WITH_OWN_SETTINGS)
create = [sys.executable, "own_conda.py", "create", "--yes", "--quiet", "--override-channels"]
create += ["--channel", channel.parent.absolute().as_uri()]
printed = conda_session.run(
    [[*create, "--prefix", prefix, "product"], ["conda", "activate", prefix], ["product", "6", "7"]]
)
if printed != "42":
    raise SystemExit(f"error: the program in conda's new environment printed {printed!r}, not 42")

context.__init__(search_path=[f"{sys.prefix}/.condarc"])
if list(context.channels) != ["conda-forge"]:
    raise SystemExit(f"error: conda's channels are {context.channels}, not conda-forge alone")
print(f"PROVED {conda.__version__}: created an environment, activated it and ran its program")
