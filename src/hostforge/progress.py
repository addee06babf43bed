"""Carries progress from inside a running task to the wrapper, as Ansible has no event for it."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path

from hostforge.text import printable

FILE_VARIABLE = "HOSTFORGE_PROGRESS_FILE"
# Between the host and the text, in each line of a build's log that a task displays.
LOG_SEPARATOR = " | "
SECONDS_BETWEEN_UPDATES = 0.2
MAX_TEXT_LENGTH = 300


class ProgressWriter:
    def __init__(self, host: str) -> None:
        self._host = host
        self._path = os.environ.get(FILE_VARIABLE)
        self._written_at = 0.0

    def update(self, text: str, fraction: float | None = None) -> None:
        """Both may come from a host."""
        now = time.monotonic()
        fraction = fraction if isinstance(fraction, int | float) and 0 <= fraction <= 1 else None
        if self._path and (now - self._written_at >= SECONDS_BETWEEN_UPDATES or fraction in (None, 1)):
            self._written_at = now
            with open(self._path, "a") as file:
                line = " ".join(printable(text).split())[:MAX_TEXT_LENGTH]
                file.write(json.dumps([self._host, line, fraction]) + "\n")


class ProgressReader:
    def __init__(self, path: Path) -> None:
        path.touch()
        self._path = path
        self._offset = 0

    def updates(self) -> Iterator[tuple[str, str, float | None]]:
        """The host, text and fraction of each update since the last call."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                if not line.endswith(b"\n"):
                    return
                self._offset += len(line)
                host, text, fraction = json.loads(line)
                yield host, text, fraction
