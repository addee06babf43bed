"""Streaming, shared caches and bundles, with the host's real scripts run on a directory here."""

import io
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.hostforge.stack.plugins.module_utils import archives, failures
from hostforge.directories import ROLES
from hostforge.errors import HostforgeError, InputError, Refusal, SupplyError
from hostforge.planner.lock import Lock
from hostforge.planner.model import Source
from hostforge.progress import ProgressWriter
from hostforge.supply import bundle, delivery, store
from hostforge.supply.fetcher import Fetcher
from hostforge.supply.resolver import Resolver
from tests.standins import tvm
from tests.support.planning import DEBIAN, settings
from tests.support.upstream import archive, digest
from tests.support.web import serving

CONTENT = bytes(range(256)) * 40
DAMAGE = {
    "truncated": lambda data: data[: len(data) // 2],
    "altered": lambda data: data[::-1],
    "empty": lambda data: b"",
}


class Supply:
    """One file of each kind: a download, a git tree, and a program out of a conda package."""

    def __init__(self, directory, url, requested):
        self.directory, self.requested = directory, requested
        package = archive({"bin/micromamba": b"a program"}, "w:bz2")
        (directory / "www/linux-64").mkdir(parents=True)
        (directory / "www/linux-64/m-1-0.tar.bz2").write_bytes(package)
        (directory / "www/kit.run").write_bytes(CONTENT)
        self.variables = {"hostforge_conda_channel": url}
        resolver = Resolver(settings())
        self.files = [
            resolver.file(Source(f"{url}/kit.run", digest(CONTENT))),
            resolver.file(Source(str(tvm.create(directory / "git", "0.13.0")), kind="git", ref="v0.13.0")),
            {"filename": "m-1-0.tar.bz2", "subdir": "linux-64", "sha256": digest(package), "program": "micromamba"},
        ]

    def deliver(self, host, files=None, has_python=True, **variables):
        root = self.directory / host

        def call(name, payload):
            script = ROLES / "core/files" / name
            command = ["sh", script, root, host, "1"] if name.endswith(".sh") else [sys.executable, "-IS", script]
            runs = has_python or name.endswith(".sh")
            return (
                subprocess.run(command, input=payload, stdout=subprocess.PIPE, check=True).stdout.decode()
                if runs
                else ""
            )

        done = delivery.Delivery(settings(**self.variables | variables), str(root), call, ProgressWriter(host))
        done.run(files or self.files)
        return done

    def assert_arrived(self, host):
        kit, tree, program = (self.directory / host / "downloads" / store.entry_name(file) for file in self.files)
        assert kit.read_bytes() == CONTENT and program.read_bytes() == b"a program" and os.access(program, os.X_OK)
        with tarfile.open(tree) as packed:
            assert "source/CMakeLists.txt" in packed.getnames()

    def damage(self, cache, how):
        for file in self.files:
            path = cache / "downloads" / store.entry_name(file)
            path.write_bytes(DAMAGE[how](path.read_bytes()))

    def pack(self):
        fetcher, path = Fetcher(settings(**self.variables), []), self.directory / "site.bundle"
        bundle.write(path, Lock(self.directory), [fetcher.entry(file, True) for file in self.files], {})
        return path


@pytest.fixture
def supply(tmp_path):
    with serving(tmp_path / "www") as (url, requested):
        yield Supply(tmp_path, url, requested)


def test_a_fleet_downloads_once_and_the_cache_is_not_hashed_again(supply, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH_BYTES", 9000)
    supply.deliver("one")
    monkeypatch.setattr(store, "file_digest", lambda path: pytest.fail(f"hashed {path}"))
    assert supply.deliver("two").streamed == 3 and supply.deliver("two").streamed == 0
    supply.assert_arrived("two")
    assert len(supply.requested) == 2


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_damaged_entry_is_caught_and_replaced(supply, tmp_path, how, is_shared):
    cache = {"hostforge_cache_directory": str(tmp_path / "cache/hostforge")} if is_shared else {}
    supply.deliver("one", **cache)
    supply.damage(tmp_path / "cache/hostforge", how)
    done = supply.deliver("two", **cache)
    supply.assert_arrived("two")
    assert done.pulled == (3 if is_shared else 0) and "kit.run, m-1-0.tar.bz2, source" in done.checks[0].message
    assert not supply.deliver("three", **cache).checks


def test_a_damaged_build_is_dropped_and_not_installed(supply, tmp_path):
    build = {"filename": "build.tar.gz", "sha256": digest(CONTENT)}
    store.write_atomically(path := store.download_path(settings(), **build), CONTENT[:-1])
    with pytest.raises(SupplyError, match="Run the command again"):
        supply.deliver("one", [build])
    assert not path.exists() and not list((tmp_path / "one").rglob("build.tar*"))


def test_hosts_pull_from_a_server_that_shows_the_cache(supply, tmp_path):
    with serving(tmp_path / "cache/hostforge", "me:hunter2") as (url, _):
        assert supply.deliver("one", hostforge_cache_url=url).pulled == 3
        supply.assert_arrived("one")
        without = supply.deliver("two", has_python=False, hostforge_cache_url=url)
    gone = supply.deliver("three", hostforge_cache_url=url)
    assert (without.streamed, gone.streamed) == (3, 3) and "no Python" in without.checks[0].message
    assert "refused" in gone.checks[0].message and "hunter2" not in gone.checks[0].message


def test_a_server_that_takes_uploads_serves_the_next_controller(supply, tmp_path):
    def stores(request):
        if request.command == "PUT":
            content = request.rfile.read(int(request.headers["Content-Length"]))
            store.write_atomically(Path(request.translate_path(request.path)), content)
            return request.reply(201)
        return False

    with serving(tmp_path / "server", "me:hunter2", stores) as (url, _):
        shared = {"hostforge_cache_url": url, "hostforge_cache_upload": True}
        assert supply.deliver("one", **shared).pulled == 3
        second = shared | {"hostforge_cache_directory": str(tmp_path / "second")}
        assert supply.deliver("two", **second).pulled == 3
        assert len(supply.requested) == 2
        supply.damage(tmp_path / "server", "altered")
        assert supply.deliver("three", **shared).pulled == 3
    supply.assert_arrived("two")
    supply.assert_arrived("three")


def test_a_bundle_needs_no_upstream_and_no_git(supply, tmp_path, monkeypatch):
    path = supply.pack()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "offline"))
    monkeypatch.setattr("hostforge.supply.git.shutil.which", lambda name: None)
    supply.deliver("one", hostforge_bundle=str(path))
    supply.assert_arrived("one")
    assert len(supply.requested) == 2


