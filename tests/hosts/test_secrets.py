"""Planted secrets reach no file, output or command line, here or on a host, and odd text stays text there."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from hostforge.directories import COLLECTIONS
from hostforge.planner.tables import table
from hostforge.supply.conda import channel_url
from tests.lab import hosts
from tests.standins import tvm
from tests.support.controller import BIN, hostforge
from tests.support.git_server import smart_git
from tests.support.leaks import (
    IN_A_URL,
    LOGIN,
    PATH_TOKEN,
    SOUGHT,
    STEM,
    files_with_a_secret,
    found_in,
    sampled_processes,
)
from tests.support.replies import FORGED_EVENT
from tests.support.upstream import Upstream
from tests.support.web import serving

ODD = 'it\'s "$(touch /tmp/ran)" `touch /tmp/ran` {{ 7 * 7 }} {% if %}\n\\n \x1b[31m; <b>中文'
SEARCH = "grep -rlaF -f - /etc /home /opt /root /run /srv /tmp /var <<'END'\n{}\nEND".format("\n".join(SOUGHT))


class Lab:
    """One host, used through sudo with a password, and a mirror with one. All of that is in a vault."""

    def __init__(self, host, own, written, mirror):
        self.host, self.own, self.written = host, own, written
        host.run(f"echo {shlex.quote(f'guarded:{STEM} $udo')} | chpasswd")
        upstream = table("tvm")["repository"]
        secrets = {
            "ansible_become_password": f"{STEM} $udo",
            "hostforge_conda_channel": [f"{mirror}/t/{PATH_TOKEN}/none", "upstream"],
            "hostforge_pypi_index": [f"{mirror}/none?token={STEM}", f"{mirror}/simple", "upstream"],
            "hostforge_git_mirrors": {upstream: f"{mirror}/tvm", upstream.rpartition("/")[0] + "/": f"{mirror}/"},
            "hostforge_cache_url": f"{mirror}/{PATH_TOKEN}/cache",
            "hostforge_proxy": mirror,
            "vault_patch": f"{mirror}/broken.patch?token={STEM}",
        }
        (own / "vault.yml").write_text(yaml.safe_dump(secrets))
        (own / "password").write_text(f"{STEM} vault")
        encrypt = [BIN / "ansible-vault", "encrypt", "--vault-password-file", "password", "vault.yml"]
        subprocess.run(encrypt, cwd=own, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        # The mirror is the proxy too, and what it is asked to pass on it refuses.
        direct = ["127.0.0.1", urlsplit(channel_url()).hostname, "pypi.org", "pythonhosted.org"]
        variables = host.variables("guarded") | {"hostforge_no_proxy": direct, "hostforge_build_disk_gb": 1}
        self.inventory = hosts.write_inventory(written / "hosts.yml", {host.name: variables})

        lasting = Path(os.environ["XDG_CACHE_HOME"], "hostforge")
        shutil.copytree(lasting / "resolutions", written / "cache/hostforge/resolutions")
        for name in ("downloads", "repodata"):
            (written / "cache/hostforge" / name).symlink_to(lasting / name)

    def run(self, verb, *arguments, **keywords):
        places = {"XDG_CACHE_HOME": "cache", "XDG_STATE_HOME": "state", "XDG_RUNTIME_DIR": "", "TMPDIR": ""}
        environment = {name: str(self.written / place) for name, place in places.items()} | {"A_TOKEN": STEM}
        options = ["-b", "-vvv", "--vault-password-file", self.own / "password", "-e", f"@{self.own}/vault.yml"]
        options += ["--report", self.written / f"{verb}.html"]
        with sampled_processes() as processes:
            done = hostforge(verb, self.inventory, *arguments, *options, environment=environment, **keywords)
        assert any(line.startswith(b"ssh") for line in processes)
        assert found_in(b"\n".join([*processes, done.stderr.encode(), str(done.report).encode()])) == []
        assert "\x1b" not in done.stderr
        return done

    def assert_no_secret_is_stored(self):
        assert files_with_a_secret(self.written) == {}
        assert self.host.run(f"echo {STEM} >/srv/control; {SEARCH}").stdout == "/srv/control\n"


@pytest.fixture(scope="module")
def lab(start_host, tmp_path_factory, www):
    Upstream(www)
    repository = tvm.create(www, "0.13.0")
    with (repository / "CMakeLists.txt").open("a") as file:
        file.write(f'message(FATAL_ERROR "{FORGED_EVENT} {{{{ 7 * 7 }}}} <script>")\n')
    (www / "broken.patch").write_bytes(subprocess.check_output(["git", "diff"], cwd=repository))
    with serving(www, LOGIN, smart_git(www)) as (url, _):
        host = start_host("secrets", "debian12", ["--tmpfs", "/opt/hostforge:exec,size=12g"])
        directories = map(tmp_path_factory.mktemp, ("own", "written"))
        yield Lab(host, *directories, url.replace(LOGIN, IN_A_URL))


def environment_with(lab, **fields):
    """From a file, as Ansible itself renders what an inventory holds."""
    file = lab.written / "environment.yml"
    file.write_text(yaml.safe_dump({"name": "work", "variables": {"ODD": ODD}}))
    return {"hostforge_components": ["conda"], "conda_environments": [{"file": str(file), **fields}]}


def test_an_install_and_a_failure(lab):
    assert lab.run("apply", **environment_with(lab, pip=["plot"])).actions["conda.work"] == "install"
    assert "No set of wheels" in lab.run("apply", expect=2, **environment_with(lab, pip=["plot==0.0.0.7"])).messages

    shown = lab.host.run('. /opt/hostforge/env.sh; conda activate work; printf %s "$ODD"; test ! -e /tmp/ran')
    assert shown.stdout == ODD
    lab.assert_no_secret_is_stored()


@pytest.mark.slow
def test_every_other_verb_around_a_source_build(lab):
    wanted = {"hostforge_components": ["conda", "tvm"], "tvm_version": "0.13"}
    lab.run("apply", "conda")
    lab.run("plan", "--save-probes", lab.written / "probes", **wanted)
    assert lab.run("apply", **wanted).actions["tvm"] == "build"
    failed = lab.run("apply", expect=1, **wanted, tvm_patches=["{{ vault_patch }}"])
    assert "{{ 7 * 7 }} <script>" in " ".join(failed.host["failure"]["lines"])
    assert "<script" not in (lab.written / "apply.html").read_text()
    assert "{{ 7 * 7 }}" in lab.run("logs", **wanted).stderr
    for verb in ("rebuild", "status", "verify", "cancel", "lock"):
        lab.run(verb, **wanted)
    lab.run("bundle", lab.written / "all.bundle", **wanted)
    lab.assert_no_secret_is_stored()
    for arguments in (["rollback"], ["remove", "tvm"], ["gc"]):
        lab.run(*arguments, **wanted)
    lab.assert_no_secret_is_stored()


def test_ansibles_own_modules_work_behind_the_guard(lab, tmp_path):
    (tmp_path / "greet.sh").write_text('echo "hello $1"; exit 3')
    calls = [
        {"group": {"name": "lab"}},
        {"user": {"name": "lab", "group": "lab"}},
        {"copy": {"content": "{{ odd }}", "dest": "/run/odd", "mode": "0644"}},
        {"command": {"argv": ["cp", "/run/odd", "/run/odder"], "creates": "/run/odder"}},
        {"raw": "cp /run/odder /run/oddest"},
    ]
    tasks = [{"hostforge.stack.builtin": call} for call in calls]
    script = {"script": {"cmd": "greet.sh you", "executable": "/bin/sh"}}
    check = "seen.rc != 3 or seen.stdout_lines != ['hello you']"
    tasks.append({"hostforge.stack.builtin": script, "register": "seen", "failed_when": check})
    play = {"hosts": "all", "gather_facts": False, "vars": {"odd": "{{ lookup('env', 'ODD') }}"}, "tasks": tasks}
    (tmp_path / "play.yml").write_text(yaml.safe_dump([play]))
    inventory = hosts.write_inventory(tmp_path / "hosts.yml", {"lab": lab.host.variables()})
    environment = os.environ | {"ANSIBLE_COLLECTIONS_PATH": str(COLLECTIONS), "ODD": ODD}

    command = [BIN / "ansible-playbook", "-i", inventory, tmp_path / "play.yml"]
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout
    assert lab.host.run("id -gn lab; cat /run/oddest; find /root/.ansible/tmp -mindepth 1").stdout == f"lab\n{ODD}"
