"""Gets one file from one place, going on from the bytes that are there already."""

import hashlib
import netrc
import re
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import httpx

from hostforge.planner.inventory.values import is_url
from hostforge.planner.model import Settings
from hostforge.supply import network
from hostforge.supply.store import copy_hashing
from hostforge.supply.wholeness import is_whole

OnBytes = Callable[[int], None]
RESUMPTIONS = 50
WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype\s+html|!--|html|head|body|script|meta|title|div|center|h1)",
    re.IGNORECASE,
)


class Unsuitable(Exception):
    """This place does not have the file."""


class Unwell(Exception):
    """This place may do better later."""


@dataclass
class Transfer:
    settings: Settings
    location: str
    partial: Path
    sha256: str | None
    headers: Mapping[str, str]
    on_bytes: OnBytes
    # With no digest to check, only the server can tell that two pieces are of one file.
    _validator: str = ""

    def run(self) -> str:
        resumed = self._size() > 0
        digest = self._download() if is_url(self.location) else self._copy()
        if self.sha256 is None and not is_whole(self.partial):
            self.partial.unlink()
            raise Unsuitable("what it gives is not a whole archive")
        if self.sha256 in (None, digest):
            return digest
        self.partial.unlink()
        if resumed:
            # The fault may be in the bytes that another place gave.
            return self.run()
        raise Unsuitable(f"it has SHA-256 {digest}, not {self.sha256}")

    def _size(self) -> int:
        return self.partial.stat().st_size if self.partial.exists() else 0

    def _copy(self) -> str:
        is_uri = self.location.startswith("file://")
        if not (path := Path(unquote(self.location.removeprefix("file://")) if is_uri else self.location)).is_file():
            raise Unsuitable("no such file")
        with path.open("rb") as source, self.partial.open("wb") as file:
            return copy_hashing(source, file)

    def _download(self) -> str:
        furthest = self._size()
        for _ in range(RESUMPTIONS):
            try:
                return self._request()
            except (httpx.InvalidURL, httpx.TooManyRedirects, httpx.UnsupportedProtocol) as error:
                raise Unsuitable(type(error).__name__) from None
            except httpx.HTTPError as error:
                if self._size() <= furthest:
                    raise Unwell(describe(error)) from None
                furthest = self._size()
        raise Unwell("the connection keeps breaking")

    def _request(self) -> str:
        offset = self._size() if self.sha256 or self._validator else 0
        headers = {"Accept-Encoding": "identity", **self.headers}
        if offset:
            headers |= {"Range": f"bytes={offset}-"} | ({} if self.sha256 else {"If-Range": self._validator})
        with client(self.settings).stream("GET", self.location, headers=headers, auth=login(self.location)) as reply:
            if offset and reply.status_code == 416:
                self.partial.unlink()
                return self._request()
            if not reply.is_success:
                passing = reply.is_server_error or reply.status_code in (408, 429)
                raise (Unwell if passing else Unsuitable)(f"HTTP {reply.status_code}")
            self._validator = reply.headers.get("ETag") or reply.headers.get("Last-Modified") or ""
            return self._receive(reply, appends=bool(offset) and reply.status_code == 206)

    def _receive(self, reply: httpx.Response, appends: bool) -> str:
        chunks = reply.iter_raw()
        chunk = next(chunks, b"")
        if not appends and (WEB_PAGE.match(chunk) or not (chunk or self.sha256)):
            raise Unsuitable("it answers with a web page" if chunk else "it answers with nothing")
        with self.partial.open("a+b" if appends else "w+b") as file:
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256")
            since, size_then = time.monotonic(), file.tell()
            while chunk:
                file.write(chunk)
                digest.update(chunk)
                self.on_bytes(file.tell())
                if (seconds := time.monotonic() - since) > network.STALL_SECONDS:
                    if file.tell() - size_then < seconds * network.SLOWEST_BYTES_PER_SECOND:
                        raise Unwell("it stalled")
                    since, size_then = time.monotonic(), file.tell()
                chunk = next(chunks, b"")
        return digest.hexdigest()


def describe(error: httpx.HTTPError) -> str:
    return "it stalled" if isinstance(error, httpx.TimeoutException) else str(error) or type(error).__name__


def client(settings: Settings) -> httpx.Client:
    return _client(tuple(network.variables(settings).items()), network.STALL_SECONDS)


def login(url: str) -> httpx.Auth:
    """~/.netrc, as uv, git and rattler read it, unless the URL has credentials of its own."""
    if "@" in urlsplit(url).netloc:
        return httpx.BasicAuth(httpx.URL(url).username, httpx.URL(url).password)
    try:
        return httpx.NetRCAuth()
    except OSError, netrc.NetrcParseError:
        return httpx.Auth()


@cache
def _client(variables: tuple[tuple[str, str], ...], timeout: float) -> httpx.Client:
    with network.applied(dict(variables)):
        # The system's trust store, so that a site's own CA works.
        return httpx.Client(verify=ssl.create_default_context(), follow_redirects=True, timeout=timeout)
