"""Planted secrets reach no file, output or command line of the controller's. Every server is on loopback."""

import os
import re
import subprocess
import time
from urllib.parse import quote

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hostforge.planner.model import Source
from hostforge.supply.fetcher import Fetcher
from hostforge.supply.resolver import Resolver
from hostforge.text import printable, without_secrets
from tests.standins import mindspore
from tests.support.controller import hostforge
from tests.support.git_server import smart_git
from tests.support.leaks import IN_A_URL, LOGIN, PATH_TOKEN, STEM, files_with_a_secret, found_in, sampled_processes
from tests.support.planning import after, plan, settings
from tests.support.upstream import Upstream
from tests.support.web import serving

SECRETS = st.text("aZ09%:@!._~-+=$&'(),;*", max_size=8).map(lambda noise: f"{noise}{STEM}{noise}")
# It is on a command line of git's, where a test that runs beside this one must not find it.
GIT_TOKEN = "Unsought0123456789"
FRAMES = st.sampled_from(["{}", "failed ({}).", "'{}'", "['https://a/b', '{}']", "https://a/b,{}", "https://a/{}"])


@given(SECRETS, FRAMES)
def test_no_login_token_or_query_is_stored_or_shown(secret, frame):
    urls = [f"https://me:{secret}@h/a", f"HTTP://{secret}@h:8", f"https://h/t/{secret}/c", f"http://h/a?k={secret}&b"]
    for text in map(frame.format, urls):
        assert STEM not in without_secrets(text) + printable(text)


@pytest.mark.parametrize(
    "text",
    [
        f"https://me:a/{STEM}@h/simple",
        f"https://me:a#{STEM}?@h/simple",
        f"me:{STEM}@h/simple",
        f"https://h/{PATH_TOKEN}/simple",
        f"https://h/t/{PATH_TOKEN}",
        f"https://h/{STEM}-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f/simple",
        f"gpu1 ansible_become_password='{STEM} {STEM}",
        f"https://me:\x1b[1m{STEM}\x00@h",
    ],
)
def test_a_mistyped_or_unusual_secret_is_not_shown(text):
    assert STEM not in printable(f"It is {text}.")


@pytest.mark.parametrize(
    "text",
    [
        "https://h:8080/pkg@1.0/a.tar.gz",
        "http://[::1]:80/a@b",
        "git@github.com:apache/tvm.git",
        "root@gpu1: Permission denied",
        "gpu1:/opt/hostforge/logs/tvm-1@gpu1.log",
        r"win1:C:\hf\logs\tvm-1@WIN1.log",
        "https://developer.download.nvidia.com/compute/cuda/12.9.0/local_installers/cuda_12.9.0_575.51.03_linux.run",
        "https://ascend-repo.obs.cn-east-2.myhuaweicloud.com/CANN/CANN%209.0.0/",
    ],
)
def test_an_ordinary_address_is_left_as_it_is(text):
    assert without_secrets(text) == printable(text) == text


@pytest.mark.parametrize("piece", ["a.", "://", "a:", "://a:b#", "://a?)", "\x1b[1", "ansible_", "://a/0123abcd-"])
def test_no_text_takes_long_to_clean(piece):
    started = time.process_time()
    printable(f"a://a @ {piece * (200_000 // len(piece))}")
    assert time.process_time() - started < 2


def test_a_plan_names_a_changed_variable_without_its_value():
    def with_token(token, installed=None):
        environment = {"name": "work", "packages": ["jq"], "variables": {"TOKEN": token, "MODE": "fast"}}
        return plan(installed=installed, hostforge_components=["conda"], conda_environments=[environment])

    assert with_token(f"{STEM}2", after(with_token(STEM))).steps["conda.work"].reason == "variables changed: TOKEN"


@pytest.fixture
def mirror(tmp_path_factory):
    """It wants a password, and has a channel, an index and git repositories, also under a token."""
    www = tmp_path_factory.mktemp("www")
    Upstream(www)
    mindspore.create(www, "2.5.0")
    (www / "t").mkdir()
    for place in (GIT_TOKEN, PATH_TOKEN, f"t/{PATH_TOKEN}"):
        (www / place).symlink_to(www)
    with serving(www, LOGIN, smart_git(www)) as (url, _):
        yield url.replace(LOGIN, IN_A_URL)


def fetched(source, **variables):
    given_settings = settings(**variables)
    return Fetcher(given_settings, []).fetch(Resolver(given_settings).file(source))


