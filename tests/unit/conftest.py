import pytest

from tests.support.loopback_site import Site
from tests.support.upstream import never_cached
from tests.support.web import serving


@pytest.fixture(autouse=True)
def private_directories(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "www", "me:hunter2", never_cached) as (url, requested):
        yield Site(tmp_path, url, requested)
