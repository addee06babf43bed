"""The detached process that runs a build's steps, and writes down how far it is."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Mapping, Sequence

from ..files import write_record
from ..state import WINDOWS, host_name, read_record
from ..system import delete_tree, located
from . import output, processes
from .directory import BuildDirectory
from .watch import read_log, watch

NICENESS = 10
# When memory runs out, the kernel should pick a compiler: not someone's job, nor the supervisor, which tries again.
# In a shell, as a process that has changed its user may not write there until it has started another program.
FIRST_TO_BE_KILLED = ("/bin/sh", "-c", '{ echo 500 >/proc/self/oom_score_adj; } 2>/dev/null; exec "$@"', "step")


@dataclass(frozen=True)
class Job:
    identity: str
    attempt: str
    steps: Sequence[Mapping[str, Any]]
    environment: Mapping[str, str]
    # Set for the steps, but no reason to configure again.
    incidental_environment: Mapping[str, str]
    files: Mapping[str, str | None]
    jobs: int
    link_jobs: int
    core_cap: int | None
    memory_cap: float | None
    clean: bool
    # User, group and other groups of a checkout's owner, when root starts the build.
    owner: tuple[int, int, list[int]] | None


def detach(directory: BuildDirectory, job: Job, lock_file: IO[Any]) -> None:
    """Returns once the supervisor has written its first status. It, and every step, keeps the lock open."""
    lock = lock_file.fileno()
    ready, tell_ready = os.pipe()
    child = os.fork()
    if child:
        os.close(tell_ready)
        os.read(ready, 1)
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        if os.fork() == 0:
            _leave_caller(directory, job, keep=(lock, tell_ready))
            with directory.log.open("w+b", buffering=0) as log:
                supervisor = Supervisor(directory, job, (lock,), log)
                os.close(tell_ready)
                supervisor.run()
    finally:
        os._exit(0)


def _leave_caller(directory: BuildDirectory, job: Job, keep: tuple[int, ...]) -> None:
    # SSH does not end a call while anything holds its streams open.
    for descriptor in set(map(int, os.listdir("/proc/self/fd"))) - set(keep):
        with suppress(OSError):
            os.close(descriptor)
    for _ in range(3):
        os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    os.nice(NICENESS)
    if job.core_cap:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-job.core_cap :])
    if job.owner:
        user, group, groups = job.owner
        os.setgroups(groups)
        os.setgid(group)
        os.setuid(user)
    os.chdir(directory.work)


class Supervisor:
    def __init__(self, directory: BuildDirectory, job: Job, inherited: tuple[int, ...], log: IO[bytes]) -> None:
        self._directory = directory
        self._job = job
        self._inherited = inherited
        self._log = log
        self._jobs = job.jobs
        self._status: dict[str, Any] = {
            "identity": job.identity,
            "attempt": job.attempt,
            "host": host_name(),
            "session": processes.own_session(),
            "started_at": time.time(),
        }
        self._report(state="running", step="Prepare", jobs=job.jobs, log_offset=0)

    def run(self) -> None:
        try:
            self._prepare()
            succeeded = all(self._run_step(step) for step in self._job.steps)
        except Exception:
            succeeded = False
            self._log.write(traceback.format_exc().encode())
        # A process left behind would keep the lock.
        processes.end_all(self._directory.path, processes.own_session())
        self._report(state="succeeded" if succeeded else "failed", ended_at=time.time())

    def _report(self, **changes: Any) -> None:
        self._status.update(changes)
        # With the disk full, the step itself will say so.
        with suppress(OSError):
            write_record(self._directory.status_file, self._status)

    def _prepare(self) -> None:
        if self._job.clean:
            _delete([self._directory.tree, self._directory.result])
        for path in (self._directory.stamps, self._directory.result, self._directory.work / "tmp"):
            path.mkdir(parents=True, exist_ok=True)
        for name, content in self._job.files.items():
            # Ansible renders an empty template to None.
            path, text = self._directory.work / name, (content or "") + "\n"
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                path.write_text(text, encoding="utf-8")

    def _run_step(self, step: Mapping[str, Any]) -> bool:
        stamps = self._directory.trial_stamps if step["trial"] else self._directory.stamps
        stamp_path = stamps / re.sub(r"\W+", "-", step["name"])
        stamp = read_record(str(stamp_path))
        definitions = {name: value for layer in step["definitions"] for name, value in layer.items()}
        template = [*step["run"], *(f"-D{name}={value}" for name, value in definitions.items())]
        signature = [template, dict(self._job.environment)]
        if stamp.get("signature") != signature:
            _delete([stamp_path, *(self._directory.work / path for path in step["resets"])])
        elif (step["once"] or step["trial"]) and stamp["command"] == self._command(template):
            return True

        while True:
            failure = self._attempt(step, self._command(template))
            if failure != "memory" or self._jobs == 1:
                break
            self._jobs //= 2
            self._log.write(f"\nMemory ran out. Going on with {self._jobs} job(s).\n".encode())
        if failure:
            self._report(failure=failure)
        else:
            write_record(stamp_path, {"signature": signature, "command": self._command(template)})
        return not failure

    def _command(self, template: Sequence[str]) -> list[str]:
        link_jobs = min(self._job.link_jobs, self._jobs)
        return [word.replace("@JOBS@", str(self._jobs)).replace("@LINK_JOBS@", str(link_jobs)) for word in template]

    def _attempt(self, step: Mapping[str, Any], command: list[str]) -> str | None:
        """Why the command failed: "memory", "stalled", "rejected" or "error"."""
        self._log.write(f"\n== {step['name']}\n$ {shlex.join(command)}\n".encode())
        start, began = self._log.tell(), _clocks()
        self._report(step=step["name"], jobs=self._jobs, fraction=None, seconds_left=None, log_offset=start)
        environment = {
            **self._job.environment,
            **self._job.incidental_environment,
            "CMAKE_BUILD_PARALLEL_LEVEL": str(self._jobs),
            processes.MARK: str(self._directory.path),
        }
        process = subprocess.Popen(
            located(command, environment) if WINDOWS else [*FIRST_TO_BE_KILLED, *command],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            pass_fds=self._inherited,
        )
        ending = watch(process, self._directory.path, self._log, start, self._job.memory_cap, self._report)
        if ending:
            return ending
        text = read_log(self._log, start, self._log.tell())
        if process.returncode == 0 and step["rejects"] and (rejected := re.search(step["rejects"], text)):
            self._report(rejected=rejected[0])
            return "rejected"
        if process.returncode == 0:
            self._log.write(f"Done in {_time_since(began)}.\n".encode())
            return None
        processes.end_all(self._directory.path, processes.own_session())
        return "memory" if process.returncode in (-9, 137) or output.ran_out_of_memory(text) else "error"


def _clocks() -> tuple[float, float]:
    times = os.times()
    return time.monotonic(), times.children_user + times.children_system


def _time_since(began: tuple[float, float]) -> str:
    elapsed, used = (now - then for now, then in zip(_clocks(), began))
    # Windows does not count the time of children.
    return f"{elapsed:.1f} s" + (f", with {used:.1f} s of CPU" if used else "")


def _delete(paths: Sequence[Path]) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            delete_tree(path)
        else:
            path.unlink(missing_ok=True)
