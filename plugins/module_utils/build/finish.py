"""Takes a build's result into a prefix, or says why there is none."""

from __future__ import annotations

import re
import shutil
from typing import Any, Mapping

from ..failures import StepFailed
from ..installers import install_wheels
from ..site import Site
from ..state import WINDOWS, take_lock
from .directory import BuildDirectory
from .output import from_first_error

ENDINGS = {
    "cancelled": "The build was cancelled.",
    "interrupted": "The build was interrupted, by a restart of the host or a kill.",
    "succeeded": "Another run has since built something else in this tree.",
}
RESUME = "Run the command again. What has been compiled is kept."


def finish(site: Site, build: Mapping[str, Any], recipe: Mapping[str, Any]) -> dict[str, Any]:
    directory = BuildDirectory(build["directory"])
    with directory.lock.open() as lock:
        take_lock(lock, shared=True)
        status = directory.status()
        # Then the build could write neither its error nor its status.
        if status["state"] in ("failed", "interrupted") and shutil.disk_usage(directory.path).free < 1 << 20:
            raise StepFailed(
                "The build ran out of disk space.", output="No space left on device", log=str(directory.log)
            )
        if status["state"] == "failed":
            raise _failure(directory, status, recipe)
        if status["state"] != "succeeded" or status["identity"] != build["identity"]:
            ending = status["state"]
            raise StepFailed(ENDINGS[ending], RESUME, log=str(directory.log), host_at_fault=ending == "interrupted")
        _copy_result(site, directory)
    return {"build_seconds": round(status["ended_at"] - status["started_at"], 1), "jobs": status["jobs"]}


def install_built_wheels(site: Site) -> None:
    if wheels := sorted(site.prefix.glob("wheels/*.whl")):
        install_wheels(site, wheels, site.prefix)
    for wheel in wheels:
        wheel.unlink()


def _copy_result(site: Site, directory: BuildDirectory) -> None:
    """A copy, not links: the next build writes over these files."""
    if WINDOWS:
        shutil.copytree(directory.result, site.prefix, copy_function=shutil.copy, dirs_exist_ok=True)
        return
    with site.scratch() as scratch:
        # What came from a checkout has the modes that its owner's umask gave it.
        site.run(["chmod", "-R", "go+rX", directory.result], scratch)
        copy = ["cp", "-dR", "--preserve=timestamps", "--reflink=auto", "--remove-destination"]
        site.run([*copy, f"{directory.result}/.", site.prefix], scratch)


def _failure(directory: BuildDirectory, status: Mapping[str, Any], recipe: Mapping[str, Any]) -> StepFailed:
    with directory.log.open("rb") as log:
        log.seek(status["log_offset"])
        text = log.read().decode(errors="replace")
    message, excerpt = f"The build failed at: {status['step']}.", from_first_error(text)
    fixes = (known["fix"] for known in recipe["known_failures"] if re.search(known["pattern"], text))
    fix = next(fixes, "Correct the source or its options, and run the command again. What has been compiled is kept.")

    if status.get("failure") == "memory":
        message = f"The build ran out of memory even with one job, at: {status['step']}."
        fix = "Free or add memory or swap, or raise hostforge_build_memory_gb."
    elif status.get("failure") == "stalled":
        message = f"The build made no progress for an hour, at: {status['step']}."
        fix = f"Look in its log for what it was waiting on, such as a download. {RESUME}"
    elif status.get("failure") == "rejected":
        excerpt = status.get("rejected", excerpt)
        fix = "This release has no such option. Drop it, or correct its spelling."
    return StepFailed(
        message,
        fix,
        excerpt,
        log=str(directory.log),
        from_start=excerpt != text,
        host_at_fault=status.get("failure") in ("memory", "stalled"),
    )
