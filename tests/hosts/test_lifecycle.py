"""One Debian 12 host with all five components, from bare to removed. The tests run in order."""

import os
import subprocess
import zipfile

import pytest

from tests.lab import hosts
from tests.support.controller import BIN, REPOSITORY, hostforge
from tests.support.web import serving

ROOT = "/opt/hostforge"
COMPONENTS = ["conda", "llvm", "cuda", "tvm", "mindspore"]
WHEEL_METADATA = "Metadata-Version: 2.1\nName: apache-tvm\nVersion: 0.27.0\nRequires-Dist: numpy\n"
OUTSIDE_THE_ROOT = "cat ~/.bashrc ~/.profile /etc/profile /etc/bash.bashrc; ls -A ~ /etc/profile.d /usr/bin"


@pytest.fixture(scope="module")
def host(start_host):
    host = start_host("lifecycle")
    host.run(f"mkdir -p {ROOT} ~/.ansible; echo mine > {ROOT}/notes.txt; echo 'echo Welcome; umask 077' >> ~/.bashrc")
    return host


@pytest.fixture(scope="module")
def inventory(host, inventory_of):
    return inventory_of(host, hostforge_components=COMPONENTS, tvm_cuda=True)


def last_line(host, script, **options):
    return host.run(script, **options).stdout.splitlines()[-1]


def generation(host):
    return last_line(host, f"readlink -f {ROOT}/current")


def changed(result):
    return {name: action for name, action in result.actions.items() if action != "keep"}


def test_plan_changes_nothing(host, inventory):
    assert hostforge("plan", inventory).actions == dict.fromkeys([*COMPONENTS, "toolchain"], "install")
    assert last_line(host, f"ls -A {ROOT} | xargs") == "notes.txt"


def test_apply_proves_all_five_and_writes_only_in_the_root(host, inventory):
    before = host.run(OUTSIDE_THE_ROOT).stdout
    components = hostforge("apply", inventory).host["components"]
    assert all(components[name]["proof"] for name in COMPONENTS)
    assert "no GPU" in components["cuda"]["proof"] and "nvcc" in components["tvm"]["proof"]
    assert host.run(OUTSIDE_THE_ROOT).stdout == before


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_another_user_activates_tvm(host, shell):
    script = f". {ROOT}/env.sh; conda activate tvm; python -c 'import tvm; print(tvm.__version__)'"
    assert last_line(host, f'{shell} -euc "{script}"', user="plain").startswith("0.27")


def test_a_second_apply_is_one_call_and_no_download(host, inventory, tmp_path):
    counter = tmp_path / "ssh"
    counter.write_text(f'#!/bin/sh\necho >> {tmp_path}/calls\nexec ssh "$@"\n')
    counter.chmod(0o755)
    with serving(tmp_path) as (url, requested):
        mirrors = {"hostforge_conda_channel": url, "hostforge_pypi_index": url}
        empty_cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        result = hostforge("apply", inventory, ansible_ssh_executable=counter, environment=empty_cache, **mirrors)
    assert (result.host["status"], changed(result), requested) == ("ok", {}, [])
    assert (tmp_path / "calls").read_text() == "\n"


