from __future__ import annotations

DOCUMENTATION = """
module: discard
short_description: Delete this run's prefixes that got no receipt
description:
  - Their logs are kept.
options:
  root: {description: The hostforge root., type: str, required: true}
  prefixes: {description: The prefixes that this run set out to make., type: list, elements: str, default: []}
"""

from pathlib import Path
from typing import Any

from ..module_utils.durability import flush
from ..module_utils.module import run_module
from ..module_utils.state import RECEIPT, host_name
from ..module_utils.system import delete_tree


def discard(root: str, prefixes: list[str]) -> dict[str, Any]:
    paths = (Path(root, "prefixes", name) for name in prefixes)
    debris = [path for path in paths if path.exists() and not (path / RECEIPT).exists()]
    for path in debris:
        delete_tree(path)
    flush(Path(root), host_name(), wait=False)
    return {"changed": bool(debris)}


if __name__ == "__main__":
    run_module(discard)
