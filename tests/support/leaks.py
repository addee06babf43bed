"""Looks for planted secrets in files and in the process list."""

import base64
import re
import tarfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

# Every planted secret has it. The logins are also sought as an Authorization header would hold them.
STEM = "Pl4nted"
LOGIN = f"me:{STEM}/@: ü"
IN_A_URL = f"me:{STEM}%2F%40%3A%20%C3%BC"
PATH_TOKEN = f"{STEM}InAPath0123456789"
SOUGHT = [STEM, base64.b64encode(LOGIN.encode()).decode()[:12]]
PATTERN = re.compile("|".join(SOUGHT).encode())


def found_in(content, pattern=PATTERN):
    return [content[max(found.start() - 80, 0) : found.end() + 40] for found in pattern.finditer(content)][:2]


def files_with_a_secret(directory, pattern=PATTERN):
    """Source trees are looked into."""
    leaks = {}
    for path in (path for path in Path(directory).rglob("*") if path.is_file() and not path.is_symlink()):
        contents = [str(path).encode(), path.read_bytes()]
        if path.name == "source.tar.gz":
            with tarfile.open(path) as tar:
                contents += [tar.extractfile(member).read() for member in tar if member.isfile()]
        if found := [each for content in contents for each in found_in(content, pattern)]:
            leaks[path] = found
    return leaks


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            yield path.read_bytes()


@contextmanager
def sampled_processes():
    """Yields the set of command lines seen so far. Those of lab hosts are among them."""
    before, seen, stop = set(command_lines()), set(), threading.Event()

    def sample():
        while not stop.wait(0.1):
            seen.update(set(command_lines()) - before)

    (sampler := threading.Thread(target=sample)).start()
    try:
        yield seen
    finally:
        stop.set()
        sampler.join()