def test_plain_ansible_wants_the_same_host(host, inventory, tmp_path):
    (tmp_path / "play.yml").write_text("- {hosts: all, gather_facts: false, roles: [hostforge.stack.tvm]}")
    for directory, playbook in ((REPOSITORY, "playbooks/site.yml"), (tmp_path, "play.yml")):
        command = [BIN / "ansible-playbook", "-i", inventory, playbook]
        done = subprocess.run(command, cwd=directory, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0 and "changed=0" in done.stdout, done.stdout


def test_one_changed_version_redoes_it_and_its_dependants(host, inventory):
    plan = hostforge("plan", inventory, cuda_version="13.1")
    assert plan.host["components"]["cuda"]["reason"] == "cuda_version changed: 13.2 -> 13.1"
    host.run(f". {ROOT}/env.sh; declare -x > /tmp/job")
    before = last_line(host, f"readlink {ROOT}/current/{{conda,llvm,mindspore}} | xargs")

    assert changed(hostforge("apply", inventory, cuda_version="13.1")) == {"cuda": "install", "tvm": "install"}

    assert last_line(host, f"readlink {ROOT}/current/{{conda,llvm,mindspore}} | xargs") == before
    assert "release 13.1" in host.run(f"{ROOT}/current/cuda/bin/nvcc --version").stdout
    assert "release 13.2" in host.run(". /tmp/job; nvcc --version").stdout
    assert changed(hostforge("plan", inventory)) == {}


def test_roles_listed_together_make_one_generation(host, inventory, tmp_path):
    roles = (
        "[{role: hostforge.stack.cuda, cuda_version: '13.2'}, {role: hostforge.stack.mindspore, mindspore_glog_v: 3}]"
    )
    (tmp_path / "play.yml").write_text(f"- {{hosts: all, gather_facts: false, roles: {roles}}}")
    number = int(os.path.basename(generation(host)))
    command = [BIN / "ansible-playbook", "-i", inventory, tmp_path / "play.yml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)

    assert done.returncode == 0 and "its prefix is still on the host" in done.stdout, done.stdout
    assert int(os.path.basename(generation(host))) == number + 1
    assert (
        last_line(host, f". {ROOT}/env.sh; echo $GLOG_v $(nvcc --version | grep -o 'release ....')") == "3 release 13.2"
    )
    assert changed(hostforge("apply", inventory)) == {}


def test_a_deleted_llvm_config_shows_and_is_repaired(host, inventory):
    host.run(f"rm {ROOT}/current/llvm/bin/llvm-config")
    status = hostforge("status", inventory, expect=1)
    assert "bin/llvm-config is missing" in status.host["components"]["llvm"]["reason"]
    assert changed(hostforge("apply", inventory)) == {"llvm": "repair"}
    assert last_line(host, f"{ROOT}/current/llvm/bin/llvm-config --version") == "22.1.2"
    hostforge("status", inventory)


def test_a_package_added_by_hand_is_named(host, inventory):
    host.run(f"cd {ROOT}/current/tvm/lib/python3.12/site-packages; mkdir by_hand-1.0.dist-info")
    assert "by-hand-1.0" in hostforge("status", inventory).messages
    assert "by-hand-1.0" in hostforge("plan", inventory, tvm_packages=["six"]).messages


def test_a_proof_that_exits_quietly_fails_and_no_secret_is_kept(host, inventory, tmp_path):
    (tmp_path / "www").mkdir()
    with zipfile.ZipFile(tmp_path / "www/apache_tvm-0.27.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tvm/__init__.py", "raise SystemExit(0)")
        metadata = {"METADATA": WHEEL_METADATA, "RECORD": ""}
        for name, text in (metadata | {"WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n"}).items():
            wheel.writestr(f"apache_tvm-0.27.0.dist-info/{name}", text)
    before, prefixes = generation(host), last_line(host, f"ls {ROOT}/prefixes | xargs")
    environment = {"XDG_STATE_HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "TOKEN": "hunter3"}

    with serving(tmp_path / "www", "me:hunter2") as (url, _):
        source = f"{url}/apache_tvm-0.27.0-py3-none-any.whl"
        result = hostforge("apply", inventory, "-vvv", tvm_source=source, environment=environment, expect=1)

    assert "ended without a result" in result.messages and "first one seen is pinned" in result.messages
    assert (generation(host), last_line(host, f"ls {ROOT}/prefixes | xargs")) == (before, prefixes)
    written = [path.read_text(errors="replace") for path in tmp_path.rglob("*") if path.is_file()]
    assert not any("hunter" in text for text in [*written, result.stderr, str(result.report)])
    assert host.run(f"grep -r hunter {ROOT}/logs {ROOT}/hosts ~/.ansible", check=False).returncode == 1


def test_a_listed_gpu_that_does_not_work_fails_the_host(host, inventory):
    before = generation(host)
    host.run("printf '#!/bin/sh\\necho 595.45.04, 9.0, H100' | install /dev/stdin /usr/local/bin/nvidia-smi")
    failure = hostforge("apply", inventory, expect=1).host["failure"]
    host.run("rm /usr/local/bin/nvidia-smi")
    assert failure["component"] == "cuda" and "driver" in failure["lines"][0]
    assert last_line(host, f"test -s {failure['log']} && echo kept") == "kept"
    assert generation(host) == before


def test_verify_catches_what_the_probe_cannot_see(host, inventory):
    assert "ran its code" in hostforge("verify", inventory, "llvm").host["components"]["llvm"]["proof"]
    host.run(f"rm -r {ROOT}/current/tvm/lib/python3.12/site-packages/numpy")
    failure = hostforge("verify", inventory, "tvm", expect=1).host["failure"]
    assert failure["lines"] == ["ModuleNotFoundError: No module named 'numpy'"]
    assert changed(hostforge("apply", inventory)) == {"tvm": "repair"}


def test_an_existing_cuda_is_adopted(host, inventory):
    adopt = {"hostforge_root": "/opt/second", "cuda_method": "existing"}
    assert "has no nvcc" in hostforge("apply", inventory, "cuda", expect=2, **adopt).messages
    result = hostforge("apply", inventory, "cuda", cuda_home=f"{ROOT}/current/cuda", **adopt)
    assert result.host["components"]["cuda"]["version"] == "13.2"


def test_unreachable_and_unknown_hosts_stop_no_other(host, tmp_path):
    closed = host.variables() | {"ansible_port": hosts.free_port()}
    unknown_key = host.variables("plain") | {"ansible_ssh_args": f"-oUserKnownHostsFile={tmp_path}/none"}
    good = host.variables() | {"mindspore_glog_v": 1}
    inventory = hosts.write_inventory(tmp_path / "hosts.yml", {"closed": closed, "unknown": unknown_key, "good": good})

    reports = hostforge("apply", inventory, "mindspore", expect=1).report["hosts"]

    assert [reports[name]["status"] for name in ("closed", "unknown", "good")] == ["unreachable"] * 2 + ["changed"]
    assert "host key is unknown" in reports["unknown"]["failure"]["fix"]


def test_remove_takes_out_only_what_is_named(host, inventory):
    assert "tvm needs cuda" in hostforge("remove", inventory, "cuda", expect=2).messages
    hostforge("remove", inventory, "cuda", "tvm")
    assert last_line(host, f"ls {ROOT}/current | xargs") == "conda env.sh envs generation.json llvm mindspore toolchain"
    assert last_line(host, f"cat {ROOT}/notes.txt") == "mine"


def test_gc_frees_what_is_unused_and_spares_the_rest(host, inventory):
    def prefixes():
        return last_line(host, f"ls {ROOT}/prefixes | xargs").split()

    host.run(f"mkdir {ROOT}/envs/mine; cd {ROOT}/prefixes/cuda-13.1-*; setsid sleep 600 >/dev/null 2>&1 </dev/null &")
    before = prefixes()
    assert "Would free" in hostforge("gc", inventory, "--dry-run", hostforge_keep_generations=1).messages
    assert prefixes() == before

    said = hostforge("gc", inventory, hostforge_keep_generations=1).messages

    assert "is in use" in said and "added by hand" in said
    assert [name.split("-")[0] for name in prefixes()] == ["conda", "cuda", "llvm", "mindspore", "toolchain", "tvm"]
    assert last_line(host, f"cat {ROOT}/notes.txt; ls {ROOT}/envs") == "mine"
    hostforge("verify", inventory)
