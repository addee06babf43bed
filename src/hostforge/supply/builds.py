"""The cache of finished builds. A record names the archive, which is stored by digest like any download."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from hostforge.errors import SupplyError
from hostforge.planner.model import Artifact, Settings
from hostforge.supply import store

FORMAT = 1
ARCHIVE = "build.tar.gz"


class BuildCache:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._directory = store.cache_root(settings) / "builds"

    def find(self, key: str, cpu_features: Collection[str], run: str | None) -> Artifact | None:
        """The newest build that needs no CPU feature but these, and that `run` made, if one is named."""
        for path in sorted((self._directory / key).glob("*.json"), reverse=True):
            try:
                record = json.loads(path.read_bytes())
                if record["format"] > FORMAT:
                    raise SupplyError(f"{path} has format {record['format']}.", "Upgrade hostforge.")
                archive = store.download_path(self._settings, record["sha256"], ARCHIVE)
                fits = set(record["cpu_features"]) <= set(cpu_features) and run in (None, record["run"])
                if fits and archive.stat().st_size == record["size"]:
                    return {"filename": ARCHIVE, **{name: record[name] for name in ("sha256", "size", "built_on")}}
            except FileNotFoundError, ValueError, KeyError, TypeError:
                continue
        return None

    def add(self, key: str, receive: Callable[[Path], str], cpu_features: Collection[str], run: str, host: str) -> None:
        """`receive` writes the archive to a path, and returns the digest that it had on the builder."""
        (self._directory / key).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._directory) as scratch:
            archive, record = Path(scratch, ARCHIVE), Path(scratch, "record")
            if receive(archive) != (digest := store.file_digest(archive)):
                raise SupplyError("The build changed on its way to the controller.", "Check the disks of both.")
            fields = {"sha256": digest, "size": archive.stat().st_size, "cpu_features": sorted(cpu_features)}
            record.write_text(json.dumps({"format": FORMAT, "run": run, "built_on": host, **fields}))
            destination = store.download_path(self._settings, digest, ARCHIVE)
            destination.parent.mkdir(parents=True, exist_ok=True)
            archive.replace(destination)
            record.replace(self._directory / key / f"{run}-{hashlib.sha256(host.encode()).hexdigest()[:6]}.json")
