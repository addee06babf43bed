"""Inventories as people write them, through the real command and plain Ansible. Every host is this machine."""

import json
import os
import re
import subprocess

import pytest
from ansible.parsing.vault import VaultLib, VaultSecret

import hostforge as api
from tests.support.controller import BIN, REPOSITORY

# By host: its variables, and a part of its plan or of the error about it.
YAML_HOSTS = {
    "prefixed": ("{tvm_version: v0.13.0, hostforge_components: 'TVM，llvm'}", "tvm 0.13.0: build"),  # noqa: RUF001
    "number": ("{tvm_version: 0.26, tvm_cuda: yes}", "cuda 13.2: install"),
    "quoted": ("{tvm_cuda: 'false', cuda_version: 12.9}", "tvm 0.27.0.post1: install"),
    "sm": ("{hostforge_components: cuda, cuda_architectures: [sm_61, 8.6]}", "cuda 12.9: install"),
    "soc": (
        "{hostforge_components: cann_toolkit, cann_toolkit_soc: 910B, cann_toolkit_source: 软 件,"
        " cann_toolkit_version: 8.5.0, cann_toolkit_accept_eula: on}",
        "neither Ascend-cann-910b-ops_8.5.0",
    ),
    "relative": ("{hostforge_components: conda, conda_environments: 'a.yml,~/b.yml'}", "conda.b : install"),
    "template": ("{tvm_version: '{{ wanted }}', wanted: 0.25.0}", "tvm 0.25.0.post1: install"),
    # Newer Ansibles hide the value itself, but only an old TVM brings this LLVM.
    "vaulted": ("", "llvm 18.1.8: install"),
    "lost_zero": ("{tvm_version: 0.20}", 'tvm_version: "0.20"'),
    "driver": ("{cuda_driver_version: 550.120}", "may have lost a final 0"),
    "notepad": ("", "would not read"),
}
INI_HOSTS = {
    "ini_list": ("hostforge_components=cuda cuda_architectures=61,86", "cuda 12.9: install"),
    "ini_quotes": ('tvm_version="0.20"', "write tvm_version=v0.20"),
    "ini_advice": ("tvm_version=v0.20", "tvm 0.20.0: build"),
    "tvm_cuda=true": ("", "tvm_cuda stands among the inventory's hosts"),
}
EXPECTED = {name: said for name, (_, said) in (YAML_HOSTS | INI_HOSTS).items()} | {
    "from_script": "tvm 0.18.0: build",
    "constructed": "tvm 0.17.0: build",
}
LOCAL = "all:\n  hosts:\n    one: {ansible_connection: local}\n"


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding, newline="\r\n")
    return path


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """A directory of inventories of every kind, saved on Windows."""
    top = tmp_path / "我的 清单"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    hosts = "".join(f"    {name}: {variables}\n" for name, (variables, _) in YAML_HOSTS.items())
    write(top / "1.yml", f"# 实验室\nall:\n  hosts:\n{hosts}    constructed:\n", "utf-8-sig")
    write(top / "2.ini", "[旧]  # 实验室\n" + "".join(f"{name} {line}\n" for name, (line, _) in INI_HOSTS.items()))
    printed = {"all": {"hosts": ["from_script"]}, "_meta": {"hostvars": {"from_script": {"tvm_version": "0.18.0"}}}}
    (top / "3.sh").write_text(f"#!/bin/sh\necho '{json.dumps(printed)}'\n")
    (top / "3.sh").chmod(0o755)
    write(top / "4.yml", "plugin: constructed\ngroups: {old: inventory_hostname == 'constructed'}\n")
    write(top / "group_vars/old.yml", "tvm_version: 0.17.0  # 旧版\n", "utf-8-sig")
    write(top / "group_vars/all.yml", f"ansible_connection: local\nhostforge_root: {tmp_path}/根\n")
    write(top / "host_vars/notepad.yml.txt", "tvm_version: 0.13.0\n")
    sealed = VaultLib([("default", VaultSecret(b"sesame"))]).encrypt("0.19.0").decode().replace("\n", "\n  ")
    write(top / "host_vars/vaulted.yml", f"tvm_version: !vault |\n  {sealed}\n")
    write(tmp_path / "password", "sesame\n")
    write(tmp_path / "软 件" / f"Ascend-cann-toolkit_8.5.0_linux-{os.uname().machine}.run", "")
    for name in "ab":
        write(tmp_path / f"{name}.yml", f"name: {name}\ndependencies: [jq]\n", "utf-8-sig")
    write(tmp_path / "变 量.json", json.dumps({"hostforge_save_probes": str(tmp_path / "probes")}), "utf-8-sig")
    return top


