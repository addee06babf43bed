"""One proxy and one set of certificates for every tool that the controller downloads with."""

import hashlib
import os
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from hostforge import directories
from hostforge.errors import InputError
from hostforge.planner.model import Settings
from hostforge.supply.store import write_atomically

STALL_SECONDS = 30
# A transfer that stays below this for STALL_SECONDS has stalled too.
SLOWEST_BYTES_PER_SECOND = 1000
_ENVIRONMENT_LOCK = threading.Lock()


def variables(settings: Settings) -> dict[str, str]:
    """What the settings add to the controller's own environment."""
    found: dict[str, str] = {}
    if proxy := settings["hostforge_proxy"]:
        found |= {"http_proxy": proxy, "https_proxy": proxy}
    if direct := settings["hostforge_no_proxy"]:
        found["no_proxy"] = ",".join(map(str, direct))
    found |= {name.upper(): value for name, value in found.items()}
    if authority := settings["hostforge_ca_bundle"]:
        found |= dict.fromkeys(["SSL_CERT_FILE", "GIT_SSL_CAINFO"], str(_with_system_authorities(Path(authority))))
    return found


@contextmanager
def applied(added: dict[str, str]) -> Iterator[None]:
    """For libraries that read the environment when their client is made."""
    with _ENVIRONMENT_LOCK:
        before = {name: os.environ[name] for name in added if name in os.environ}
        os.environ.update(added)
        try:
            yield
        finally:
            for name in added:
                del os.environ[name]
            os.environ.update(before)


def split_login(url: str) -> tuple[str, str]:
    """The URL without its user and password, and the Authorization header for them, if it has any."""
    login, _, server = (parts := urlsplit(url)).netloc.rpartition("@")
    if not login:
        return url, ""
    pair = unquote(login if ":" in login else f"{login}:")
    return parts._replace(netloc=server).geturl(), "Basic " + b64encode(pair.encode()).decode()


def authority(path: Path) -> str:
    import ssl

    try:
        text = path.read_text(encoding="utf-8-sig").encode("ascii", "ignore").decode()
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=text)
    except ssl.SSLError, ValueError:
        fix = "Give a PEM file. `openssl x509 -inform der -in FILE` converts a binary one."
        raise InputError(f"hostforge_ca_bundle: {path} holds no certificate.", fix) from None
    return text


def _with_system_authorities(path: Path) -> Path:
    """The tools take one file in place of the system's, and upstream must stay trusted beside a private mirror."""
    import ssl

    system = ssl.get_default_verify_paths().cafile
    content = (Path(system).read_bytes() if system else b"") + b"\n" + authority(path).encode()
    combined = directories.cache() / "authorities" / f"{hashlib.sha256(content).hexdigest()}.pem"
    if not combined.exists():
        write_atomically(combined, content)
    return combined
