"""Steps that are queued, and run side by side."""

import json
import subprocess
import sys
from dataclasses import replace

from ansible_collections.hostforge.stack.plugins.plugin_utils import host_modules
from hostforge.launcher.queued import RUN_QUEUE, unfolded
from hostforge.planner.queueing import queues
from tests.support.planning import DEBIAN, plan

# Leaves a file, then waits for another step's.
STEP = """
import pathlib, time
from ..module_utils.module import run_module

def step(mine, awaits, seconds, fails):
    pathlib.Path(mine).touch()
    deadline = time.monotonic() + seconds
    while not pathlib.Path(awaits).exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return {"met": pathlib.Path(awaits).exists(), "failed": fails}

run_module(step)
"""


def step(component, mine, awaits=".", after=(), seconds=60, fails=False, uses_device=False):
    call = {"module": STEP, "arguments": {"mine": mine, "awaits": awaits, "seconds": seconds, "fails": fails}}
    return {"component": component, "call": call, "after": list(after), "uses_device": uses_device}


def run(directory, *steps, width=4):
    arguments = {"steps": list(steps), "width": width, "bootstrap": host_modules.BOOTSTRAP}
    request = {"loader": host_modules._loader(), "sources": host_modules._sources(), "environment": {}}
    request |= {"mark": host_modules.RESULT_MARK, **host_modules.checked_call("run_queue", arguments)}
    command = [sys.executable, "-IS", "-c", host_modules.BOOTSTRAP]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, text=True, cwd=directory)
    replies = host_modules.result_of("run_queue", {"rc": done.returncode, **vars(done)})["steps"]
    return [reply and reply | host_modules.result_of("step", reply) for reply in replies]


def test_components_run_at_the_same_time(tmp_path):
    assert [reply["met"] for reply in run(tmp_path, step("a", "a", "b"), step("b", "b", "a"))] == [True, True]


def test_a_device_and_the_width_each_keep_steps_apart(tmp_path):
    for device, width in ((True, 4), (False, 1)):
        steps = [step(name, name, "never", seconds=0.2, uses_device=device) for name in "ab"]
        first, second = sorted(run(tmp_path, *steps, width=width), key=lambda reply: reply["start"])
        assert first["end"] <= second["start"]


def test_a_failure_stops_its_component_and_its_dependants_alone(tmp_path):
    steps = [step("llvm", "1", fails=True), step("llvm", "2"), step("tvm", "3"), step("tvm", "4", after=["llvm"])]
    replies = run(tmp_path, *steps, step("tvm", "5"), step("mindspore", "6", after=["conda"]))
    assert [reply and reply["failed"] for reply in replies] == [True, None, False, None, None, False]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1", "3", "6"]


def test_a_step_that_dies_counts_as_failed(tmp_path):
    dying = step("a", "1") | {"call": {"module": "import os; os._exit(0)", "arguments": {}}}
    first, second = run(tmp_path, dying, step("a", "2"))
    assert first["failed"] and second is None


def test_a_build_waits_for_the_queue_and_is_no_part_of_it():
    def ends(host=DEBIAN, **variables):
        return {name: queue["last"] for name, queue in queues([*plan(**variables).steps.values()], host).items()}

    assert ends() == {"conda": "tvm", "toolchain": "tvm", "llvm": "tvm", "tvm": "tvm"}
    assert ends(tvm_method="source") == {"conda": "llvm", "toolchain": "llvm", "llvm": "llvm"}
    assert ends(hostforge_components=["conda"]) == {}
    assert queues([*plan().steps.values()], replace(DEBIAN, memory=10**9))["tvm"]["width"] == 1


def test_steps_are_reported_when_they_ran_with_the_failure_last():
    ran = [
        {"task": "Link", "start": 0, "end": 4, "res": {"failed": True}},
        {"task": "Compile", "start": 1, "end": 10, "res": {}},
    ]
    data = {"host": "a", "task": "Run", "task_action": RUN_QUEUE, "res": {"failed": True, "queued_steps": ran}}
    events = unfolded({"event": "runner_on_failed", "created": "2027-01-01T00:00:30", "event_data": data})
    assert [(e["event"].removeprefix("runner_on_"), e["event_data"]["task"], e["created"][-2:]) for e in events] == [
        ("skipped", "Run", "30"),
        ("start", "Compile", "21"),
        ("ok", "Compile", "30"),
        ("start", "Link", "20"),
        ("failed", "Link", "24"),
    ]
