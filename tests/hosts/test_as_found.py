"""One root, shared by a host with every oddity and by one with no Python. The tests run in order."""

import json
import subprocess

import pytest

from ansible_collections.hostforge.stack.plugins.plugin_utils.posix import PIECE_BYTES
from tests.lab import hosts, oddities
from tests.lab.oddities import STRAYS, aside, printed
from tests.lab.podman import podman
from tests.support.controller import BIN, hostforge
from tests.support.standin_sources import mirrored

ROOT = "/opt/hostforge"
VOLUME = "hostforge-lab-as-found"
# apt's and dpkg's four, let go one by one as the log shows that each has been met.
HOLD_LOCKS = f"""
import fcntl, pathlib, time
log = pathlib.Path("{ROOT}/logs/locks@odd.log")
names = ["lib/apt/lists/lock", "lib/dpkg/lock-frontend", "cache/apt/archives/lock", "lib/dpkg/lock"]
held = {{f"/var/{{name}}.": open(f"/var/{{name}}", "w") for name in names}}
for file in held.values():
    fcntl.lockf(file, fcntl.LOCK_EX)
for _ in range(600):
    for name, file in held.items():
        if log.exists() and name in log.read_text():
            file.close()
    time.sleep(0.2)
"""


@pytest.fixture(scope="module")
def pair():
    podman("volume", "rm", "--force", VOLUME)
    podman("volume", "create", "--opt=type=tmpfs", "--opt=device=tmpfs", "--opt=o=mode=755", VOLUME)
    shared = ["-v", f"{VOLUME}:{ROOT}:exec"]
    odd = hosts.start("odd", "debian12", [*shared, *oddities.NOEXEC_TMP])
    bare = hosts.start("odd-bare", "debian12", shared)
    aside(bare, "rm /usr/bin/python3*")
    oddities.settle_in(odd)
    oddities.greet(bare)
    yield odd, bare
    hosts.stop(odd.name)
    hosts.stop(bare.name)
    podman("volume", "rm", VOLUME)


@pytest.fixture(scope="module")
def odd(pair):
    return pair[0]


@pytest.fixture(scope="module")
def both(pair, tmp_path_factory):
    path = tmp_path_factory.mktemp("inventory") / "hosts.yml"
    hosts.write_inventory(path, {host.name: host.variables() for host in pair})
    path.write_text(path.read_text() + "builders: {hosts: {odd: }}\n")
    return path


