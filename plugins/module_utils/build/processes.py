"""Finds and ends the processes of a build."""

from __future__ import annotations

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from .. import windows

# In the environment of every step, so that even a process that left the session is found.
MARK = "HOSTFORGE_RUNNING_BUILD"
SECONDS_TO_CLEAN_UP = 5


def own_session() -> int:
    """On Windows, the supervisor: its job holds the build's processes."""
    return os.getpid() if sys.platform == "win32" else os.getsid(0)


def members(directory: Path, session: int) -> dict[int, int]:
    """The resident bytes of each process of the build, but for the caller."""
    if sys.platform == "win32":
        return windows.job_members()
    return {pid: int(fields[21]) * os.sysconf("SC_PAGE_SIZE") for pid, fields in _stats(directory, session).items()}


def cpu_times(directory: Path, session: int) -> dict[int, list[bytes]]:
    """Changes when any process of the build starts, ends or uses the CPU. Linux only."""
    return {pid: fields[11:15] for pid, fields in _stats(directory, session).items()}


def _stats(directory: Path, session: int) -> dict[int, list[bytes]]:
    """The fields of /proc/PID/stat, from the state on."""
    mark, found = f"{MARK}={directory}".encode(), {}
    for pid in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        with suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
            if fields[0] == b"Z" or pid == os.getpid():
                continue
            if int(fields[3]) == session or mark in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                found[pid] = fields
    return found


def end_all(directory: Path, session: int) -> None:
    """Asks first, so that make and ninja can delete half-written files."""
    if sys.platform == "win32":
        for pid in members(directory, session) if session == os.getpid() else [session]:
            windows.kill(pid)
        # A process has gone, and its lock with it, only a moment later.
        time.sleep(0 if session == os.getpid() else 1)
        return
    deadline = time.monotonic() + SECONDS_TO_CLEAN_UP
    asked: set[int] = set()
    while time.monotonic() < deadline + SECONDS_TO_CLEAN_UP:
        remaining = members(directory, session)
        if not remaining:
            return
        insist = time.monotonic() > deadline
        for pid in remaining:
            if insist or pid not in asked:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL if insist else signal.SIGTERM)
        asked.update(remaining)
        time.sleep(0.1)
