"""The lock file, made and followed with the real solvers, against a channel and an index on loopback."""

import json
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge.errors import InputError
from hostforge.planner.model import Request, Source
from hostforge.planner.tables import table
from hostforge.supply import lockfile, probes
from hostforge.supply.fetcher import Fetcher
from hostforge.supply.resolver import OfflineResolver, Resolver
from tests.standins import tvm
from tests.support.loopback_site import files, names
from tests.support.planning import DEBIAN, actions, said
from tests.support.web import serving

NEWEST, OLDER = list(table("conda")["releases"])[:2]


@pytest.fixture
def another_controller(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another"))


def having(plan, host=DEBIAN):
    """The host, once the plan has been carried out."""
    inspected = {
        step.entry["prefix"]: {
            "receipt": {**step.receipt, "version": step.version},
            "damage": [],
            "added": [],
            "proof": "proved",
        }
        for step in plan.steps.values()
    }
    return replace(host, state={"components": {n: s.entry for n, s in plan.steps.items()}, "inspected": inspected})


def test_it_names_each_file_on_a_line_and_no_mirror(site):
    assert site.lock(DEBIAN, probes.of_platform("linux-aarch64"))
    text = site.path.read_text()
    assert list(json.loads(text)["platforms"]) == ["linux-64 glibc 2.36", "linux-aarch64 glibc 2.28"]
    assert all(f'"{file["sha256"]}"' in text for file in files(site.plan()))
    assert "127.0.0.1" not in text and "hunter2" not in text and max(map(len, text.splitlines())) < 130
    site.release()
    assert not site.lock(DEBIAN, probes.of_platform("linux-aarch64")) and site.path.read_text() == text


def test_a_second_fleet_gets_the_same_files_through_another_mirror(site, tmp_path, another_controller):
    site.lock()
    first = site.plan()
    site.release()
    another_controller()
    with serving(tmp_path / "www") as (url, requested):
        mirror = site.upstream.mirror(url)
        second = site.plan(hostforge_locked=True, **mirror)
        assert requested == [] and files(second) == files(first)
        fetcher = Fetcher(site.settings(**mirror), files(second))
        assert all(fetcher.fetch(file).exists() for file in files(second))
        assert {"zlib-1.4", "maths-2.0"} <= names(site.plan(hostforge_lock_file="/none.lock", **mirror))


def test_upgrade_moves_the_named_component_and_the_host_follows(site):
    site.lock()
    host = having(site.plan())
    site.release()
    assert set(actions(site.plan(host)).values()) == {"keep"}

    assert site.lock(host, hostforge_upgrade=True, hostforge_only=["conda.work"])
    plan = site.plan(host, hostforge_locked=True)
    assert actions(plan) == {"conda": "keep", "conda.work": "install"}
    assert plan.steps["conda.work"].reason == "the lock pins other packages: maths 1.0 -> 2.0"
    assert site.plan(host, OfflineResolver, "status").drifted
    assert set(actions(site.plan(having(plan))).values()) == {"keep"}

    site.lock(host, hostforge_upgrade=True)
    assert "zlib 1.3 -> 1.4" in site.plan(host).steps["conda"].reason


def test_an_open_version_stays_as_locked_until_it_is_upgraded(site):
    host = having(site.plan(conda_version=OLDER))
    site.lock(host)
    assert site.plan(hostforge_locked=True).steps["conda"].version == OLDER
    site.lock(host, hostforge_upgrade=True)
    assert site.plan(host, hostforge_locked=True).steps["conda"].reason == f"conda_version changed: {OLDER} -> {NEWEST}"


def test_the_first_lock_pins_what_the_hosts_have(site, another_controller):
    host = having(site.plan())
    site.release()
    another_controller()
    site.lock(DEBIAN, host)
    assert set(actions(site.plan(host, hostforge_locked=True)).values()) == {"keep"}
    assert "maths-1.0" in names(site.plan())


def test_a_stale_lock_warns_or_with_locked_refuses(site):
    assert "does not exist" in said(site.plan(hostforge_locked=True), "ERROR")
    site.lock()
    site.release()
    site.upstream.wheel("extra", "1.0")
    site.variables["conda_environments"] = [{"name": "work", "pip": ["plot", "extra"]}]
    assert "is stale: it does not pin conda.work" in said(site.plan(), "WARNING")
    assert "is stale: it does not pin conda.work" in said(site.plan(hostforge_locked=True), "ERROR")
    site.lock(hostforge_locked=True)
    assert {"extra-1.0", "maths-1.0"} <= names(site.plan(hostforge_locked=True))
    assert site.path.read_text().count('"plot"') == 1


def test_a_platform_serves_newer_glibcs_only(site):
    site.lock(probes.of_platform("linux-64:2.31"))
    assert not site.plan(hostforge_locked=True).refused
    for other in (replace(DEBIAN, glibc="2.28"), replace(DEBIAN, machine="aarch64")):
        assert "is stale" in said(site.plan(other, hostforge_locked=True), "ERROR")


def test_a_limited_run_drops_nothing_of_other_hosts(site):
    arm = probes.of_platform("linux-aarch64")
    site.lock(DEBIAN, arm)
    assert not site.lock(saw_every_host=False, conda_environments=[])
    assert site.lock() and "aarch64" not in site.path.read_text()


def test_a_branch_stays_at_its_commit_even_for_a_rebuild(site, tmp_path):
    source = Source(str(repository := tvm.create(tmp_path / "git", "0.13.0")), kind="git", ref="HEAD")
    site.lock()
    lock = lockfile.from_data(json.loads(site.path.read_text()), tmp_path)
    lock.pin_source(before := Resolver(site.settings()).file(source))
    lockfile.write(site.path, lock)
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.invalid"]
    subprocess.run(["git", "-C", repository, *identity, "commit", "-q", "--allow-empty", "-m", "Later"], check=True)

    assert Resolver(site.settings(), "later").file(source, refresh=True) == before
    assert Resolver(site.settings(hostforge_lock_file="/none.lock"), "later").file(source, refresh=True) != before
    assert str(tmp_path) not in site.path.read_text()


def test_an_archive_with_no_digest_is_pinned_and_upgraded(site, tmp_path, another_controller):
    for package in ("gxx_impl_linux-64", "zstd", "ncurses", "libxml2-devel"):
        site.upstream.conda(package, "14")
    (archive := tmp_path / "www/llvm-18.1.8.tar.xz").write_bytes(b"first")
    site.variables |= {"hostforge_components": ["llvm"], "llvm_source": f"{site.url}/{archive.name}"}
    site.lock()
    first = site.plan().steps["llvm"].receipt["inputs"]["source"]
    archive.write_bytes(b"second")
    another_controller()
    assert site.plan(hostforge_locked=True).steps["llvm"].receipt["inputs"]["source"] == first
    site.lock(hostforge_upgrade=True, hostforge_only=["llvm"])
    assert first not in site.path.read_text() and not site.plan(hostforge_locked=True).refused


def test_with_no_lock_a_later_host_gets_what_its_peers_have(site):
    host = having(site.plan())
    site.release()
    site.upstream.wheel("extra", "1.0")
    site.variables["conda_environments"] = [{"name": "work", "pip": ["plot", "extra"]}]
    peer = site.plan(host)
    assert {"zlib-1.3", "maths-1.0"} <= names(peer) == names(site.plan())


def test_status_knows_remembered_answers_and_asks_for_none(site):
    request, nothing = Request(conda=["python"], wheels=["plot"]), {"conda": [], "wheels": []}
    assert OfflineResolver(site.settings()).resolve(request, DEBIAN, nothing) == nothing and not site.requested
    found = Resolver(site.settings()).resolve(request, DEBIAN, nothing)
    assert OfflineResolver(site.settings()).resolve(request, DEBIAN, nothing) == found


def test_it_reads_the_same_however_it_was_saved(site):
    site.lock()
    text, lock = site.path.read_text(), lockfile.read(site.path)
    for encoding in ("utf-8-sig", "utf-16"):
        site.path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert lockfile.read(site.path) == lock and not site.lock()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 2', '"format": 3', "format 3"),
        ('"sources"', '<<<<<<< HEAD\n"sources"', "line 3"),
        ("linux-64/zlib", "linux-64/../zlib", "not a valid name"),
        ('.whl": "', '.whl": "0', "not a valid name or digest"),
    ],
)
def test_a_bad_lock_is_refused_and_left_alone(site, old, new, message):
    site.lock()
    site.path.write_text(text := site.path.read_text().replace(old, new))
    for run in (site.plan, site.lock):
        with pytest.raises(InputError, match=message):
            run()
    assert site.path.read_text() == text


KEYS = ["sources", "platforms", "linux-64 glibc 2.28", "choices", "components", "requested", "conda", "commit"]
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
)


@given(JSON, JSON)
def test_any_json_is_a_lock_or_is_explained(sources, section):
    data = {"format": 1, "sources": sources or {}, "platforms": {"linux-64 glibc 2.28": section}}
    try:
        lock = lockfile.from_data(data, None)
    except ValueError as error:
        assert str(error)
    else:
        assert lockfile.from_data(lockfile.as_data(lock), None) == lock
