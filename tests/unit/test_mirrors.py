"""Mirrors that misbehave, proxies, private CAs and credentials. Every server is on loopback."""

import random
import ssl
import subprocess
import time
from contextlib import ExitStack, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge.errors import InputError, SupplyError
from hostforge.planner.model import Request, Source
from hostforge.supply import download, mirrors, network
from hostforge.supply.fetcher import Fetcher
from hostforge.supply.resolver import Resolver
from tests.standins import mindspore
from tests.support.git_server import smart_git
from tests.support.planning import DEBIAN, settings
from tests.support.upstream import Upstream, digest
from tests.support.web import serving

CONTENT = random.Random(0).randbytes(300_000)
VENDOR = "https://vendor.invalid/"
PAGE = b"<!DOCTYPE html><html>Please log in</html>"
NOTHING = {"conda": [], "wheels": []}


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "STALL_SECONDS", 1)
    monkeypatch.setattr(download, "PAUSE_SECONDS", 0)
    (tmp_path / "www").mkdir()
    (tmp_path / "www/kit.run").write_bytes(CONTENT)
    with ExitStack() as servers:
        yield lambda behaviour=None, **options: servers.enter_context(
            serving(tmp_path / "www", behaviour=behaviour, **options)
        )


def fetch(*urls, sha256=digest(CONTENT), vendor=VENDOR, **variables):  # noqa: B008
    given_settings = settings(hostforge_download_mirrors={vendor: list(urls)}, **variables)
    return Fetcher(given_settings, []).fetch(Resolver(given_settings).file(Source(f"{vendor}kit.run", sha256)))


def offset_of(request):
    return int((request.headers["Range"] or "bytes=0-")[6:-1])


def in_pieces(size, offsets):
    """Honours Range, and drops the connection after `size` bytes."""

    def behaviour(request):
        offsets.append(start := offset_of(request))
        headers = {"Content-Length": len(CONTENT) - start, "ETag": '"one"'}
        return request.reply(206 if start else 200, CONTENT[start : start + size], headers)

    return behaviour


def stalls(request):
    time.sleep(4)
    return True


def trickles(request):
    request.reply(200, headers={"Content-Length": len(CONTENT)})
    with suppress(OSError):
        for byte in CONTENT[:100]:
            request.wfile.write(bytes([byte]))
            time.sleep(0.1)
    return True


FAULTS = {
    "stalls": stalls,
    "trickles": trickles,
    "breaks off": lambda request: request.reply(200, CONTENT[:1000], {"Content-Length": len(CONTENT)}),
    "answers with a page": lambda request: request.reply(200, PAGE, {"Content-Type": "text/html"}),
    "answers with nothing": lambda request: request.reply(200),
    "is overloaded": lambda request: request.reply(503),
    "lacks it": lambda request: request.reply(404),
    "redirects to itself": lambda request: request.reply(302, headers={"Location": request.path}),
}


