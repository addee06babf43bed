"""Finds where each planned file comes from, and gets it into the cache."""

import tarfile
import tempfile
import threading
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from hostforge.errors import Refusal, SupplyError
from hostforge.planner.inventory.values import is_url
from hostforge.planner.model import Artifact, Settings
from hostforge.supply import bundle, download, mirrors, store, trees
from hostforge.supply.git import Repository
from hostforge.supply.store import Entry
from hostforge.supply.transfer import OnBytes
from hostforge.text import without_secrets

PARALLEL_DOWNLOADS = 6


class Fetcher:
    def __init__(self, settings: Settings, artifacts: Sequence[Artifact]) -> None:
        self._settings = settings
        self._artifacts = artifacts
        self._bundle = bundle.of(settings)
        # By index and file name; None where the index does not have it.
        self._wheel_urls: dict[tuple[str, str], str | None] = {}
        self._index_errors: dict[str, SupplyError] = {}
        self._index_lock = threading.Lock()

    def fetch(self, artifact: Artifact) -> Path:
        return self.entry(artifact, verify=True).path

    def entry(self, artifact: Artifact, verify: bool, on_bytes: OnBytes = lambda count: None) -> Entry:
        """A caller that does not `verify` must check the entry's digest where the file ends up."""
        path = store.download_path(self._settings, *store.entry_name(artifact).split("/"))
        return store.provide(path, store.stated_digest(artifact), partial(self._write, artifact, on_bytes), verify)

    def _write(self, artifact: Artifact, on_bytes: OnBytes, destination: Path) -> str:
        if self._bundle and self._bundle.has(artifact):
            return self._bundle.extract(artifact, destination)
        if self._bundle and bundle.needs_network(artifact):
            raise self._bundle.lacks(artifact["filename"])
        if "program" in artifact:
            return self._program(artifact, on_bytes, destination)
        if artifact.get("kind") in ("git", "directory"):
            return trees.pack(artifact, partial(self._tree, artifact), destination)
        locations, upstream = self._locations(artifact), artifact.get("location", "")
        try:
            return download.download(self._settings, locations, destination, artifact["sha256"], upstream, on_bytes)
        except SupplyError:
            if artifact.keys() & {"subdir", "target", "location"}:
                raise
            message = f"The cache's {artifact['filename']} was damaged or gone, and is no longer in it."
            raise SupplyError(message, "Run the command again.") from None

    def _locations(self, artifact: Artifact) -> Iterator[str]:
        if is_url(shared := self._settings["hostforge_cache_url"] or "") and not self._bundle:
            yield f"{shared}/downloads/{quote(store.entry_name(artifact))}"
        if "subdir" in artifact:
            from hostforge.supply.conda import channel_url

            for channel in self._settings["hostforge_conda_channel"]:
                yield f"{channel_url(channel)}/{artifact['subdir']}/{artifact['filename']}"
        elif "target" in artifact:
            yield from self._wheel_locations(artifact)
        elif "location" in artifact:
            yield from mirrors.rewritten(self._settings, self._as_given(artifact["location"]))

    def _as_given(self, location: str) -> str:
        """A plan holds the location without its credentials; the variable still has them."""
        settings = (value if isinstance(value, list) else [value] for value in self._settings.values())
        given = [value for values in settings for value in values if isinstance(value, str)]
        return next((value for value in given if without_secrets(value) == location), location)

    def _tree(self, artifact: Artifact, free_path: Path) -> Path:
        location = self._as_given(artifact["location"])
        if artifact["kind"] == "git":
            Repository(location, self._settings).fetch(artifact["commit"], artifact["submodules"], free_path)
            return free_path
        if trees.directory_digest(self._settings, Path(location)) != artifact["sha256"]:
            raise SupplyError(f"{location} changed during the run.", "Run the command again.")
        return Path(location)

    def _program(self, artifact: Artifact, on_bytes: OnBytes, destination: Path) -> str:
        """Unpacked here, as a fresh host may have no bzip2."""
        package = self.entry(store.package_of(artifact), True, on_bytes).path
        name = f"{'Library/' if artifact['subdir'] == 'win-64' else ''}bin/{artifact['program']}"
        with destination.open("wb") as file:
            if package.suffix == ".conda":
                from rattler.package_streaming import extract

                with tempfile.TemporaryDirectory(dir=destination.parent) as unpacked:
                    extract(package, Path(unpacked))
                    with Path(unpacked, name).open("rb") as program:
                        return store.copy_hashing(program, file)
            with tarfile.open(package) as archive:
                member = archive.extractfile(name)
                assert member is not None
                return store.copy_hashing(member, file)

    def _wheel_locations(self, wheel: Artifact) -> Iterator[str]:
        indexes, found = self._settings["hostforge_pypi_index"], False
        for index in indexes:
            with self._index_lock:
                if (index, wheel["filename"]) not in self._wheel_urls and index not in self._index_errors:
                    self._ask(index, wheel)
            if url := self._wheel_urls.get((index, wheel["filename"])):
                found = True
                yield url
        if not found:
            errors = "".join(f"\n{error.message}" for error in self._index_errors.values())
            fix = "Check the controller's network, or add a mirror that has it to hostforge_pypi_index."
            raise SupplyError(f"No package index offers {wheel['filename']}.{errors}", fix)

    def _ask(self, index: str, wheel: Artifact) -> None:
        from hostforge.supply.wheels import WheelIndex, pin

        machine, glibc, python = wheel["target"]
        # One question to the index serves every wheel for this Python, unless it lacks one of them.
        others = [other for other in self._artifacts if other.get("target") == wheel["target"]]
        pins = {pin(other).partition("==")[0]: pin(other) for other in [*others, wheel]}
        self._wheel_urls[index, wheel["filename"]] = None
        try:
            offered = WheelIndex(machine, glibc, python, index, self._settings).urls
            urls = mirrors.first_answer(dict.fromkeys([(*pins.values(),), (pin(wheel),)]), offered)
            self._wheel_urls |= {(index, filename): url for filename, url in urls.items()}
        except SupplyError as error:
            self._index_errors[index] = error
        except Refusal:
            pass
