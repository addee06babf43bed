"""The supervisor and its helpers, on shell commands in place of a compiler."""

import subprocess
import sys
from dataclasses import replace

import pytest

from ansible_collections.hostforge.stack.plugins.module_utils.build import supervisor, toolchain, watch
from ansible_collections.hostforge.stack.plugins.module_utils.build.directory import BuildDirectory
from ansible_collections.hostforge.stack.plugins.module_utils.state import take_lock
from hostforge.directories import ROLES
from tests.support.planning import DEBIAN, plan

PLAIN_STEP = {"definitions": [], "once": False, "trial": False, "resets": [], "rejects": None}
BACKEND = """
import os, zipfile
def build_wheel(directory, settings):
    os.makedirs(directory)
    zipfile.ZipFile(directory + "/ffi.whl", "w").close()
    open("python/_version.py", "w").close()
    print("built")
    return "ffi.whl"
"""


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "work").mkdir()
    return BuildDirectory(tmp_path)


def step(name, script, **options):
    return PLAIN_STEP | {"name": name, "run": ["sh", "-c", script, "sh"]} | options


def build(directory, *steps, clean=False):
    job = supervisor.Job("same", "1", steps, {"PATH": "/usr/bin:/bin"}, {}, {}, 1, 1, None, None, clean, None)
    with directory.lock.open("a") as lock:
        take_lock(lock)
        supervisor.detach(directory, job, lock)
    subprocess.run(["flock", "--shared", "--wait", "60", directory.lock, "true"], check=True)
    return directory.status()


def test_a_clean_build_configures_again_and_keeps_its_trial(directory):
    steps = [step("Try", "echo try >> ran", trial=True), step("Configure", "echo configure >> ran", once=True)]
    for clean in (False, False, True):
        assert build(directory, *steps, clean=clean)["state"] == "succeeded"
    build(directory, step("Try", "echo another >> ran", trial=True))
    assert (directory.work / "ran").read_text().split() == ["try", "configure", "configure", "another"]


def test_later_definitions_win_and_what_was_rejected_is_named(directory):
    layers = [{"A": "1", "B": "1"}, {"A": "2"}]
    status = build(directory, step("Configure", 'echo "got $*."', definitions=layers, rejects=r"got -.*\."))
    assert (status["failure"], status["rejected"]) == ("rejected", "got -DA=2 -DB=1.")


def test_the_kernel_would_kill_a_step_before_its_supervisor(directory):
    build(directory, step("Compile", "cat /proc/self/oom_score_adj /proc/$PPID/oom_score_adj > scores"))
    own, supervisors = map(int, (directory.work / "scores").read_text().split())
    assert own > supervisors


@pytest.mark.parametrize(
    ("script", "failure"), [("sleep 50", "stalled"), ("timeout 2 sh -c 'while :; do :; done'; true", None)]
)
def test_a_silent_step_is_ended_only_if_it_is_idle_too(directory, monkeypatch, script, failure):
    monkeypatch.setattr(watch, "TICK_SECONDS", 0.05)
    monkeypatch.setattr(watch, "STALL_SECONDS", 1)
    assert build(directory, step("Download", script)).get("failure") == failure


def test_only_programs_keep_the_toolchain_on_their_rpath(tmp_path):
    specs = tmp_path / "lib/gcc/x86_64-conda-linux-gnu/13.4.0/conda.specs"
    specs.parent.mkdir(parents=True)
    specs.write_text(f"%{{!static:-rpath {tmp_path}/lib -rpath-link {tmp_path}/lib}}")
    for _ in range(2):
        toolchain.keep_off_libraries(tmp_path)
    assert specs.read_text() == f"%{{!static:%{{!shared:-rpath {tmp_path}/lib}} -rpath-link {tmp_path}/lib}}"


def test_a_complete_toolchain_is_not_sent_again():
    first = plan(DEBIAN, tvm_version="0.13").steps["tvm"].build
    host = replace(DEBIAN, state={**DEBIAN.state, "toolchains": [first["name"]]})
    second = plan(host, tvm_version="0.13").steps["tvm"].build
    assert first["toolchain_conda"] and (second["toolchain_conda"], second["name"]) == ([], first["name"])


def test_tvm_ffis_wheel_is_built_again_only_after_a_change(tmp_path):
    for name, text in {"scikit_build_core/build.py": BACKEND, "ffi/python/a.py": ""}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)

    def builds():
        command = [sys.executable, "-S", ROLES / "tvm/files/build_ffi.py", tmp_path / "ffi"]
        return subprocess.check_output(command, cwd=tmp_path, env={"PYTHONPATH": tmp_path}, text=True) == "built\n"

    assert [builds(), builds()] == [True, False]
    (tmp_path / "ffi/python/a.py").write_text("edited")
    assert [builds(), builds()] == [True, False]
    (tmp_path / "ffi/python/a.py").unlink()
    assert builds()
