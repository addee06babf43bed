"""Runs commands in a shell that knows `conda activate`."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from pathlib import Path


def run(commands: list[list[str]], shell: str = "sh") -> str:
    """Stops at the first that fails. Returns the last line that they printed, or nothing after a failure."""
    if sys.platform == "win32":
        lines = [f"@call {subprocess.list2cmdline(command)}\n@if errorlevel 1 exit 1\n" for command in commands]
        Path("session.bat").write_text("".join(lines))
        session = ["cmd", "/d", "/c", "session.bat"]
    else:
        hook = [".", f"{sys.prefix}/etc/profile.d/conda.sh"]
        session = [shell, "-ec", "\n".join(map(shlex.join, [hook, *commands]))]
    environment = {**os.environ, "CONDA_PKGS_DIRS": os.path.abspath("pkgs")}
    done = subprocess.run(session, env=environment, stdout=subprocess.PIPE, text=True)
    print(done.stdout)
    return "" if done.returncode else done.stdout.strip().rpartition("\n")[2]


def get_activated_python(prefix: str) -> list[str]:
    """The command that starts the Python of `prefix` in its activated environment."""
    if sys.platform == "win32":
        return ["cmd", "/d", "/c", "conda", "activate", str(Path(prefix)), "&&", "python"]
    hook = shlex.quote(f"{sys.prefix}/etc/profile.d/conda.sh")
    return ["bash", "-c", f'. {hook} && conda activate "$0" && exec python "$@"', prefix]
