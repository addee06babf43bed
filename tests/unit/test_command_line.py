"""Bad input, through the real command and Ansible. The only host is this machine, and nothing is installed."""

import json
import subprocess
import sys

import pytest
import yaml

import hostforge as api
from hostforge.scaffold import EXAMPLES, examples
from scripts.role_readmes import readmes
from tests.support.controller import BIN, HOSTFORGE
from tests.support.planning import DEBIAN, plan, with_npus

LOCAL = "all:\n  hosts:\n    one: {ansible_connection: local}\n    two:\n      ansible_connection: local\n"


def run(*arguments):
    return subprocess.run([HOSTFORGE, *map(str, arguments)], capture_output=True, text=True, stdin=subprocess.DEVNULL)


@pytest.mark.parametrize(
    ("inventory", "arguments", "cause"),
    [
        (LOCAL, ["-e", "tvm_verison=0.27"], "Did you mean tvm_version?"),
        (LOCAL, ["tmv"], "tmv is not a component"),
        (LOCAL + "      tvm_version: 0.20\n", ["conda"], 'tvm_version: "0.20"'),
        (LOCAL + "  vars: [\n", [], "hosts.yml"),
        (LOCAL, ["-l", "three"], "No host in the inventory matches three"),
        ("all:\n  hosts:\n", [], "No host in the inventory"),
        (LOCAL, ["-e", "@missing.yml"], "missing.yml"),
        (LOCAL, ["-i", "missing.yml"], "missing.yml does not exist"),
        (LOCAL, ["--frobnicate"], "--frobnicate"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_changes_nothing(tmp_path, inventory, arguments, cause):
    (tmp_path / "hosts.yml").write_text(inventory)
    done = run("apply", "--json", "-i", tmp_path / "hosts.yml", "-e", f"hostforge_root={tmp_path}/root", *arguments)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["format"]) == (2, False, 1)
    assert cause in f"{report['error']['message']} {report['error']['fix']}"
    assert not (tmp_path / "root").exists()


def test_a_refusal_reads_as_text(tmp_path):
    done = run("apply", "cuda", "-e", f"hostforge_root={tmp_path}/root cuda_version=13 cuda_architectures=61")
    assert done.returncode == 2
    assert 'Try: The nearest set that works has cuda_version: "12.9".' in done.stdout
    assert "{" not in done.stdout and "\x1b" not in done.stdout and "Traceback" not in done.stdout + done.stderr


def test_the_api_returns_the_report_and_opens_a_vault(tmp_path):
    (tmp_path / "secret.yml").write_text(f"hostforge_root: {tmp_path}/vaulted\n")
    (tmp_path / "password").write_text("open sesame")
    encrypt = [
        BIN / "ansible-vault",
        "encrypt",
        "--vault-password-file",
        tmp_path / "password",
        tmp_path / "secret.yml",
    ]
    subprocess.run(encrypt, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    variables = [f"@{tmp_path}/secret.yml"]

    report = api.status(extra_vars=variables, vault_passwords={"default": "open sesame"})

    # Ansible hides every value of a vault in what it reports.
    assert report.ok and report.hosts["localhost"].root == "$REDACTED$"
    assert "vault password" in api.status(extra_vars=variables).error.fix


def test_an_ini_inventory_saved_on_windows_is_read(tmp_path):
    (tmp_path / "hosts").write_text("[lab]\r\n# 本机\r\none ansible_connection=local\r\n", encoding="utf-8-sig")
    report = api.status(inventory=tmp_path / "hosts", extra_vars={"hostforge_root": tmp_path / "root"})
    assert report.ok and list(report.hosts) == ["one"]


def test_remove_wants_names():
    assert api.remove().exit_status == 2


def test_init_writes_an_inventory_and_never_over_one(tmp_path):
    assert run("init", tmp_path).returncode == 0
    assert run("status", "-i", tmp_path / "hosts.yml", "-e", f"hostforge_root={tmp_path}/root").returncode == 1
    (tmp_path / "hosts.yml").write_text("mine")
    assert run("init", tmp_path).returncode == 2
    assert (tmp_path / "hosts.yml").read_text() == "mine"


# test_windows.py plans the others.
@pytest.mark.parametrize("example", [name for name in examples() if "windows" not in name])
def test_every_example_can_be_planned(example, tmp_path):
    groups = yaml.safe_load((EXAMPLES / f"{example}.yml").read_text())
    (tmp_path / "downloads/open_source").mkdir(parents=True)
    packages = [f"Ascend-cann-{part}_9.1.0_linux-x86_64.run" for part in ("toolkit", "A3-ops")]
    for name in (*packages, "graph-autofusion.zip", "open_source/makeself-release-2.5.0-patch1.tar.gz"):
        (tmp_path / "downloads" / name).touch()
    for name, group in groups.items():
        if "hosts" in group and name != "builders":
            variables = groups["all"].get("vars", {}) | group.get("vars", {})
            assert not variables.get("cann_toolkit_accept_eula")
            host = with_npus("0xd802") if name == "npu" else DEBIAN
            done = plan(host, search=[tmp_path], **variables | {"cann_toolkit_accept_eula": True})
            assert done.steps and not done.refused, done.checks


def test_role_readmes_are_up_to_date():
    assert {path: path.read_text() for path in readmes()} == readmes(), "run scripts/role_readmes.py"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", ["rebuild", "remove"]),
        ("apply --sta", ["--stage"]),
        ("verify conda ll", ["llvm"]),
        ("init --example gp", ["gpu-fleet"]),
    ],
)
def test_bash_completes_verbs_options_and_components(typed, offered):
    script = f"""
        eval "$(_HOSTFORGE_COMPLETE=bash_source {HOSTFORGE})"
        COMP_WORDS=(hostforge {typed}); COMP_CWORD={len(typed.split())}
        _hostforge_completion {HOSTFORGE}; echo "${{COMPREPLY[@]}}"
    """
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == offered


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", HOSTFORGE, "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "hostforge.cli" in imported
    assert not imported & {"ansible", "ansible_runner", "click.shell_completion", "hostforge.planner", "jinja2", "rich"}
