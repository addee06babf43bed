"""One instance's place on a host, and running programs there with a log and a clean environment."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Iterator, Mapping, Sequence

from . import system
from .failures import StepFailed

SYSTEM_PATH = system.SYSTEM_PATH
TIMEOUT_SECONDS = 3600
MAX_OUTPUT_BYTES = 50_000_000
FULL_BELOW_BYTES = 1 << 20


class Site:
    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields
        self.root = Path(fields["root"])
        self.host: str = fields["host"]
        self.name: str = fields["name"]
        self.prefix = self.root / "prefixes" / str(fields["prefix"])
        # A program's output is read back from here, so hosts that share a root must not share a log.
        self.log = self.root / "logs" / f"{fields['prefix']}@{self.host}.log"

    def download(self, artifact: Mapping[str, str]) -> Path:
        return self.root / "downloads" / artifact["sha256"] / artifact["filename"]

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Under the root, as /tmp may be small or noexec, and so that files can be hard-linked."""
        directory = tempfile.TemporaryDirectory(prefix="hostforge-", dir=self.root / "tmp")
        try:
            yield Path(directory.name)
        finally:
            # On Windows and on NFS, a lingering helper keeps its open files in place. `gc` takes what is left.
            with suppress(OSError, RecursionError):
                directory.cleanup()

    def run(
        self,
        command: Sequence[object],
        home: Path,
        variables: Mapping[str, str] | None = None,
        fix: str = "",
        title: str = "",
        succeeds_with: Sequence[int] = (0,),
        question: str = "",
    ) -> str:
        """The user's own conda, pip and compiler settings stay out: `home` is the program's HOME too.

        A program that keeps printing the pattern `question` is stopped.
        """
        argv = list(map(str, command))
        environment = {**system.clean_environment(home), **(variables or {})}
        with self.log.open("a+b", buffering=0) as log:
            system.hand_to_owner(log, self.log.parent)
            log.write(f"\n$ {title or shlex.join(argv)}\n".encode())
            start = log.tell()
            process = subprocess.Popen(
                system.located(argv, environment),
                cwd=home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            ending = _wait(process, log, start, question)
            log.seek(start)
            output = log.read(MAX_OUTPUT_BYTES).decode(errors="replace").replace(os.linesep, "\n")
        if ending or process.returncode not in succeeds_with:
            # Then the program's own complaint could not reach the log.
            if shutil.disk_usage(self.root).free < FULL_BELOW_BYTES:
                output += "\nNo space left on device"
            raise StepFailed(f"{title or Path(argv[0]).name} {ending or _ending(process.returncode)}.", fix, output)
        return output


def _wait(process: subprocess.Popen[bytes], log: IO[bytes], start: int, question: str) -> str:
    """Why it had to be killed, if it did."""
    deadline, ending = time.monotonic() + TIMEOUT_SECONDS, ""
    while not ending:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5 if question else TIMEOUT_SECONDS)
            return ""
        tail = system.read_part(log, max(start, log.tell() - 4096), 4096).decode(errors="replace")
        if question and len(re.findall(question, tail)) > 3:
            ending = "keeps asking a question, so it was stopped"
        elif time.monotonic() > deadline:
            ending = f"did not finish in {TIMEOUT_SECONDS // 60} minutes"
    system.kill_with_children(process)
    return ending


def _ending(status: int) -> str:
    return f"was killed by {signal.Signals(-status).name}" if status < 0 else f"exited with status {status}"
