"""Gets files onto a host: from a shared cache where it can read one, else streamed from the controller.

A file is hashed as it is downloaded, and where it ends up. The cache's copy is hashed only if a host finds it wrong.
"""

import json
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

from hostforge import replies, text
from hostforge.errors import SupplyError
from hostforge.planner.model import Artifact, Settings
from hostforge.progress import ProgressWriter
from hostforge.report import Check
from hostforge.supply import sharing
from hostforge.supply.fetcher import PARALLEL_DOWNLOADS, Fetcher
from hostforge.supply.meter import Meter
from hostforge.supply.store import Entry, entry_name, package_of, stated_digest

# Each call holds this much in memory, in each of Ansible's workers.
BATCH_BYTES = 32 << 20
# Runs one of the core role's scripts on the host, with its input, and returns its output.
Call = Callable[[str, bytes], str]


class Delivery:
    def __init__(self, settings: Settings, root: str, call: Call, progress: ProgressWriter) -> None:
        self._settings = settings
        self._root = root
        self._call = call
        self._progress = progress
        self._missing: dict[str, Artifact] = {}
        self._damaged: set[str] = set()
        self.pulled = self.streamed = 0
        self.checks: list[Check] = []

    def run(self, files: Sequence[Artifact]) -> None:
        wanted = {entry_name(file): dict(file) for file in files}
        intact = set(self._call("prepare.sh", "".join(f"{name}\n" for name in wanted).encode()).split())
        self._missing = {name: file for name, file in wanted.items() if name not in intact}
        if not self._missing:
            return
        self._fetcher = Fetcher(self._settings, list(self._missing.values()))
        self._meter = Meter(self._progress, self._missing.values())
        if sharing.orders(self._settings):
            self._through_the_shared_cache()
        # The second time round is for what the host found damaged.
        self._stream()
        self._stream()
        if self._missing:
            names = ", ".join(file["filename"] for file in self._missing.values())
            raise SupplyError(
                f"{names} changed on the way to the host.", "Check the disks and memory of both machines."
            )
        if self._damaged:
            names = ", ".join(sorted(wanted[name]["filename"] for name in self._damaged))
            message = f"The cache's copy of {names} was damaged. A good one was installed in its place."
            self.checks.append(Check("WARNING", message, "Check the cache's disk."))

    def _through_the_shared_cache(self) -> None:
        fault = self._pull({name: digest for name, file in self._missing.items() if (digest := stated_digest(file))})
        for is_last in (False, True):
            if fault or not self._missing:
                break
            entries = list(self._entries())
            fault = self._upload(entries) or self._pull({entry.name: entry.digest for entry in entries})
            if not fault and (is_last or not self._damaged & self._missing.keys()):
                fault = f"it lacks {len(self._missing)} file(s)"
        # A cache directory need not be shared; a URL was meant to be read.
        if self._missing and (url := self._settings["hostforge_cache_url"]):
            message = f"The controller sent files that the host could not take from {url}: {fault}."
            fix = "Have that server show hostforge_cache_directory, or set hostforge_cache_upload."
            self.checks.append(Check("WARNING", text.without_secrets(message), fix))

    def _upload(self, entries: Sequence[Entry]) -> str:
        """Returns what went wrong, if anything."""
        if not self._settings["hostforge_cache_upload"]:
            return ""
        # Another controller takes a program only out of the package whose digest it knows.
        programs = [file for file in self._missing.values() if "program" in file]
        try:
            for entry in (*entries, *(self._fetcher.entry(package_of(file), verify=True) for file in programs)):
                sharing.upload(self._settings, entry, replaces=entry.name in self._damaged)
        except SupplyError as error:
            return error.message
        return ""

    def _pull(self, digests: dict[str, str]) -> str:
        """Returns why the host cannot read the cache, if it cannot."""
        self._progress.update("Read the shared cache")
        orders = sharing.orders(self._settings) | {"root": self._root, "files": digests}
        # A login script may have printed something first.
        last_line = self._call("pull.py", json.dumps(orders).encode()).strip().rpartition("\n")[2]
        if (reply := replies.parsed(last_line, {"files": {replies.ANY_KEY: str}, "fault": str})) is None:
            return "it has no Python yet"
        for name, outcome in reply["files"].items():
            if outcome == "stored" and self._missing.pop(name, None):
                self.pulled += 1
            elif outcome == "damaged" and name in self._missing:
                self._damaged.add(name)
        return str(reply["fault"])

    def _stream(self) -> None:
        wrong: set[str] = set()
        with closing(self._entries()) as entries:
            for batch in _batches(entries):
                wrong.update(self._call("receive.sh", batch).split())
                self._meter.sent(len(batch))
        self.streamed += len(self._missing.keys() - wrong)
        self._missing = {name: file for name, file in self._missing.items() if name in wrong}
        self._damaged |= self._missing.keys()

    def _entries(self) -> Generator[Entry]:
        pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
        try:
            downloads = [
                pool.submit(self._fetcher.entry, file, name in self._damaged, self._meter.counter(file))
                for name, file in self._missing.items()
            ]
            for download in as_completed(downloads):
                entry = download.result()
                self._meter.downloaded(entry.path.parent.name, entry.path.stat().st_size)
                yield entry
        finally:
            pool.shutdown(cancel_futures=True)


def _batches(entries: Iterable[Entry]) -> Iterator[bytes]:
    """Packs files into the records that receive.sh reads: a header line, then that many bytes."""
    # Joined once, as each copy of a batch costs as much as sending it.
    parts: list[bytes] = []
    room = BATCH_BYTES
    for entry in entries:
        with entry.path.open("rb") as file:
            size, offset, is_last = os.fstat(file.fileno()).st_size, 0, False
            while not is_last:
                piece = file.read(min(room, size - offset))
                is_last = offset + len(piece) >= size or not piece
                parts += [f"{entry.name} {offset} {len(piece)} {entry.digest if is_last else '-'}\n".encode(), piece]
                offset, room = offset + len(piece), room - len(piece)
                if room == 0:
                    batch, parts, room = b"".join(parts), [], BATCH_BYTES
                    yield batch
    if parts:
        yield b"".join(parts)
