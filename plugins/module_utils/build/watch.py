"""Follows one step of a build: reports its progress, and ends it if it outgrows its memory or hangs."""

from __future__ import annotations

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Callable

from ..state import WINDOWS
from ..system import read_part
from . import output, processes

TICK_SECONDS = 0.5
STALL_SECONDS = 3600.0


class Estimate:
    def __init__(self) -> None:
        self._since, self._from, self._latest = 0.0, 0.0, float("inf")

    def seconds_left(self, fraction: float) -> float | None:
        # MindSpore counts from 0 again for each library that it bundles.
        if fraction < self._latest:
            self._since, self._from = time.monotonic(), fraction
        self._latest, gained = fraction, fraction - self._from
        return (time.monotonic() - self._since) * (1 - fraction) / gained if gained > 0 else None


class Stall:
    """Neither output nor CPU time, as when a recipe's own download waits on a dead socket."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._seen: object = None
        self._changed_at = self._looked_at = time.monotonic()

    def has_lasted(self, log_size: int) -> bool:
        now = time.monotonic()
        if not WINDOWS and now - self._looked_at > STALL_SECONDS / 60:
            seen = (log_size, processes.cpu_times(self._directory, processes.own_session()))
            self._changed_at = self._changed_at if seen == self._seen else now
            self._seen, self._looked_at = seen, now
        return self._looked_at - self._changed_at > STALL_SECONDS


def watch(
    process: subprocess.Popen[bytes],
    directory: Path,
    log: IO[bytes],
    position: int,
    memory_cap: float | None,
    report: Callable[..., None],
) -> str | None:
    """Returns when the process has ended, with "memory" or "stalled" if it had to be ended."""
    estimate, stall, session = Estimate(), Stall(directory), processes.own_session()
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(TICK_SECONDS)
            return None
        end = log.tell()
        is_over_cap = memory_cap and sum(processes.members(directory, session).values()) > memory_cap
        if is_over_cap or stall.has_lasted(end):
            processes.end_all(directory, session)
            process.wait()
            return "memory" if is_over_cap else "stalled"
        fraction, position = output.fraction_done(read_log(log, position, end)), end
        if fraction is not None:
            report(fraction=fraction, seconds_left=estimate.seconds_left(fraction))


def read_log(log: IO[bytes], start: int, end: int) -> str:
    return read_part(log, start, end - start).decode(errors="replace")
