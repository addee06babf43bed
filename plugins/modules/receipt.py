from __future__ import annotations

DOCUMENTATION = """
module: receipt
short_description: Seal a proved prefix with its receipt
description:
  - A prefix without a receipt is debris, so this comes last.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  receipt: {description: The inputs and packages from the plan., type: dict, required: true}
  witnesses: {description: Patterns for the files that the probe watches., type: list, elements: str, default: []}
"""

import os
from glob import glob
from pathlib import Path
from typing import Any

from ..module_utils import state
from ..module_utils.durability import mark_unsynced
from ..module_utils.failures import StepFailed
from ..module_utils.files import write_record
from ..module_utils.module import run_module
from ..module_utils.site import Site


def seal(site: Site, receipt: dict[str, Any], witnesses: list[str]) -> dict[str, Any]:
    proof = state.read_record(state.proof_path(str(site.root), site.host, site.prefix.name))
    if "summary" not in proof:
        raise StepFailed(f"{site.name} has not been proved.", "Run again without skipping any task.")
    outside = {path for path in witnesses if os.path.isabs(path)}
    watched = (path for pattern in set(witnesses) - outside for path in site.prefix.glob(pattern) if path.is_file())
    sizes = {os.path.relpath(path, site.prefix): path.stat().st_size for path in watched}
    sizes.update({path: Path(path).stat().st_size for pattern in outside for path in glob(pattern)})
    packages = sorted(state.package_names(str(site.prefix)))
    mark_unsynced(site.prefix, site.host)
    write_record(site.prefix / state.WITNESSES, {"sizes": sizes, "packages": packages}, twice=True)
    write_record(site.prefix / state.RECEIPT, {**receipt, "version": proof["version"]}, twice=True)
    return {}


if __name__ == "__main__":
    run_module(seal)
