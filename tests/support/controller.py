"""Runs the hostforge command as a user would."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
HOSTFORGE = str(BIN / "hostforge")


class Result:
    def __init__(self, status, stdout, stderr):
        self.status, self.stderr = status, stderr
        self.report = json.loads(stdout)

    @property
    def host(self):
        (only,) = self.report["hosts"].values()
        return only

    @property
    def actions(self):
        return {name: component["action"] for name, component in self.host["components"].items()}

    @property
    def messages(self):
        checks = [*self.host["checks"], *filter(None, [self.host["failure"]])]
        return " ".join(f"{check['message']} {check['fix']}" for check in checks)


def start(verb, inventory, *arguments, environment=None, cwd=None, **variables):
    command = [HOSTFORGE, verb, "--json", "-i", str(inventory), *map(str, arguments)]
    command += ["-e", json.dumps(variables, default=str)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell starts its background jobs, and so perhaps these tests, with SIGINT ignored.
    # SIGHUP is ignored, as under nohup, so that nothing ends merely by luck.
    command = ["env", "--default-signal=INT", "--ignore-signal=HUP", *command]
    return subprocess.Popen(command, env=os.environ | (environment or {}), cwd=cwd, text=True, **pipes)


def finish(process, expect=0):
    stdout, stderr = process.communicate()
    result = Result(process.returncode, stdout, stderr)
    assert result.status == expect, json.dumps(result.report, indent=1)
    return result


def hostforge(verb, inventory, *arguments, expect=0, **keywords):
    """Keywords become inventory variables, but for `environment` and `cwd`."""
    return finish(start(verb, inventory, *arguments, **keywords), expect)


def descendants(pid):
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in map(int, (thread / "children").read_text().split()):
                yield child
                yield from descendants(child)


def kill_outright(process):
    """As a power cut would: no handler runs, in the wrapper or in Ansible."""
    kill_all([process.pid, *descendants(process.pid)])
    process.communicate()


def kill_all(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
