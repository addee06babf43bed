"""One SSH host with its disk, one controller's directories, and a mirror."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.faults.disk import Disk
from tests.faults.mirror import VENDOR, Mirror
from tests.lab import hosts
from tests.lab.podman import podman
from tests.support import controller, web

ROOT = "/opt/hostforge"
PYTHON = """#!/bin/sh
[ -e /lab/armed ] && exec /usr/bin/python3 -IS -Xutf8 /lab/gate.py "$@"
exec /usr/bin/python3 "$@"
"""
# The two ways in give one prefix, unless a switch comes between them.
PROOF = f"""
set -e; . {ROOT}/env.sh; cd /run/proof; cp /lab/jit.cpp .
prefixes=$(realpath -e "$(llvm-config --prefix)" {ROOT}/current/llvm)
for prefix in $(echo "$prefixes" | uniq); do rm -f jit; python3 -IS /lab/prove_llvm.py "$prefix"; done
"""


@contextmanager
def running(name, directory, www):
    directory.mkdir()
    with ExitStack() as stack:
        yield Rig(name, directory, www, stack)


class Rig:
    def __init__(self, name, directory, www, stack):
        self.www, self.lab, self._sockets = www, directory / "lab", directory / "ssh"
        self.mirror = Mirror()
        self.url, _ = stack.enter_context(web.serving(www, behaviour=self.mirror))
        self.disk = Disk(directory / "root")
        stack.callback(self.disk.unmount)
        self.controller_disk = Disk(directory / "controller")
        stack.callback(self.controller_disk.unmount)

        self.lab.mkdir()
        llvm_files = controller.REPOSITORY / "roles/llvm/files"
        for file in (Path(__file__).with_name("gate.py"), llvm_files / "prove_llvm.py", llvm_files / "jit.cpp"):
            shutil.copy(file, self.lab)
        (self.lab / "python").write_text(PYTHON)
        (self.lab / "python").chmod(0o755)
        # One name for every rig's host, so that they can start from one saved disk.
        options = ["--hostname=faulty", "--tmpfs=/run/proof:exec", "-v", f"{self.disk.path}:{ROOT}"]
        self._runs = []
        stack.callback(hosts.stop, name)
        self.host = hosts.start(name, options=[*options, "-v", f"{self.lab}:/lab"])
        self._booted(new_kernel=True)
        stack.callback(self.end_runs)
        stack.callback(self.close_connections)
        variables = {"ansible_python_interpreter": "/lab/python", "hostforge_components": ["llvm"]}
        variables |= {"hostforge_conda_channel": self.url, "hostforge_download_mirrors": {VENDOR: f"{self.url}/"}}
        self._inventory = hosts.write_inventory(directory / "hosts.yml", {"faulty": self.host.variables() | variables})

    def start(self, verb, version, from_source=False, pinned=True):
        name = f"llvm-{version}{'.src' if from_source else ''}.tar.xz"
        variables = {"llvm_version": version, "llvm_source": VENDOR + name, "hostforge_keep_generations": 1}
        variables["llvm_method"] = "source" if from_source else "archive"
        variables |= {"llvm_sha256": hashlib.sha256((self.www / name).read_bytes()).hexdigest()} if pinned else {}
        environment = {f"XDG_{kind}_HOME": str(self.controller_disk.path / kind) for kind in ("CACHE", "STATE")}
        environment["ANSIBLE_SSH_CONTROL_PATH_DIR"] = str(self._sockets)
        self._runs.append(controller.start(verb, self._inventory, environment=environment, **variables))
        return self._runs[-1]

    def end_runs(self):
        while self._runs:
            if (run := self._runs.pop()).poll() is None:
                controller.kill_outright(run)

    def close_connections(self):
        for socket in self._sockets.glob("*"):
            subprocess.run(["ssh", "-S", socket, "-O", "exit", "faulty"], capture_output=True, timeout=60)

    def save(self, directory):
        directory.mkdir()
        self.disk.save(directory / "root")
        self.controller_disk.save(directory / "controller")
        shutil.rmtree(directory / "controller/CACHE/hostforge/repodata")

    def restore(self, directory):
        self.end_runs()
        self.release()
        self.signal(signal.SIGKILL, lambda name: not name.startswith("sshd"))
        self.disk.restore(directory / "root")
        self.controller_disk.restore(directory / "controller")

    def arm(self, pattern, number):
        for name in ("steps", "locks"):
            (self.lab / name).write_text("")
        (self.lab / "armed").write_text(f"{pattern}\n{number}\n")

    def noted(self, name):
        """The lines that the gate has written to that file."""
        return (self.lab / name).read_text().splitlines() if (self.lab / name).exists() else []

    def release(self):
        self.mirror.release()
        for name in ("armed", "halted"):
            (self.lab / name).unlink(missing_ok=True)

    def signal(self, number, chosen):
        """Signals the host's processes by their names, and returns how many."""
        count = 0
        for pid in list(controller.descendants(self._pid)):
            with suppress(OSError):
                if chosen(Path(f"/proc/{pid}/comm").read_text().strip()):
                    os.kill(pid, number)
                    count += 1
        return count

    def kill_host(self, power_cut=None):
        if power_cut:
            self.disk.cut_power(power_cut)
        podman("stop", "--time", "0", self.host.container)
        if power_cut:
            self.disk.unmount()
            self.disk.mount()
        podman("start", self.host.container)
        hosts.wait_for(self.host)
        self._booted(new_kernel=bool(power_cut))

    def _booted(self, new_kernel):
        self._pid = int(podman("inspect", "--format={{.State.Pid}}", self.host.container))
        if new_kernel:
            (self.lab / "boot_id").write_text(f"{uuid.uuid4()}\n")
        assert self.shell("mount --bind /lab/boot_id /proc/sys/kernel/random/boot_id").returncode == 0

    def shell(self, script):
        """Not over SSH, which may be the thing that is broken."""
        enter = ["nsenter", f"--target={self._pid}", "--mount", "--uts", "--pid", "env", "-i", "PATH=/usr/bin:/bin"]
        return subprocess.run([*enter, "sh", "-c", script], capture_output=True, text=True, timeout=120)

    def proved_versions(self):
        """Runs the role's proof on what env.sh and the stable path give, with no controller."""
        done = self.shell(PROOF)
        assert done.returncode == 0, f"the current generation fails its proof: {done.stderr[-300:]}"
        return re.findall(r"PROVED (\S+):", done.stdout)


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return met
