"""What Linux and Windows do differently, for every module. What the probe needs of that is in state.py."""

from __future__ import annotations

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path
from typing import IO, Any, Mapping, Sequence

from .state import WINDOWS, patiently

# The host's own programs, and nothing that a user has added.
if sys.platform == "win32":
    from . import windows

    SYSTEM_PATH = windows.SYSTEM_PATH
else:
    SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"


def clean_environment(home: Path) -> dict[str, str]:
    if sys.platform == "win32":
        return windows.clean_environment(home)
    # No HOME keeps /etc/pip.conf out.
    own = {"HOME": str(home), "TMPDIR": str(home), "PIP_CONFIG_FILE": os.devnull}
    return {"PATH": SYSTEM_PATH, "LC_ALL": "C.UTF-8", **own}


def located(command: Sequence[str], environment: Mapping[str, str]) -> list[str]:
    """Windows looks for a program on the caller's PATH, not on the one that the program is given."""
    if not WINDOWS:
        return list(command)
    return [os.path.normpath(shutil.which(command[0], path=environment["PATH"]) or command[0]), *command[1:]]


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        os.killpg(process.pid, signal.SIGKILL)


def read_part(file: IO[bytes], start: int, size: int) -> bytes:
    """Leaves the file's position, which a running program shares, where it is."""
    if sys.platform == "win32":
        with open(file.name, "rb") as again:
            again.seek(start)
            return again.read(size)
    return os.pread(file.fileno(), size, start)


def hand_to_owner(file: IO[bytes], directory: Path) -> None:
    if sys.platform != "win32" and os.getuid() == 0:
        owner = directory.stat()
        os.fchown(file.fileno(), owner.st_uid, owner.st_gid)


def make_link(path: Path, target: str) -> None:
    """Windows keeps symbolic links for the privileged, so there it is a file that names its target."""
    if WINDOWS:
        path.write_text(f"{target}\n", encoding="utf-8")
    else:
        path.symlink_to(target)


def offer(file: Path, path: Path) -> None:
    """Lets another program open `file` at `path`, on the same disk, with no copy."""
    (os.link if WINDOWS else os.symlink)(file, path)


def delete_tree(path: Path) -> None:
    shutil.rmtree(path, onerror=_delete_stubborn if WINDOWS else None)


def _delete_stubborn(delete: Any, path: str, _: Any) -> None:
    """Windows deletes no read-only file, and git makes those."""
    os.chmod(path, stat.S_IWRITE)
    patiently(delete, path)
