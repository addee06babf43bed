"""Starts a build, unless one is running in its directory already."""

from __future__ import annotations

import os
import secrets
import sys
from pathlib import Path
from shlex import quote
from typing import Any, List, Mapping, Tuple

from ..durability import reopen_build
from ..failures import StepFailed
from ..files import locked, write_link, write_text
from ..site import Site
from ..state import take_lock
from ..system import SYSTEM_PATH, clean_environment
from . import resources, source_tree, supervisor, toolchain
from .directory import BuildDirectory

if sys.platform == "win32":
    from ..windows import free_memory
    from . import windows_start
    from .windows_start import detach
else:
    import pwd

    from .supervisor import detach

Owner = Tuple[int, int, List[int]]
# For recipes that download third-party code themselves. They may hold passwords, so they are never stored.
NETWORK_VARIABLES = ("http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")


def start(site: Site, build: Mapping[str, Any], recipe: Mapping[str, Any]) -> dict[str, Any]:
    directory = BuildDirectory(build["directory"])
    directory.work.mkdir(parents=True, exist_ok=True)
    with locked(directory.start_lock):
        status = directory.status()
        if status.get("state") == "running":
            return {"changed": False, "status": status, "joined": True}
        with directory.lock.open("a") as lock:
            reopen_build(directory.path, site.host)
            _index(site, directory, build["name"])
            toolchain.install(site, directory, build)
            if not build["checkout"]:
                source_tree.update(site, directory, build["archive"], build["patches"])
            job = _job(site, directory, build, recipe)
            _write_develop_script(directory, job, recipe["develop"])
            # Only readers of the last result can hold it now, and not for long.
            take_lock(lock)
            detach(directory, job, lock)
        status = directory.status()
    if status.get("attempt") != job.attempt:
        raise StepFailed(f"The build could not start in {directory.work}.", "Check its disk space and permissions.")
    return {"status": status, "joined": False}


def _index(site: Site, directory: BuildDirectory, name: str) -> None:
    """ROOT/builds lists every build, also those on a scratch disk, and links each role's latest."""
    builds = site.root / "builds"
    if directory.path.parent != builds:
        write_link(builds / name, str(directory.path))
    write_link(builds / site.name, name)


def _environment(directory: BuildDirectory, recipe: Mapping[str, Any], owner: Owner | None) -> dict[str, str]:
    ccache = directory.path.parent / f"ccache.{owner[0] if owner else os.getuid()}"
    ccache.mkdir(exist_ok=True)
    if owner:
        os.chown(directory.work, *owner[:2])
        os.chown(ccache, *owner[:2])

    tools = directory.toolchain / "bin"
    return {
        "PATH": ":".join([str(tools), *recipe["path"], SYSTEM_PATH]),
        "CC": str(tools / "gcc"),
        "CXX": str(tools / "g++"),
        "CMAKE_C_COMPILER_LAUNCHER": "ccache",
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        "CCACHE_DIR": str(ccache),
        "CCACHE_MAXSIZE": "20G",
        **recipe["environment"],
    }


def _job(site: Site, directory: BuildDirectory, build: Mapping[str, Any], recipe: Mapping[str, Any]) -> supervisor.Job:
    if sys.platform == "win32":
        owner, environment = None, windows_start.environment(site, directory, recipe)
        cores, memory = os.cpu_count() or 1, free_memory()
    else:
        owner, membership = _other_owner(build["checkout"]), Path("/proc/self/cgroup").read_text()
        environment = _environment(directory, recipe, owner)
        cores, memory = resources.usable_cores(membership), resources.usable_memory(membership)
    # Its LC_ALL gives English, in which progress and errors are read from the output.
    incidental = clean_environment(directory.work / "tmp")
    del incidental["PATH"]
    incidental.update({name: os.environ[name] for name in NETWORK_VARIABLES if name in os.environ})
    # Bytecode is kept for the next build, but not in a checkout.
    incidental["PYTHONPYCACHEPREFIX"] = str(directory.work / "bytecode")
    incidental.update(build["git_environment"], HOME=str(directory.work))

    cores = min(cores, build["core_cap"] or os.cpu_count() or 1)
    memory = min(memory, build["memory_cap"] or memory)
    jobs, link_jobs = resources.job_counts(cores, memory, build["memory_per_job"], build["memory_per_link"])
    return supervisor.Job(
        identity=build["identity"],
        attempt=secrets.token_hex(4),
        steps=[step for step in recipe["steps"] if step["when"]],
        environment=environment,
        incidental_environment=incidental,
        files=recipe["files"],
        jobs=jobs,
        link_jobs=link_jobs,
        core_cap=build["core_cap"],
        memory_cap=build["memory_cap"],
        clean=build["clean"],
        owner=owner,
    )


def _other_owner(checkout: str | None) -> Owner | None:
    """What a build leaves in a checkout must belong to the person who works there."""
    if not checkout or os.stat(checkout).st_uid == os.getuid():
        return None
    found = os.stat(checkout)
    try:
        account = pwd.getpwuid(found.st_uid)
    except KeyError:
        return found.st_uid, found.st_gid, []
    return account.pw_uid, account.pw_gid, os.getgrouplist(account.pw_name, account.pw_gid)


def _write_develop_script(directory: BuildDirectory, job: supervisor.Job, extra: Mapping[str, str]) -> None:
    variables = {**job.environment, **extra, "HOSTFORGE_BUILD_TREE": str(directory.tree)}
    path = variables.pop("PATH").replace(SYSTEM_PATH, "")
    if sys.platform == "win32":
        windows_start.write_develop_scripts(directory, variables, path)
        return
    lines = [
        "# Written by hostforge. Source it to work on this source with the build's own toolchain.",
        "# compile_commands.json is in $HOSTFORGE_BUILD_TREE.",
        f'export PATH={quote(path)}"$PATH"',
        *(f"export {name}={quote(value)}" for name, value in variables.items()),
    ]
    write_text(directory.path / "develop.sh", "\n".join(lines) + "\n")