def unmet(said):
    return {name: said.get(name) for name, expected in EXPECTED.items() if expected not in said.get(name, "")}


def test_every_form_through_the_wrapper(lab):
    report = api.plan(inventory=lab, extra_vars=["@~/变 量.json"], vault_password_files=["password"])
    said = {
        name: " ".join(
            [f"{title} {part.version}: {part.action}" for title, part in host.components.items()]
            + [f"{check.message} {check.fix}" for check in host.checks]
        )
        for name, host in report.hosts.items()
    }
    assert not unmet(said), report.error
    assert "cuda" not in report.hosts["quoted"].components


def test_every_form_through_plain_ansible(lab):
    command = [BIN / "ansible-playbook", REPOSITORY / "playbooks/plan.yml", "-i", lab, "-e", "@变 量.json"]
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(REPOSITORY / "src"), "LC_ALL": "C.UTF-8"}
    command += ["--vault-password-file", "password"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    lines = done.stdout.replace('\\"', '"').splitlines()
    said = {name: " ".join(line for line in lines if f"[{name}]" in line) for name in EXPECTED}
    assert not unmet(said), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hosts.yml", LOCAL + "  tvm_version: 0.13.0\n", "hosts.yml: The group all has the key 'tvm_version'"),
        ("hosts.yml", LOCAL + "\u3000\u3000tvm_cuda: true\n", "stands where a group belongs.*plain spaces"),
        ("hosts.yml", LOCAL.replace("one", "gpu[1:99999999]"), "a range's limit is 20,000"),
        ("hosts.yml", LOCAL.replace("one", "gpu[1:2001]"), "2001 hosts, and the limit is 2,000.*-l"),
        ("hosts.ini", "gpu[1:9999]-[1:9999]\n", "a range's limit is 20,000"),
        ("hosts.YML", LOCAL, r"must end in \.yml"),
        ("hosts.yml", ("# 实验室\n" + LOCAL).encode("gbk"), "hosts.yml.*UTF-8"),
        ("hosts", "one ansible_connection=local\n".encode("utf-16"), "hosts.*UTF-8"),
        ("hosts", "[lab]\none tvm_cuda = true\n", "hosts: line 2.*NAME=VALUE"),
        ("hosts.yml", LOCAL.replace("    one", "\tone"), "hosts.yml:3.*a tab"),
        ("group_vars/all.yml", "tvm_cuda: true\n".encode("utf-16"), "all.yml.*UTF-8"),
        ("group_vars/all.yml", "tvm_cuda=true\n", "all.yml.*NAME: VALUE"),
        ("group_vars/all.yml", "#" * 10_000_001, "all.yml has 10,000,001 bytes"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, cause):
    inventory = write(tmp_path / ("hosts.yml" if "/" in name else name), LOCAL)
    write(tmp_path / name, "").write_bytes(content if isinstance(content, bytes) else content.encode())
    report = api.status(inventory=inventory)
    assert report.exit_status == 2 and not report.hosts
    assert re.search(cause, f"{report.error.message} {report.error.fix}"), report.error


def test_anchors_and_merges_are_let_through(tmp_path):
    anchor = f"x-common: &common {{ansible_connection: local, hostforge_root: {tmp_path}/a}}\n"
    hosts = f"all:\n  hosts:\n    one: {{<<: *common, hostforge_root: {tmp_path}/b}}\n"
    report = api.status(inventory=write(tmp_path / "hosts.yml", anchor + hosts))
    assert report.hosts["one"].root == f"{tmp_path}/b"
    assert "gives 'hostforge_root' again" in report.warnings[0].message
