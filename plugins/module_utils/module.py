"""The frame around every module: arguments in, and a result or a readable failure out."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, Callable

from .failures import StepFailed
from .site import Site

OTHERS_FILES = "Connect as the user who owns that path, or add -b."


def run_module(action: Callable[..., dict[str, Any]]) -> None:
    request = sys.modules["__main__"].request
    print(request["mark"] + json.dumps(_outcome(action, request["arguments"])))


def _outcome(action: Callable[..., dict[str, Any]], arguments: dict[str, Any]) -> dict[str, Any]:
    failed: dict[str, Any] = {"failed": True}
    if "site" in arguments:
        site = arguments["site"] = Site(arguments["site"])
        failed.update(component=site.name, log=str(site.log))
    # Whoever installs, the host's other users must be able to run it.
    os.umask(0o022)
    try:
        return {"changed": True, **action(**arguments)}
    except StepFailed as failure:
        failed.update({"log": failure.log} if failure.log else {}, lines=failure.lines)
        return {**failed, "msg": failure.message, "fix": failure.fix, "host_at_fault": failure.host_at_fault}
    except OSError as error:
        usual = OTHERS_FILES if isinstance(error, PermissionError) else "Check that path on the host, and apply again."
        fix = StepFailed("", usual, str(error)).fix
        return {**failed, "msg": f"{error}.", "fix": fix, "host_at_fault": True}
