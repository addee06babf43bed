from __future__ import annotations

DOCUMENTATION = """
module: vendor_installer
short_description: Run a vendor's installer or uninstaller, and check its work
description:
  - Its input is closed, and it is stopped if it keeps asking. Its exit status alone is never trusted.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  installer: {description: Its path on the host., type: str, required: true}
  arguments: {description: Its arguments., type: list, elements: str, default: []}
  environment: {description: Variables for it., type: dict, default: {}}
  path: {description: Directories to put first on PATH., type: list, elements: str, default: []}
  succeeds_with: {description: Exit statuses., type: list, elements: int, default: [0]}
  expects: {description: "A C(file) that must then be there, and perhaps a C(line) in it.", type: dict, default: {}}
  removes: {description: "A file that must be gone afterwards. If it is gone already, nothing runs.", type: str}
  vendor_log: {description: "Its own log, which is read when it fails.", type: str}
"""

import os
from pathlib import Path
from typing import Any

from ..module_utils.failures import StepFailed
from ..module_utils.files import locked
from ..module_utils.module import run_module
from ..module_utils.site import SYSTEM_PATH, Site
from ..module_utils.state import WINDOWS, placing_lock

QUESTION = r"(?i)\by(es)?/no?\b|accept/decline"
FIX = "Correct what the lines name, and apply again."


def run_installer(
    site: Site,
    installer: str,
    arguments: list[str],
    environment: dict[str, str],
    path: list[str],
    succeeds_with: list[int],
    expects: dict[str, str],
    removes: str | None,
    vendor_log: str | None,
) -> dict[str, Any]:
    if removes and not os.path.exists(removes):
        return {"changed": False}
    # The real HOME, since these installers keep their registry and logs there.
    variables = {"HOME": os.path.expanduser("~"), "PATH": ":".join([*path, SYSTEM_PATH]), **environment}
    if WINDOWS:
        # The real TEMP too: their logs go there, and their helpers may outlive them.
        variables = {**os.environ, "PATH": ";".join([*path, SYSTEM_PATH]), **environment}
    log = Path(vendor_log or os.devnull).expanduser()
    logged_before, name = len(_content(log)), os.path.basename(installer)
    with locked(Path(placing_lock(str(site.root), site.host))), site.scratch() as scratch:
        # Some drop privileges for a part of their work.
        scratch.chmod(0o755)
        try:
            command = [*([] if WINDOWS else ["bash"]), installer, *arguments]
            output = site.run(command, scratch, variables, FIX, name, succeeds_with, QUESTION)
        except StepFailed as failure:
            failure.lines += StepFailed("", "", _content(log)[logged_before:]).lines[:4]
            raise
    if not _holds(expects) or (removes and os.path.exists(removes)):
        found = (
            f"{removes} is still there" if removes else f"{expects['file']} lacks {expects.get('line', 'its files')}"
        )
        raise StepFailed(f"{name} reported success, but {found}.", FIX, output + _content(log)[logged_before:])
    return {}


def _content(path: Path) -> str:
    return path.read_text(errors="replace") if path.is_file() and os.access(path, os.R_OK) else ""


def _holds(expects: dict[str, str]) -> bool:
    if "line" in expects:
        return expects["line"].lower() in _content(Path(expects["file"])).lower().splitlines()
    return not expects or os.path.exists(expects["file"])


if __name__ == "__main__":
    run_module(run_installer)
