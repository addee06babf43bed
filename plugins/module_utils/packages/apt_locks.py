"""Waits for another apt or dpkg. apt's own DPkg::Lock::Timeout covers neither its lists nor its archives."""

from __future__ import annotations

import re
import time
from typing import Callable

from ..failures import StepFailed

PATIENCE_SECONDS = 300
PAUSE_SECONDS = 2
# As apt and dpkg put it. Both take their locks before they change anything.
REFUSAL = re.compile(r"Could not get lock|(is|was) locked by another process")


def when_free(run: Callable[[], str]) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return run()
        except StepFailed as failure:
            if not is_refusal(failure):
                raise
            if time.monotonic() > deadline:
                message = f"Another program has held apt's lock for {PATIENCE_SECONDS // 60} minutes."
                fix = "Let it finish, and apply again."
                raise StepFailed(message, fix, "\n".join(failure.lines), host_at_fault=True) from failure
        time.sleep(PAUSE_SECONDS)


def is_refusal(failure: StepFailed) -> bool:
    return any(map(REFUSAL.search, failure.lines))
