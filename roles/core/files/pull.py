"""Copies files from a shared cache, a directory or an HTTP server, and checks each against its digest.

Reads its orders from stdin, as they may hold a password. It runs before the host is given a Python,
so it keeps to what the distributions' oldest, 3.6, has.
"""

import filecmp
import hashlib
import json
import os
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import IO
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

PARALLEL = 4
ORDERS = json.load(sys.stdin)
CACHE: str = ORDERS["cache"]
TRUST = ssl.create_default_context()
faults = []


def opened(name: str) -> IO[bytes]:
    if CACHE.startswith("/"):
        return open(f"{CACHE}/downloads/{name}", "rb")
    request = Request(f"{CACHE}/downloads/{quote(name)}")
    if ORDERS["authorization"]:
        request.add_unredirected_header("Authorization", ORDERS["authorization"])
    reply: IO[bytes] = urlopen(request, timeout=ORDERS["timeout"], context=TRUST)
    return reply


def store(name: str, digest: str, source: IO[bytes]) -> str:
    path = Path(ORDERS["root"], "downloads", name)
    path.parent.mkdir(exist_ok=True)
    partial, found = Path(f"{path}.{os.urandom(4).hex()}.part"), hashlib.sha256()
    try:
        with partial.open("wb") as file:
            for chunk in iter(lambda: source.read(1 << 20), b""):
                found.update(chunk)
                file.write(chunk)
        if found.hexdigest() != digest:
            return "damaged"
        partial.chmod(0o755 if path.name == "micromamba" else 0o644)
        # Another host on this root may have stored it meanwhile, and NFS takes a replaced file from its readers.
        if not (path.is_file() and filecmp.cmp(str(partial), str(path), shallow=False)):
            partial.replace(path)
        Path(f"{path}.sha256").write_text(f"{digest}  {name}\n")
        return "stored"
    finally:
        with suppress(FileNotFoundError):
            partial.unlink()


def pull(name: str) -> str:
    # After one fault, the other files do not wait for the same server.
    if not faults:
        try:
            with opened(name) as source:
                return store(name, ORDERS["files"][name], source)
        except (OSError, HTTPException) as error:
            if not (isinstance(error, FileNotFoundError) or (isinstance(error, HTTPError) and error.code == 404)):
                faults.append(str(error))
    return "absent"


os.umask(0o022)
if ORDERS["authority"]:
    TRUST.load_verify_locations(cadata=ORDERS["authority"])
if CACHE.startswith("/") and not os.path.isdir(CACHE):
    faults.append("it has no such directory")
with ThreadPoolExecutor(PARALLEL) as pool:
    outcomes = dict(zip(ORDERS["files"], pool.map(pull, ORDERS["files"])))
print(json.dumps({"files": outcomes, "fault": faults[0] if faults else ""}))
