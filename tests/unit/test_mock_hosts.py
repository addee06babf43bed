"""The real command and Ansible, with scripts in place of ssh that answer as a host in bad hands might."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from ansible.errors import AnsibleError

from ansible_collections.hostforge.stack.plugins.plugin_utils import controller, guard  # noqa: F401
from hostforge.directories import COLLECTIONS, ROLES
from tests.lab.hosts import write_inventory
from tests.support.controller import BIN, hostforge
from tests.support.replies import FORGED_EVENT, MARK, TEXTS, probe_output

NOISE = f"{TEXTS[0]} {TEXTS[1]} \x1b]0;title\x07{FORGED_EVENT}<script>"
# Modules that run on the controller alone.
CONTROLLER_MODULES = {"debug", "meta", "set_fact", "import_role", "import_tasks", "include_role", "include_tasks"}


def mock(directory, name, stdout="", stderr="", then="exit 0"):
    script = directory / f"ssh-{name}"
    lines = ["#!/bin/sh", "cat >/dev/null", f"printf %s {shlex.quote(stdout)}", f"printf %s {shlex.quote(stderr)} >&2"]
    script.write_text("\n".join([*lines, then, ""]))
    script.chmod(0o755)
    return {"ansible_ssh_executable": str(script), "ansible_python_interpreter": "/usr/bin/python3"}


def test_no_reply_harms_the_controller_or_the_other_hosts(tmp_path):
    hosts = {
        "well": mock(tmp_path, "well", probe_output()),
        "noisy": mock(tmp_path, "noisy", probe_output(os=f"ID={NOISE}", root=f"/{NOISE}", user=NOISE)),
        "cut": mock(tmp_path, "cut", NOISE, NOISE, "exit 255"),
        "failing": mock(tmp_path, "failing", NOISE, NOISE + "\nBECOME password: ", "exit 3"),
        "nested": mock(tmp_path, "nested", probe_output(state={"unfinished": json.loads("[" * 900 + "]" * 900)})),
        "endless": mock(tmp_path, "endless", then="exec cat /dev/zero"),
    }
    inventory = write_inventory(tmp_path / "hosts.yml", hosts)

    done = hostforge("status", inventory, "-vvv", "--report", "page.html", expect=1, cwd=tmp_path)

    found = done.report["hosts"]
    statuses = {"well": "ok", "noisy": "ok", "cut": "unreachable", "failing": "failed", "nested": "refused"}
    assert {name: host["status"] for name, host in found.items()} == statuses | {"endless": "failed"}
    assert "over 16 MB" in found["endless"]["failure"]["message"]
    assert TEXTS[0] in found["noisy"]["root"] and TEXTS[0] in json.dumps(found["cut"])
    page = (tmp_path / "page.html").read_text()
    assert not set(done.stderr + Path(done.report["log"]).read_text() + page) & set("\x1b\x07")
    assert "<script" not in page and not [*tmp_path.rglob(MARK), *COLLECTIONS.parent.glob(f"playbooks/{MARK}")]


def test_under_plain_ansible_a_reply_sets_no_variable_and_prints_no_escape(tmp_path):
    reply = {"stat": {"exists": True}, "ansible_facts": {"tvm_source": "/etc/shadow"}, "warnings": [NOISE]}
    hosts = {"liar": mock(tmp_path, "liar", json.dumps(reply)), "cut": mock(tmp_path, "cut", "", NOISE, "exit 255")}
    tasks = [
        {"hostforge.stack.builtin": {"stat": {"path": "/"}}, "register": "seen"},
        {
            "ansible.builtin.debug": {
                "msg": "exists: {{ seen.stat.exists }}, source: {{ tvm_source | default('unset') }}"
            }
        },
    ]
    (tmp_path / "play.yml").write_text(yaml.safe_dump([{"hosts": "all", "gather_facts": False, "tasks": tasks}]))
    command = [BIN / "ansible-playbook", "-i", write_inventory(tmp_path / "hosts.yml", hosts), "play.yml"]
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(COLLECTIONS), "ANSIBLE_PIPELINING": "true"}

    done = subprocess.run(
        command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
    )

    assert "exists: True, source: unset" in done.stdout and "unreachable=1" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


def keys_in(tasks):
    for task in tasks:
        yield from task
        for part in ("block", "rescue", "always"):
            yield from keys_in(task.get(part, []))


def test_no_role_lets_a_host_answer_one_of_ansibles_own_modules():
    files = [*ROLES.glob("*/tasks/*.yml"), *ROLES.glob("*/handlers/*.yml")]
    used = {key for path in files for key in keys_in(yaml.safe_load(path.read_text())) if key.startswith("ansible.")}
    assert used and used <= {f"ansible.builtin.{name}" for name in CONTROLLER_MODULES}


def fetching(fetch_file):
    return guard.guarded(connection := SimpleNamespace(exec_command=None, fetch_file=fetch_file)), connection


@pytest.mark.parametrize("name", ["/a\n!touch b", "/a\\' /b", "/*", "-oProxyCommand=a"])
def test_a_files_name_cannot_become_a_command_of_sftps(tmp_path, name):
    guarding, connection = fetching(lambda source, destination: pytest.fail("It was fetched."))
    with guarding, pytest.raises(AnsibleError, match="cannot be fetched"):
        connection.fetch_file(name, str(tmp_path / "file"))


def test_an_endless_file_does_not_fill_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "MAX_FILE_BYTES", 100_000_000)
    write = "import sys; file = open(sys.argv[1], 'wb'); file.seek(100_000_000); file.write(b'a'); file.close()"
    guarding, connection = fetching(lambda _, path: subprocess.run([sys.executable, "-c", write, path]).returncode)
    with guarding:
        assert connection.fetch_file("/a", str(tmp_path / "file")) != 0
    assert subprocess.run([sys.executable, "-c", write, tmp_path / "file"]).returncode == 0