def test_no_damage_to_a_bundle_gets_through(supply, tmp_path):
    whole = supply.pack().read_bytes()
    truth = {store.entry_name(f): Fetcher(settings(), []).fetch(f).read_bytes() for f in supply.files}
    places = [*range(0, len(whole), len(whole) // 40), *range(len(whole) - 1500, len(whole), 7)]
    flipped = [whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :] for place in places]
    caught = 0
    for content in [*flipped, *(whole[:place] for place in places)]:
        (path := tmp_path / "damaged.bundle").write_bytes(content)
        try:
            opened = bundle.Bundle(path)
            for file in supply.files:
                opened.extract(file, tmp_path / "out")
                assert (tmp_path / "out").read_bytes() == truth[store.entry_name(file)]
        except HostforgeError:
            caught += 1
    # The rest are in dates and other fields that nothing reads.
    assert caught > 1.7 * len(places)


@pytest.mark.parametrize(("member", "error"), [("kit.run", SupplyError), ("manifest.json", InputError)])
def test_a_bundle_that_was_edited_and_zipped_again_is_caught(supply, tmp_path, monkeypatch, member, error):
    with zipfile.ZipFile(supply.pack()) as old, zipfile.ZipFile(edited := tmp_path / "edited.bundle", "w") as new:
        new.comment = old.comment
        new.writestr("../escaped", "")
        for name in old.namelist():
            new.writestr(name, old.read(name) + (b" " if name.endswith(member) else b""))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "offline"))
    with pytest.raises(error, match="Copy the bundle again"):
        supply.deliver("one", hostforge_bundle=str(edited))
    assert not [*tmp_path.glob("o*/**/kit.run"), *tmp_path.parent.glob("**/escaped")]