def play(inventory, tmp_path, *tasks):
    (tmp_path / "play.yml").write_text(json.dumps([{"hosts": "all", "gather_facts": False, "tasks": tasks}]))
    command = [BIN / "ansible-playbook", "-i", inventory, tmp_path / "play.yml"]
    done = subprocess.run(command, capture_output=True, errors="replace", stdin=subprocess.DEVNULL, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_host_is_as_odd_as_it_should_be(odd):
    script = "locale charmap; umask; cp /bin/true /tmp; /tmp/true || echo noexec; /usr/bin/python3 -c 0 || echo broken"
    assert printed(odd, "root", script) == ["GBK", "0077", "noexec", "broken"]
    assert "无法访问" in odd.run("ls /nowhere", "plain", check=False).stderr


def test_two_hosts_fill_one_root_at_once(pair, both):
    aside(pair[0], f"echo mine > {ROOT}/notes.txt")

    reports = hostforge("apply", both, hostforge_components=["tvm"]).report["hosts"]

    for host in pair:
        assert "ran it" in reports[host.name]["components"]["tvm"]["proof"]
        assert printed(host, "root", f". {ROOT}/env.sh; echo $HOSTFORGE_GENERATION") == [
            f"{ROOT}/hosts/{host.name}/generations/1"
        ]
    assert aside(pair[0], f"find {ROOT} ! -type l ! -perm -o=r; ls -A {ROOT}/tmp; cat {ROOT}/notes.txt") == "mine"
    hostforge("status", both, hostforge_components=["tvm"])


@pytest.mark.parametrize(("user", "shell"), [("root", "bash"), ("plain", "zsh"), ("sudoer", "sh")])
def test_each_user_gets_the_tvm_that_was_proved_and_keeps_their_own_modules(odd, user, shell):
    python = "python -c 'import tvm, my_module; print(tvm.__file__); print(my_module.__file__)'"
    found, own = printed(odd, user, f". {ROOT}/env.sh; conda activate tvm; {python}", shell)
    assert found.startswith(f"{ROOT}/hosts/odd/generations/1/envs/tvm/") and own.startswith(STRAYS)


def test_another_user_makes_an_environment_of_their_own(odd):
    create = "conda create --quiet --yes --offline --no-default-packages --name mine >&2"
    script = f". {ROOT}/env.sh; {create}; conda activate mine; echo $CONDA_PREFIX"
    assert printed(odd, "plain", script) == ["/home/plain/.conda/envs/mine"]


def test_another_user_can_look_but_is_refused_a_change(odd, inventory_of):
    aside(odd, f"chmod a+w {ROOT}")
    theirs = inventory_of(odd, "plain", hostforge_root=ROOT, hostforge_components=["tvm"])
    hostforge("status", theirs)
    assert "another user's root" in hostforge("remove", theirs, "tvm", expect=2).messages


def test_a_build_is_made_once_and_shared_but_not_on_noexec(both, tmp_path):
    wanted = {"hostforge_components": ["mindspore"], "mindspore_version": "2.5.0", "mindspore_llvm": False}
    wanted |= mirrored("mindspore", tmp_path, "2.5.0")
    refused = hostforge("plan", both, "-l", "odd", hostforge_build_directory="/tmp", expect=2, **wanted)
    assert "/tmp is mounted noexec" in refused.messages

    reports = hostforge("apply", both, **wanted).report["hosts"]

    assert not [
        check for host in reports.values() for check in host["checks"] if "not in the cache" in check["message"]
    ]
    assert all("loss fell" in host["components"]["mindspore"]["proof"] for host in reports.values())
    assert reports["odd"]["components"]["mindspore"]["action"] == "build"
    assert reports["odd-bare"]["components"]["mindspore"]["action"] in ("unpack", "install")


def test_gc_leaves_what_people_keep_in_the_roots_folders(odd, inventory_of):
    theirs = ["builds/my-project", "downloads/data.zip", "logs/train-202601.log", "tmp/tmp20260101"]
    debris = ["downloads/" + "0" * 64, "logs/tvm-1-0123456789ab-abcdef@odd.log", "tmp/hostforge-abcd_123"]
    names = " ".join([*theirs, *debris])
    aside(odd, f"cd {ROOT}; touch -d '2 days ago' {names} logs/*")
    logs = aside(odd, f"ls {ROOT}/logs/conda-*")
    hostforge("gc", inventory_of(odd))
    assert aside(odd, f"cd {ROOT}; ls -d {names} || true").split() == theirs
    assert aside(odd, f"ls {ROOT}/logs/conda-*") == logs


def test_each_of_apts_locks_is_waited_for(odd, inventory_of, tmp_path):
    podman("exec", "--detach", odd.container, "python3", "-c", HOLD_LOCKS)
    site = {"root": ROOT, "host": "odd", "name": "locks", "prefix": "locks"}
    task = {"hostforge.stack.distro_packages": {"site": site, "manager": "apt", "packages": ["tree"]}}
    play(inventory_of(odd, "sudoer", ansible_become=True, ansible_python_interpreter="python3"), tmp_path, task)
    assert aside(odd, f"tree --version >&2 && grep -c 'Could not get lock' {ROOT}/logs/locks@odd.log") == "4"


def test_files_come_back_whole_past_the_greeting(odd, inventory_of, tmp_path):
    sizes = [0, PIECE_BYTES, PIECE_BYTES + 1]
    aside(odd, "\n".join(f"yes | head -c {size} > /srv/{size}" for size in sizes))
    task = {"hostforge.stack.fetch": {"files": [f"/srv/{size}" for size in sizes], "directory": str(tmp_path)}}
    play(inventory_of(odd), tmp_path, task)
    assert all((tmp_path / str(size)).read_bytes() == (b"y\n" * size)[:size] for size in sizes)


def test_ansibles_own_actions_get_past_the_greeting(odd, inventory_of, tmp_path):
    copy = {"copy": {"content": "whole", "dest": "/srv/copied"}}
    task = {"hostforge.stack.builtin": copy, "environment": {"PYTHONHOME": "", "PYTHONPATH": ""}}
    play(inventory_of(odd, ansible_python_interpreter="/usr/bin/python3"), tmp_path, task)
    assert aside(odd, "cat /srv/copied; ls /root") == "whole"