@pytest.mark.parametrize("way", ["source", "mirror"])
def test_gits_password_is_on_no_command_line_and_stays_out_of_the_users_store(tmp_path, monkeypatch, mirror, way):
    (tmp_path / "gitconfig").write_text(f"[credential]\nhelper = store --file {tmp_path}/stored\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    # git notes here the command line of each program that it starts, however briefly that runs.
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    url = f"{mirror}/mindspore" if way == "source" else "https://vendor.invalid/mindspore"
    variables = {"mindspore_source": url, "mindspore_version": "2.5.0"}
    variables["hostforge_git_mirrors"] = {"https://vendor.invalid/": f"{mirror}/"}

    fetched(Source(url, kind="git", ref="v2.5.0"), **variables)

    assert "remote-http" in (tmp_path / "trace").read_text() and "akg" in (tmp_path / "trace").read_text()
    assert files_with_a_secret(tmp_path) == {}


def test_a_tree_does_not_remember_the_token_in_its_mirrors_path(tmp_path, mirror):
    mirrors = {"https://vendor.invalid/": f"{mirror}/{GIT_TOKEN}/"}
    fetched(Source("https://vendor.invalid/mindspore", kind="git", ref="v2.5.0"), hostforge_git_mirrors=mirrors)
    assert files_with_a_secret(tmp_path, re.compile(GIT_TOKEN.encode())) == {}


def test_a_directorys_git_goes_to_hosts_without_its_passwords(tmp_path, tmp_path_factory):
    tree = mindspore.create(tmp_path_factory.mktemp("tree"), "2.5.0")
    with (tree / ".git/config").open("a") as file:
        file.write(f'[remote "origin"]\n\turl = https://{IN_A_URL}@h/a\n[http]\n\textraHeader = Token: {STEM}\n')
    (tree / ".git/FETCH_HEAD").write_text(f"https://h/{PATH_TOKEN}/a")

    archive = fetched(Source(str(tree), kind="directory"))

    assert files_with_a_secret(tmp_path) == {}
    subprocess.run(["tar", "-xf", archive], cwd=tmp_path, check=True)
    assert subprocess.check_output(["git", "describe", "--tags"], cwd=tmp_path / "source") == b"v2.5.0\n"


def run_and_search(tmp_path, inventory, *arguments, expect):
    environment = {"A_TOKEN": STEM, "TMPDIR": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    options = ["-vvv", "--report", tmp_path / "page.html", "-e", f"hostforge_lock_file={tmp_path}/hosts.lock"]
    with sampled_processes() as processes:
        done = hostforge(arguments[0], inventory, *arguments[1:], *options, expect=expect, environment=environment)
    assert any(b"hostforge" in line for line in processes)
    assert found_in(b"\n".join([*processes, done.stderr.encode(), str(done.report).encode()])) == []
    for path in files_with_a_secret(tmp_path):
        # The solvers' own caches know an index by its address.
        assert any(
            not parent.stat().st_mode & 0o077 for parent in path.parents if tmp_path / "cache" in parent.parents
        ), path
        assert not found_in(os.fsencode(path) + path.read_bytes().replace(PATH_TOKEN.encode(), b""))
    return done


def test_a_lock_through_private_mirrors_leaves_no_secret(tmp_path, tmp_path_factory, mirror):
    variables = {"hostforge_components": ["conda"], "conda_environments": [{"name": "work", "pip": ["plot"]}]}
    wrong = mirror.replace(quote("ü"), "")
    hosts = {
        "good": {
            "hostforge_conda_channel": [f"{wrong}/conda", f"{mirror}/t/{PATH_TOKEN}/conda"],
            "hostforge_pypi_index": [f"{mirror}/none?token={STEM}", f"{mirror}/{PATH_TOKEN}/simple"],
        },
        "no-channel": {"hostforge_conda_channel": f"{wrong}/{PATH_TOKEN}/conda?token={STEM}", "conda_version": "1"},
        "no-proxy": {"hostforge_conda_channel": f"{mirror}/conda", "hostforge_proxy": wrong, "conda_version": "2"},
        "no-index": {
            "hostforge_conda_channel": f"{mirror}/conda",
            "hostforge_pypi_index": f"{wrong}/{PATH_TOKEN}/simple",
            "conda_environments": [{"name": "work", "pip": ["other"]}],
        },
    }
    inventory = tmp_path_factory.mktemp("inventory") / "hosts.yml"
    inventory.write_text(yaml.safe_dump({"all": {"hosts": hosts, "vars": variables}}))

    done = run_and_search(tmp_path, inventory, "lock", "--platform", "linux-64", expect=1)

    assert [name for name, host in done.report["hosts"].items() if host["status"] == "changed"] == ["good"]
    assert "plot-1.0" in (tmp_path / "hosts.lock").read_text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hosts.yml", f"all:\n  vars:\n    vault_token: {STEM}\n    a: b: c\n"),
        ("hosts.ini", f"one ansible_connection=local ansible_become_password='{STEM}\n"),
        ("hosts.ini", f"one ansible_connection=local hostforge_pypi_index=me:{STEM}@h/simple\n"),
        ("hosts.ini", f"one ansible_connection=local tvm_source=ftp://me:{STEM}@h/a.tar.gz\n"),
    ],
    ids=["yaml", "ini", "no scheme", "another scheme"],
)
def test_bad_input_is_not_quoted_with_its_secret(tmp_path, tmp_path_factory, name, text):
    (inventory := tmp_path_factory.mktemp("inventory") / name).write_text(text)
    run_and_search(tmp_path, inventory, "plan", expect=2)
