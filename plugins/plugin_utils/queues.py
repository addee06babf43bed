"""Keeps queued steps between tasks, which Ansible runs in separate processes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible import constants

QUEUED_MODULES = ("conda_prefix", "wheels", "links", "write_files", "proof", "receipt")


def add(queue: str, step: Mapping[str, Any]) -> None:
    with _path(queue).open("a") as file:
        file.write(json.dumps(step) + "\n")


def take(queue: str) -> list[dict[str, Any]]:
    steps = list(map(json.loads, _path(queue).read_text().splitlines()))
    _path(queue).unlink()
    return steps


def _path(queue: str) -> Path:
    """Ansible keeps that directory private, and deletes it at the end."""
    return Path(constants.DEFAULT_LOCAL_TMP, f"queue-{queue}")