def test_what_a_bundle_lacks_is_named(supply):
    resolver = Resolver(settings(hostforge_bundle=str(supply.pack())))
    other = {"filename": "z-1-0.conda", "subdir": "linux-64", "sha256": "0" * 64}
    assert resolver.offline_files("llvm", {}, {"files": supply.files}, DEBIAN) == []
    with pytest.raises(Refusal, match=r"lacks z-1-0\.conda, for llvm"):
        resolver.offline_files("llvm", {}, {"conda": [other], "files": supply.files}, DEBIAN)
    with pytest.raises(Refusal, match="lacks the packages flex of debian 12 on x86_64"):
        resolver.offline_files("llvm", {"manager": "apt", "packages": ["flex"]}, {}, DEBIAN)
    with pytest.raises(Refusal, match=r"lacks https://git\.invalid/a v1"):
        resolver.file(Source("https://git.invalid/a", kind="git", ref="v1"))


NAMES = st.lists(st.sampled_from(["a", "b", "..", "."]), min_size=1, max_size=3).map("/".join)
KINDS = st.sampled_from([tarfile.REGTYPE, tarfile.DIRTYPE, tarfile.SYMTYPE, tarfile.SYMTYPE, tarfile.LNKTYPE])


@given(members=st.lists(st.tuples(NAMES, KINDS, NAMES | st.just("../outside")), max_size=5))
def test_no_archive_changes_or_links_to_a_directory_outside(tmp_path_factory, members):
    top = tmp_path_factory.mktemp("unpack")
    (outside := top / "outside").mkdir()
    (outside / "a").write_text("mine")
    with tarfile.open(top / "a.tar", "w") as tar:
        for name, kind, target in members:
            member = tarfile.TarInfo(f"top/{name}")
            member.type, member.linkname = kind, f"top/{target}" if kind == tarfile.LNKTYPE else target
            tar.addfile(member, io.BytesIO())
    try:
        archives.unpack(top / "a.tar", prefix := top / "prefix", confine_links=True)
        assert all(path.resolve().is_relative_to(prefix) for path in prefix.rglob("*") if path.is_dir())
    except failures.StepFailed, OSError, RuntimeError:
        pass
    assert sorted(os.listdir(top)) == ["a.tar", "outside", "prefix"] and os.listdir(outside) == ["a"]
    assert (outside / "a").read_text() == "mine" and (outside / "a").stat().st_nlink == 1


def test_a_zip_keeps_its_modes_and_links_and_has_the_same_guards(tmp_path):
    def zipped(members):
        with zipfile.ZipFile(tmp_path / "a.zip", "w") as file:
            for name, (mode, content) in members.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = mode << 16
                file.writestr(entry, content)
        return tmp_path / "a.zip"

    archives.unpack(zipped({"top/run": (0o104777, "x"), "top/link": (0o120777, "run")}), tmp_path / "one")
    assert os.readlink(tmp_path / "one/link") == "run" and (tmp_path / "one/run").stat().st_mode & 0o7777 == 0o755
    for members in ({"top/../a": (0, "")}, {"top/out": (0o120777, ".."), "top/out/a": (0, "")}):
        with pytest.raises(failures.StepFailed, match="outside"):
            archives.unpack(zipped(members), tmp_path / "two")
    with pytest.raises(failures.StepFailed, match="outside"):
        archives.unpack(zipped({"top/toolchain": (0o120777, "../one")}), tmp_path / "three", confine_links=True)
    assert not (tmp_path / "a").exists()
