"""The controller's waits end, and it pins nothing that was cut short."""

import bz2
import fcntl
import gzip
import io
import lzma
import random
import threading
import time
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge.errors import SupplyError
from hostforge.supply import conda, download, network, store
from hostforge.supply.wholeness import is_whole
from tests.support import web
from tests.support.planning import settings

CONTENT = random.Random(0).randbytes(3000)


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("top/file", content)
    return packed.getvalue()


@given(st.sampled_from([gzip.compress, bz2.compress, lzma.compress, zipped]), st.integers(1, 2990))
def test_an_archive_is_whole_only_to_its_last_byte(tmp_path, pack, missing):
    (path := tmp_path / "file").write_bytes(packed := pack(CONTENT))
    assert is_whole(path)
    path.write_bytes(packed[:-missing])
    assert not is_whole(path)


def test_an_installer_without_its_archive_is_not_whole(tmp_path):
    for size, expected in ((3000, True), (2000, False)):
        (tmp_path / "a.run").write_bytes(b'#!/bin/sh\nfilesizes="3000"\n' + CONTENT[:size])
        assert is_whole(tmp_path / "a.run") == expected


@pytest.mark.parametrize("served", [lzma.compress(CONTENT)[:1500], b'{"error": "quota"}'], ids=["half", "an error"])
def test_what_a_mirror_gives_in_place_of_an_archive_is_not_pinned(tmp_path, served):
    (tmp_path / "a.tar.xz").write_bytes(served)
    with web.serving(tmp_path) as (url, _), pytest.raises(SupplyError, match="not a whole archive"):
        download.download_unpinned(settings(hostforge_cache_directory=str(tmp_path)), f"{url}/a.tar.xz", "a.tar.xz")


def test_a_lock_is_waited_for_only_while_its_holder_lives(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "SILENT_SECONDS", 0.5)
    holds = threading.Event()

    def work():
        with store.locked(tmp_path / "file"):
            holds.set()
            time.sleep(1.2)
            (tmp_path / "file").touch()

    threading.Thread(target=work).start()
    holds.wait(10)
    with store.locked(tmp_path / "file"):
        assert (tmp_path / "file").exists()
    with (tmp_path / "file.lock").open() as stopped:
        fcntl.flock(stopped, fcntl.LOCK_EX)
        with pytest.raises(SupplyError, match="no life"), store.locked(tmp_path / "file"):
            pass


def test_a_channel_that_stalls_is_given_up_on_long_before_its_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "STALL_SECONDS", 1)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    over = threading.Event()
    with web.serving(tmp_path, behaviour=lambda handler: over.wait(20)) as (url, _):
        with pytest.raises(SupplyError, match="it stalled"):
            conda.solve(["zlib"], "linux-64", "2.36", settings(hostforge_conda_channel=url))
        over.set()
