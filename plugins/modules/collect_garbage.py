from __future__ import annotations

DOCUMENTATION = """
module: collect_garbage
short_description: Delete what no kept generation uses
description:
  - Never touches a checkout, or an environment that a user made with conda.
options:
  root: {description: The hostforge root., type: str, required: true}
  host: {description: The host's own name., type: str, required: true}
  keep: {description: How many of the newest generations to keep., type: int, required: true}
  dry_run: {description: Only say what would go., type: bool, required: true}
"""

import os
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, ContextManager

from ..module_utils.files import locked, sync_directory, write_link
from ..module_utils.garbage import GONE, find_garbage, real_directory, size_of
from ..module_utils.generations import SWITCH_LOCK
from ..module_utils.module import run_module
from ..module_utils.state import RECEIPT
from ..module_utils.system import delete_tree

GC_LOCK = "hosts/.gc.lock"


def collect(root: str, host: str, keep: int, dry_run: bool) -> dict[str, Any]:
    def holding(lock: str) -> ContextManager[None]:
        return nullcontext() if dry_run or not Path(root, "hosts").is_dir() else locked(Path(root, lock))

    with holding(GC_LOCK):
        # A switch waits only for the renames, not for the deleting.
        with holding(SWITCH_LOCK):
            garbage, spared = find_garbage(Path(root), host, keep)
            doomed = garbage if dry_run else list(map(_set_aside, garbage))
        freed = sum(map(size_of, doomed))
        for path in [] if dry_run else doomed:
            sync_directory(path.parent)
            if (tree := _tree(path)).is_dir():
                delete_tree(tree)
            path.unlink(missing_ok=True)
    prefixes = [path.name for path in garbage if path.parent.name == "prefixes" and not path.name.startswith(GONE)]
    return {"changed": bool(garbage) and not dry_run, "freed": freed, "prefixes": prefixes, "spared": spared}


def _tree(path: Path) -> Path:
    """A build on a scratch disk is a link here."""
    real = real_directory(path)
    return real if path.parent.name == "builds" and real.name == path.name else path


def _set_aside(path: Path) -> Path:
    """So that what is half deleted is never used again, and the next `gc` knows it for garbage."""
    if path.parent.name == "prefixes" and path.is_dir():
        (path / RECEIPT).unlink(missing_ok=True)
    tree, gone = _tree(path), path.with_name(GONE + os.urandom(4).hex())
    # A full disk may have no room for a new name, and must still be freed.
    with suppress(OSError):
        if tree.parent.resolve() == path.parent.resolve():
            return path.rename(gone)
        write_link(gone, str(tree.with_name(gone.name)))
        tree.rename(tree.with_name(gone.name))
        path.unlink()
        return gone
    return path


if __name__ == "__main__":
    run_module(collect)
