"""Which components a host installs and proves side by side.

Their roles' tasks are put in a queue, which the host runs after the last of them.
"""

import secrets
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from hostforge.planner.components import COMPONENTS
from hostforge.planner.plan import Step
from hostforge.probe import Host

# What one step may take: linking against LLVM, or loading MindSpore.
BYTES_PER_STEP = 2 << 30


def queues(steps: Sequence[Step], host: Host) -> dict[str, dict[str, Any]]:
    """By component, its queue. A build or a change in place begins only when all before it are proved."""
    found: dict[str, dict[str, Any]] = {}
    for is_queued, group in groupby(steps, _can_be_queued):
        names = [step.name for step in group]
        if is_queued and len(names) > 1 and not host.is_windows:
            width = max(1, min(2 * host.cores, host.memory // BYTES_PER_STEP))
            queue = {"id": secrets.token_hex(8), "last": names[-1], "width": width}
            found |= dict.fromkeys(names, queue)
    return found


def _can_be_queued(step: Step) -> bool:
    methods = COMPONENTS[step.role].queued_methods
    return step.receipt["method"] in methods if step.installs else bool(methods)
