"""A build directory, which is kept so that the next build is incremental."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..state import BUILD_LOCK, BUILD_STATUS, TOOLCHAIN_MARK, build_status


class BuildDirectory:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.toolchain = self.path / "toolchain"
        self.toolchain_mark = self.path / TOOLCHAIN_MARK
        self.source = self.path / "source"
        # Held, exclusively, by every process of a running build; shared by whoever reads its result.
        self.lock = self.path / BUILD_LOCK
        # Held while deciding whether to start one.
        self.start_lock = self.path / "start.lock"
        # All that the build writes is here, as it may run as the owner of a checkout.
        self.work = self.path / "work"
        self.tree = self.work / "tree"
        self.result = self.work / "result"
        self.stamps = self.tree / ".hostforge"
        # Outside the tree, as a trial is of the toolchain, which `rebuild --clean` keeps.
        self.trial_stamps = self.work / "trials"
        self.log = self.work / "build.log"
        self.status_file = self.path / BUILD_STATUS

    def status(self) -> dict[str, Any]:
        return build_status(str(self.path))
