"""What a lived-in host could upset, where no SSH host is needed to show it."""

import hashlib
import os
import subprocess
from types import SimpleNamespace

import pytest
from ansible.errors import AnsibleConnectionFailure
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.hostforge.stack.plugins.module_utils import shell_environment
from ansible_collections.hostforge.stack.plugins.module_utils.failures import StepFailed
from ansible_collections.hostforge.stack.plugins.module_utils.packages import apt_locks
from ansible_collections.hostforge.stack.plugins.module_utils.site import Site
from ansible_collections.hostforge.stack.plugins.plugin_utils import posix
from hostforge.directories import ROLES
from tests.unit.test_probe import probe_this_machine

LOCKED = "E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7 (unattended-upgr)"


def package(directory, name):
    (directory / name).mkdir(parents=True)
    (directory / name / "__init__.py").touch()
    return directory


def site(root, host):
    for folder in ("logs", "tmp"):
        (root / folder).mkdir(exist_ok=True)
    return Site({"root": root, "host": host, "name": "tvm", "prefix": "tvm-1"})


@given(st.binary(max_size=20), st.text(st.characters(codec="utf-8"), max_size=20))
def test_no_greeting_changes_a_reply(greeting, text):
    def execute(command, in_data, encoding_errors):
        done = subprocess.run(["sh", "-c", command], input=in_data, capture_output=True)
        streams = {"stdout": greeting + done.stdout, "stderr": greeting + done.stderr}
        return {"rc": done.returncode} | {name: data.decode(errors=encoding_errors) for name, data in streams.items()}

    reply = posix.run(SimpleNamespace(_low_level_execute_command=execute), "cat; exit 3", f"{text}.".encode())

    assert (reply["rc"], reply["stdout"], reply["stderr"]) == (3, f"{text}.", "")
    assert bool(reply["greeting"]) == bool(greeting)


def test_a_lost_connection_is_told_without_the_greeting():
    def execute(command, **options):
        raise AnsibleConnectionFailure(f"Failed to connect to the host via ssh: Welcome{posix.MARK}\nBroken pipe")

    with pytest.raises(AnsibleConnectionFailure, match=r"^The connection was lost\. Broken pipe$"):
        posix.run(SimpleNamespace(_low_level_execute_command=execute), ":")


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh"])
def test_env_sh_takes_off_pythonpath_only_what_hides_a_proved_package(tmp_path, shell):
    for name in ("numpy", "tests"):
        package(tmp_path / "prefixes/p/lib/python3.12/site-packages", name)
    entries = {"tvm": {"prefix": "p", "exports": {"conda_name": "tvm"}}}
    hiding = [package(tmp_path / "old tvm", "tvm"), package(tmp_path / "other-python", "numpy")]
    cann, own = package(package(tmp_path / "cann", "tbe"), "tvm"), package(tmp_path / "my *", "tests")
    script = shell_environment.activation(str(tmp_path), entries, "g") + 'printenv PYTHONPATH; echo "$TVM_HOME"'
    environment = {"PYTHONPATH": f"{hiding[0]}:{cann}::{hiding[1]}:{own}", "TVM_HOME": "kept", "PATH": "/usr/bin"}

    done = subprocess.run([shell, "-euc", script], env=environment, capture_output=True, text=True, check=True)

    assert done.stdout == f"{cann}::{own}\nkept\n"
    assert [str(path) in line for path, line in zip(hiding, done.stderr.splitlines(), strict=True)] == [True, True]


def test_a_home_that_holds_the_default_root_is_not_itself_a_root(tmp_path):
    for folder in (".hostforge", "downloads"):
        (tmp_path / folder).mkdir()
    assert f"foreign {tmp_path}/downloads" in probe_this_machine(tmp_path).root_problems


def test_the_compiler_of_an_active_conda_is_passed_over(tmp_path):
    for prefix, version in (("conda", 15), ("toolset", 11)):
        (tmp_path / prefix / "bin").mkdir(parents=True)
        (tmp_path / prefix / "bin/g++").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / prefix / "bin/g++").chmod(0o755)
    (tmp_path / "conda/conda-meta").mkdir()
    host = probe_this_machine(tmp_path / "root", f"{tmp_path}/conda/bin:{tmp_path}/toolset/bin:/usr/bin:/bin")
    assert (host.gcc, host.gcc_major) == (f"{tmp_path}/toolset/bin/g++", 11)


def test_a_host_does_not_take_anothers_proof_for_its_own(tmp_path):
    one, other = site(tmp_path, "one"), site(tmp_path, "other")
    assert one.run(["sh", "-c", 'echo "PROVED: elsewhere" >> "$0"', other.log], tmp_path) == ""


def test_a_lock_that_is_never_let_go_ends_the_wait_and_names_its_holder(monkeypatch):
    def refused():
        raise StepFailed("apt-get exited with status 100.", output=LOCKED)

    monkeypatch.setattr(apt_locks, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(apt_locks, "PAUSE_SECONDS", 0.01)
    with pytest.raises(StepFailed, match="has held apt's lock") as raised:
        apt_locks.when_free(refused)
    assert raised.value.lines == [LOCKED] and raised.value.host_at_fault


def test_a_file_that_another_host_has_just_stored_is_not_replaced(tmp_path):
    (tmp_path / "downloads").mkdir()
    record = f"a/file 0 4 {hashlib.sha256(b'data').hexdigest()}\ndata"
    receive = ["sh", ROLES / "core/files/receive.sh", tmp_path, "host", "1"]
    subprocess.run(receive, input=record, text=True, check=True)
    with (tmp_path / "downloads/a/file").open() as being_read:
        subprocess.run(receive, input=record, text=True, check=True)
        assert os.fstat(being_read.fileno()).st_nlink == 1
    assert sorted(os.listdir(tmp_path / "downloads/a")) == ["file", "file.sha256"]
