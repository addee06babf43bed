"""What other components ask about the `toolchain` component."""

from collections.abc import Mapping
from typing import Any

from hostforge.planner import locked
from hostforge.planner.model import Context
from hostforge.planner.tables import table

NAME = "toolchain"


def get_needs(context: Context) -> list[str]:
    """Empty on Windows, and under `--locked` or a bundle whose lock has no toolchain and so cannot supply one."""
    settings = context.settings
    if context.host.is_windows:
        return []
    is_frozen = settings["hostforge_locked"] or settings["hostforge_bundle"]
    return [] if is_frozen and not locked.lock_of(settings).has(NAME, context.host) else [NAME]


def get_uses(chosen: Mapping[str, Any]) -> list[str]:
    return [NAME] if get_gcc_major(chosen) else []


def get_gcc_major(chosen: Mapping[str, Any]) -> int:
    """0 if the toolchain is not part of the plan."""
    return int(chosen.get("toolchain_version", "0").partition(".")[0])


def has_recent_gcc(context: Context) -> bool:
    return bool(context.host.gcc_major >= table(NAME)["oldest_host_gcc"]["version"])
