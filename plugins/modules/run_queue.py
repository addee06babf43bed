from __future__ import annotations

DOCUMENTATION = """
module: run_queue
short_description: Run queued steps, the components side by side
description:
  - A component's steps run in order, until one fails. Each is a process of its own, as if its task had run it.
  - A task gives C(queue) alone, from the plan. The action plugin turns it into the options below.
options:
  steps:
    description: In the order in which they were queued.
    type: list
    elements: dict
    required: true
    suboptions:
      component: {description: Whose step it is., type: str, required: true}
      call: {description: A module and its arguments., type: dict, required: true}
      after: {description: Components whose earlier steps must have succeeded., type: list, elements: str}
      uses_device: {description: Such steps run one at a time; a GPU may admit one process., type: bool}
  width: {description: How many steps may run at once., type: int, required: true}
  bootstrap: {description: The Python that starts a module., type: str, required: true}
"""

import json
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from threading import Lock, Semaphore
from typing import Any, Dict, Optional

from ..module_utils.module import run_module

MAX_ERROR_CHARACTERS = 4000
# None for a step that was not run.
Reply = Optional[Dict[str, Any]]


def run_queue(steps: list[dict[str, Any]], width: int, bootstrap: str) -> dict[str, Any]:
    request, origin = sys.modules["__main__"].request, time.monotonic()
    slots, device = Semaphore(width), Lock()

    def run(step: dict[str, Any], earlier: list[Future[Reply]]) -> Reply:
        if not all(_succeeded(future.result()) for future in earlier):
            return None
        with device if step["uses_device"] else nullcontext(), slots:
            start = time.monotonic() - origin
            command = [sys.executable, "-IS", "-Xutf8", "-c", bootstrap]
            given = json.dumps({**request, **step["call"]}) + "\n"
            done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", errors="replace")
        _, mark, result = done.stdout.rpartition(request["mark"])
        output = {"stdout": result if mark else "", "stderr": done.stderr[-MAX_ERROR_CHARACTERS:]}
        return {"rc": done.returncode, **output, "start": start, "end": time.monotonic() - origin}

    replies = []
    latest: dict[str, Future[Reply]] = {}
    with ThreadPoolExecutor(len(steps)) as pool:
        for step in steps:
            earlier = [latest[name] for name in (step["component"], *step["after"]) if name in latest]
            latest[step["component"]] = pool.submit(run, step, earlier)
            replies.append(latest[step["component"]])
    return {"steps": [reply.result() for reply in replies]}


def _succeeded(reply: Reply) -> bool:
    return bool(reply and reply["rc"] == 0 and reply["stdout"] and not json.loads(reply["stdout"]).get("failed"))


if __name__ == "__main__":
    run_module(run_queue)
