"""Limits what a host can send over Ansible's connection, which by itself reads without end and prints what it gets."""

import re
import resource
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from hostforge.errors import HostforgeError
from hostforge.text import printable, size

MAX_REPLY_BYTES = 16_000_000
MAX_FILE_BYTES = 50_000_000_000
# Ansible holds a few copies of what it sends and of what it has read.
COPIES = 4
CPU_SECONDS_BETWEEN_LOOKS = 0.05
# sftp reads its commands, among them one for a local shell, from lines that have the path in them.
FETCHABLE = re.compile(r"([A-Za-z]:)?/[\w./+@-]+")
MAX_ERROR_LENGTH = 4000
FIX = "Check that its login scripts print little, and look at its state under hostforge_root."


@contextmanager
def guarded(connection: Any) -> Iterator[None]:
    usual = connection.exec_command, connection.fetch_file
    connection.exec_command, connection.fetch_file = partial(_execute, usual[0]), partial(_fetch, usual[1])
    try:
        yield
    finally:
        connection.exec_command, connection.fetch_file = usual


def largest_file(destination: Path) -> int:
    return min(MAX_FILE_BYTES, shutil.disk_usage(destination.parent).free // 2)


def _execute(execute: Callable[..., Any], cmd: str, in_data: bytes | None = None, sudoable: bool = True) -> Any:
    too_long = HostforgeError(f"The host's reply is over {size(MAX_REPLY_BYTES)}.", FIX)
    with _printable_errors(), _memory_limit(COPIES * (MAX_REPLY_BYTES + len(in_data or b"")), too_long):
        status, stdout, stderr = execute(cmd, in_data=in_data, sudoable=sudoable)
    if len(stdout) + len(stderr) > MAX_REPLY_BYTES:
        raise too_long
    return status, stdout, stderr


def _fetch(fetch: Callable[..., Any], in_path: str, out_path: str) -> Any:
    if not FETCHABLE.fullmatch(in_path):
        raise AnsibleError(f"The host names a file that cannot be fetched: {printable(in_path)[:200]!r}")
    most = largest_file(Path(out_path))
    too_large = AnsibleError(f"{in_path} is over {size(most)}, or takes too much memory without sftp.")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (min(limit for limit in (most, *usual) if limit >= 0), usual[1]))
    try:
        # Where sftp and scp fail, Ansible reads the whole file into memory.
        with _printable_errors(), _memory_limit(min(most, 100 * MAX_REPLY_BYTES), too_large):
            return fetch(in_path, out_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def _printable_errors() -> Iterator[None]:
    """Their messages quote the host."""
    try:
        yield
    except AnsibleError as error:
        kind = AnsibleConnectionFailure if isinstance(error, AnsibleConnectionFailure) else AnsibleError
        raise kind(printable(str(error))[:MAX_ERROR_LENGTH]) from None


@contextmanager
def _memory_limit(growth: int, error: Exception) -> Iterator[None]:
    """The timer counts CPU time, so it costs nothing while the host is silent."""
    most = _peak_memory() + growth

    def look(*_: object) -> None:
        if _peak_memory() > most:
            raise error

    usual = signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_BETWEEN_LOOKS, CPU_SECONDS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