@pytest.mark.parametrize("sha256", [digest(CONTENT), None], ids=["pinned", "unpinned"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_mirror_gives_way_to_the_next(serve, fault, sha256):
    (faulty, asked), (good, _), started = serve(FAULTS[fault]), serve(), time.monotonic()
    assert fetch(faulty, good, sha256=sha256).read_bytes() == CONTENT
    assert asked and time.monotonic() - started < 3.5


@pytest.mark.parametrize("wrong", [CONTENT[:1000], CONTENT[::-1], CONTENT * 2], ids=["short", "other", "long"])
def test_a_mirror_with_other_bytes_gives_way(serve, wrong):
    assert fetch(serve(lambda request: request.reply(200, wrong))[0], serve()[0]).read_bytes() == CONTENT


@pytest.mark.parametrize("sha256", [digest(CONTENT), None], ids=["pinned", "unpinned"])
def test_a_download_resumes(serve, sha256):
    offsets = []
    assert fetch(serve(in_pieces(100_000, offsets))[0], sha256=sha256).read_bytes() == CONTENT
    assert offsets == [0, 100_000, 200_000]


def test_the_next_run_resumes_on_another_mirror(serve):
    with pytest.raises(SupplyError):
        fetch(serve(FAULTS["breaks off"])[0])
    offsets = []
    assert fetch(serve(in_pieces(10**6, offsets))[0]).read_bytes() == CONTENT
    assert offsets == [1000]


def test_one_mirrors_bad_bytes_do_not_discredit_the_next(serve):
    bad, _ = serve(lambda request: request.reply(200, b"junk", {"Content-Length": len(CONTENT)}))
    offsets = []
    assert fetch(bad, serve(in_pieces(10**6, offsets))[0]).read_bytes() == CONTENT
    assert offsets == [4, 0]


def test_a_passing_fault_is_retried(serve):
    statuses = [503, 429]
    url, _ = serve(lambda request: statuses and request.reply(statuses.pop()))
    assert fetch(url).read_bytes() == CONTENT and not statuses


def test_a_mirror_that_failed_is_not_waited_for_again(serve):
    (down, asked), (good, _) = serve(FAULTS["is overloaded"]), serve()
    fetch(down, good).unlink()
    fetch(down, good)
    assert len(asked) == 1


def test_every_mirrors_fault_is_named_with_no_password(serve):
    urls = [serve(FAULTS[fault], credentials="me:hunter2")[0] for fault in ("lacks it", "answers with a page")]
    with pytest.raises(SupplyError, match=r"HTTP 404.*web page") as failure:
        fetch(*urls)
    assert "hunter2" not in str(failure.value)


def test_only_huaweis_files_are_asked_for_with_its_referer(serve):
    url, _ = serve(lambda request: request.headers["Referer"] != "https://www.hiascend.com/" and request.reply(403))
    with pytest.raises(SupplyError, match="HTTP 403"):
        fetch(url)
    assert fetch(url, vendor="https://ascend-repo.obs.cn-east-2.myhuaweicloud.com/").read_bytes() == CONTENT


def test_a_password_may_come_from_netrc(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login me password hunter2\n")
    (tmp_path / ".netrc").chmod(0o600)
    url = serve(credentials="me:hunter2")[0].replace("me:hunter2@", "")
    everything_through(tmp_path, [url])


def git_repository(tmp_path):
    mindspore.create(tmp_path / "www", "2.5.0")
    return smart_git(tmp_path / "www")


def everything_through(tmp_path, urls, with_git=False, **variables):
    """Solves for, and downloads, a conda package, a wheel, a vendor's file and perhaps a git tree."""
    Upstream(tmp_path / "www")
    given_settings = settings(
        hostforge_conda_channel=[f"{url}/conda" for url in urls],
        hostforge_pypi_index=[f"{url}/simple" for url in urls],
        hostforge_download_mirrors={VENDOR: urls},
        hostforge_git_mirrors={VENDOR: [f"{url}/" for url in urls]},
        **variables,
    )
    resolver = Resolver(given_settings)
    found = resolver.resolve(Request(conda=["python"], wheels=["plot"]), DEBIAN, NOTHING)
    files = [*found["conda"], *found["wheels"], resolver.file(Source(f"{VENDOR}kit.run"))]
    files += [resolver.file(Source(f"{VENDOR}mindspore", kind="git", ref="v2.5.0"))] if with_git else []
    fetcher = Fetcher(given_settings, files)
    names = {fetcher.fetch(file).name.partition("-")[0] for file in files}
    assert names >= {"python", "plot", "maths", "kit.run"}
    stored = (path for path in (tmp_path / "cache").rglob("*") if path.is_file())
    assert [path for path in stored if b"hunter2" in path.read_bytes()] == []


STALLING = pytest.param("stalls", marks=pytest.mark.slow)


@pytest.mark.parametrize("fault", ["answers with a page", "is overloaded", "lacks it", "breaks off", STALLING])
def test_every_tool_falls_through_to_a_mirror_with_a_password(serve, tmp_path, fault):
    good, _ = serve(git_repository(tmp_path), credentials="me:hunter2")
    everything_through(tmp_path, [serve(FAULTS[fault])[0], good], with_git=True)


def test_a_wheel_that_one_index_lists_but_spoils_comes_from_the_next(serve, tmp_path):
    solved = []

    def spoils(request):
        return solved and request.path.endswith(".whl") and request.reply(200, b"spoilt")

    upstream = Upstream(tmp_path / "www")
    first, second = upstream.mirror(serve(spoils)[0]), upstream.mirror(serve()[0])
    given_settings = settings(**{name: [first[name], second[name]] for name in first})
    solved += Resolver(given_settings).resolve(Request(["python"], ["maths"]), DEBIAN, NOTHING)["wheels"]
    assert digest(Fetcher(given_settings, solved).fetch(solved[0]).read_bytes()) == solved[0]["sha256"]


def test_every_tool_trusts_a_private_ca_only_when_told(serve, tmp_path):
    def certificate(name, *options):
        command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        command += ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem", *options]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    certificate("ca", "-addext", "keyUsage=keyCertSign")
    extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    certificate("server", "-CA", "ca.pem", "-CAkey", "ca.key", *extensions)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem", tmp_path / "server.key")
    url, _ = serve(git_repository(tmp_path), tls=tls)

    with pytest.raises(SupplyError, match="CERTIFICATE_VERIFY_FAILED"):
        fetch(url)
    with pytest.raises(InputError, match="holds no certificate"):
        fetch(url, hostforge_ca_bundle=str(tmp_path / "server.key"))
    everything_through(tmp_path, [url], with_git=True, hostforge_ca_bundle=str(tmp_path / "ca.pem"))


def test_every_tool_goes_through_the_proxy(serve, tmp_path):
    """The mirror refuses everything, so only the proxy, which answers for it, can have served."""
    git, logins = git_repository(tmp_path), set()

    def as_proxy(request):
        if not request.headers["Proxy-Authorization"]:
            return request.reply(407, headers={"Proxy-Authenticate": 'Basic realm="lab"'})
        logins.add(request.headers["Proxy-Authorization"])
        request.path = "/" + request.path.split("/", 3)[3]
        return git(request)

    proxy, (mirror, asked) = serve(as_proxy)[0].replace("//", "//me:hunter2@"), serve(FAULTS["lacks it"])
    everything_through(tmp_path, [mirror], with_git=True, hostforge_proxy=proxy)
    assert not asked and len(logins) == 1
    with pytest.raises(SupplyError, match="HTTP 404"):
        fetch(mirror, sha256="0" * 64, hostforge_proxy=proxy, hostforge_no_proxy=["127.0.0.1"])


def test_a_mirror_may_be_a_directory_and_is_sent_no_vendors_secret():
    url = "https://me:hunter2@vendor.invalid/CANN%209/a.run?token=1"
    given_settings = settings(hostforge_download_mirrors={VENDOR: "/srv, https://m.invalid/x/, upstream"})
    assert mirrors.rewritten(given_settings, url) == ["/srv/CANN 9/a.run", "https://m.invalid/x/CANN%209/a.run", url]


def test_the_china_preset_fills_only_what_is_unset():
    own = {"hostforge_pypi_index": "https://own.invalid", "hostforge_git_mirrors": {"https://github.com/": "/git/"}}
    china = settings(hostforge_mirrors="China", **own)
    assert "tuna" in china["hostforge_conda_channel"][0] and china["hostforge_conda_channel"][-1] == "upstream"
    assert china["hostforge_pypi_index"] == ["https://own.invalid"]
    assert china["git_routes"] == [{"https://github.com/": "/git/"}]
    url = "https://developer.download.nvidia.com/compute/cuda/a.run"
    assert mirrors.rewritten(china, url) == [url.replace(".com/", ".cn/"), url]


@given(
    st.lists(st.from_regex(r"https://(me:[a-z]{1,3},[a-z]{1,3}@)?[a-z]{1,5}/[a-z]{0,5}", fullmatch=True), min_size=1)
)
def test_a_list_of_mirrors_may_be_typed_on_one_line(urls):
    assert mirrors.read_list("name", ", ".join(urls)) == mirrors.read_list("name", urls) == urls
