"""One seed: a run, a fault in one of its phases, and the checks that follow. Every seed starts from the same disks."""

import json
import os
import random
import subprocess
import time
from contextlib import ExitStack

from tests.faults import kinds, phases
from tests.faults.rig import wait_until
from tests.support.controller import Result

# The mirror's faults have only one phase, so they come round twice.
CELLS = [(kind, phase) for phase in phases.PHASES for kind in kinds.AT_ANY_PHASE]
CELLS += [(kind, "download") for kind in kinds.AT_THE_MIRROR] * 2
ADDED_BY_HAND = "lib/python3.12/site-packages/mine-1.0.dist-info/METADATA"
USER_FILES = ["notes.txt", "envs/mine/results.csv", "pkgs/mine.conda", "logs/train.log", "downloads/data.zip"]


class Start:
    """A host on its third generation, with someone's files on it, and how many steps each phase has from there."""

    def __init__(self, rig, directory):
        self.directory, self._steps = directory, {}
        for version in (phases.OLDEST, phases.PREVIOUS, phases.CURRENT):
            succeed(rig.start("apply", version))
        (oldest,) = rig.disk.path.glob(f"prefixes/llvm-{phases.OLDEST}-*")
        self.user_files = [*USER_FILES, f"prefixes/{oldest.name}/{ADDED_BY_HAND}"]
        for name in self.user_files:
            (rig.disk.path / name).parent.mkdir(parents=True, exist_ok=True)
            (rig.disk.path / name).write_text(name)
            # Older than anything that `gc` waits for.
            os.utime(rig.disk.path / name, (0, 0))
        rig.save(directory)

    def steps(self, rig, run, phase):
        if (run, phase) not in self._steps:
            verb, inventory = phases.RUNS[run]
            rig.restore(self.directory)
            rig.arm(phases.ON_HOST[phase][1], 0)
            succeed(rig.start(verb, **inventory))
            self._steps[run, phase] = len(rig.noted("steps"))
        return self._steps[run, phase]


class Trial:
    # A run that takes longer counts as waiting for ever. The longest honest wait is three stalls of 30 s.
    PATIENCE = 300

    def __init__(self, seed, rig, start):
        self.rig, self.random, self._start = rig, random.Random(seed), start
        self._kind, self.phase = CELLS[seed % len(CELLS)]
        self.record = {"seed": seed, "kind": self._kind.__name__, "phase": self.phase, "choices": [], "landed": False}
        # What a fault may set: how to end it, further runs, and what to expect.
        self.mend, self.others = ExitStack(), []
        self.is_reported, self.names_cause, self.collects = True, "", self.phase == "gc"

    def choose(self, *options):
        self.record["choices"].append(choice := self.random.choice(options))
        return choice

    def carry_out(self):
        began = time.monotonic()
        try:
            with self.mend:
                self._inject()
                self.rig.release()
                self._await_runs()
                self._check_host()
            self._recover()
        except (AssertionError, subprocess.TimeoutExpired) as error:
            self.record["failure"] = str(error)
        return self.record | {"seconds": round(time.monotonic() - began, 1)}

    def _inject(self):
        rig, at_mirror = self.rig, self._kind in kinds.AT_THE_MIRROR
        if self.phase == "download":
            self.run, ending = self.choose(*phases.DOWNLOADS)
            rig.restore(self._start.directory)
            answer = self._kind(self) if at_mirror else rig.mirror.halting(self.random.random())
            rig.mirror.arm(ending, answer, self.choose(1, 1000) if at_mirror else 1)
        else:
            runs, pattern = phases.ON_HOST[self.phase]
            self.run = self.choose(*runs)
            number = 1 + int(self.random.random() * self._start.steps(rig, self.run, self.phase))
            rig.restore(self._start.directory)
            rig.arm(pattern, number)
        verb, self.inventory = phases.RUNS[self.run]
        self.process = rig.start(verb, **self.inventory)

        wait_until(lambda: rig.mirror.hit or rig.noted("halted") or self.process.poll() is not None, self.PATIENCE)
        self.record["at"] = "".join([rig.mirror.hit, *rig.noted("halted")])
        if at_mirror:
            self.record["landed"] = bool(self.record["at"])
            self.process.wait(self.PATIENCE)
        elif self.record["at"] and self.process.poll() is None:
            # Until the fault says otherwise, so that one that ends in a failed check is counted.
            self.record["landed"] = True
            self._check_host()
            self.record["landed"] = self._kind(self)

    def _await_runs(self):
        for process in [self.process, *self.others] if self.is_reported else []:
            result = _result(process)
            self.record.setdefault("statuses", []).append(result.status)
            if result.status:
                self.record["said"] = said = _said(result)
                assert not any(sign in said for sign in ("Traceback", "no result", "Task failed")), f"a crash: {said}"
                assert self.names_cause in said, f"the cause is not named: {said}"

    def _check_host(self):
        for name in self._start.user_files:
            path = self.rig.disk.path / name
            assert path.is_file() and path.read_text() == name, f"the user's {name} is lost"
        return self.rig.proved_versions()

    def _recover(self):
        result = succeed(self.rig.start("apply", **self.inventory))
        versions = self._check_host()
        expected = [self.inventory["version"]]
        assert versions == expected or "Held by a rollback" in result.messages, f"left on {versions}"
        if self.collects:
            succeed(self.rig.start("gc", **self.inventory))
            assert self._check_host() == versions
        if self.phase == "gc" and self._kind not in (kinds.two_controllers, kinds.corrupt_receipt):
            left = sorted(path.name for path in self.rig.disk.path.glob("prefixes/*"))
            assert len(left) == 2, f"a second gc leaves more than the current prefix and the user's: {left}"


def succeed(process):
    result = _result(process)
    assert result.status == 0, f"a plain {process.args[4]} fails: {_said(result)}"
    return result


def _result(process):
    stdout, stderr = process.communicate(timeout=Trial.PATIENCE)
    assert stdout.startswith("{"), f"a run ends with no report: {stderr[-400:]}"
    return Result(process.returncode, stdout, stderr)


def _said(result):
    checks = [check for host in result.report["hosts"].values() for check in host["checks"] if check["level"] != "PASS"]
    failures = [result.report["error"], *(host["failure"] for host in result.report["hosts"].values())]
    return json.dumps([*filter(None, failures), *checks], ensure_ascii=False)
