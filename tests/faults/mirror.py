"""A mirror of the tiny LLVM and its conda channel, which can halt in the middle of a file, or misbehave."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path

from hostforge.planner.tables import table
from tests.lab import conda_packages
from tests.standins import tiny_llvm

# Never contacted: hostforge_download_mirrors sends it to loopback.
VENDOR = "https://releases.invalid/"
VERSIONS = [f"18.1.{patch}" for patch in range(1, 6)]


def publish(directory):
    tiny_llvm.write_channel(directory)
    row, subdir = table("conda")["micromamba"], tiny_llvm.SUBDIR
    micromamba = {"filename": row["filename"], "subdir": subdir, "sha256": row["sha256"][subdir]}
    shutil.copy(conda_packages.fetched(micromamba), directory / subdir)
    for version in VERSIONS:
        (directory / f"llvm-{version}.tar.xz").write_bytes(tiny_llvm.release(version))
        (directory / f"llvm-{version}.src.tar.xz").write_bytes(tiny_llvm.source(version))


class Mirror:
    """A `behaviour` for `web.serving`."""

    def __init__(self):
        self._released = threading.Event()
        self.release()

    def release(self):
        self._ending, self.hit = None, ""
        self._released.set()

    def arm(self, ending, answer, times=1):
        """`answer` gets the handler and the content, for so many requests of a path that has this ending."""
        self._released, self.hit = threading.Event(), ""
        self._answer, self._times, self._ending = answer, times, ending

    def __call__(self, handler):
        if not (self._ending and handler.command == "GET" and handler.path.endswith(self._ending) and self._times):
            return False
        self._times -= 1
        self.hit = f"GET {handler.path}"
        with suppress(ConnectionError):
            self._answer(handler, Path(handler.translate_path(handler.path)).read_bytes())
        return True

    def halting(self, fraction):
        """Sends that much of the file, and the rest once it is released."""

        def answer(handler, content):
            released, cut = self._released, int(len(content) * fraction)
            handler.reply(200, content[:cut], {"Content-Length": len(content)})
            released.wait(1000)
            handler.wfile.write(content[cut:])

        return answer
