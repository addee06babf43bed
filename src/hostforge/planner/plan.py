"""The planner's result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hostforge.planner.model import Installed, Packages, role_of
from hostforge.report import Check


@dataclass(frozen=True)
class Step:
    """What happens to one instance. The roles read it as `component`."""

    name: str
    action: str
    reason: str
    version: str
    # The instance's record in a generation: prefix, exports and what its proof covers.
    entry: Mapping[str, Any]
    # What is, or will be, written into the prefix once it is proved.
    receipt: Mapping[str, Any]
    installs: bool = False
    proves: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    witnesses: tuple[str, ...] = ()
    build: Mapping[str, Any] | None = None
    # Whether a vendor's installer has to run, to put it in place or to take it out.
    places: bool = False
    uses: tuple[str, ...] = ()

    @property
    def role(self) -> str:
        return role_of(self.name)

    @property
    def packages(self) -> Packages:
        return dict(self.receipt["packages"])


@dataclass
class Plan:
    checks: list[Check] = field(default_factory=list)
    steps: dict[str, Step] = field(default_factory=dict)
    drivers: dict[str, Step] = field(default_factory=dict)
    # Checks that count only when the plan is to be carried out.
    obstacles: list[Check] = field(default_factory=list)
    # Whether an earlier change of driver still waits for its reboot.
    reboots: bool = False
    # Why the host can only unpack what another has built.
    cannot_build: Check | None = None
    # For a rollback, the signature of each instance that it undoes.
    hold: dict[str, str] = field(default_factory=dict)
    drifted: bool = False
    # Builds to cancel, and to show the log of, by directory name.
    cancels: list[str] = field(default_factory=list)
    logs: list[str] = field(default_factory=list)

    @property
    def refused(self) -> bool:
        return any(check.level == "ERROR" for check in self.checks)


def as_installed(name: str, installed: Installed, action: str, reason: str, proves: bool = False) -> Step:
    version = installed.receipt.get("version", "")
    return Step(name, action, reason, version, installed.entry, installed.receipt, proves=proves)
