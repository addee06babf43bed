"""Makes a generation beside the current one, then moves one link."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Any, Mapping, Sequence

from . import state
from .durability import flush
from .failures import StepFailed
from .files import locked, sync_directory, write_link, write_record, write_text
from .shell_environment import activations, entry_points
from .system import delete_tree

# One for the root, as `gc` on one host deletes prefixes that another host may be switching to.
SWITCH_LOCK = "hosts/.switch.lock"


def switch(
    root: str, host: str, changed: dict[str, Any], removed: list[str], run: str, stage: bool, undo: dict[str, Any]
) -> dict[str, Any]:
    home = Path(root, "hosts", host)
    # `gc` keeps what any folder under generations/ links to.
    staged = home / "generations" / "staged"
    staged.parent.mkdir(parents=True, exist_ok=True)
    flush(Path(root), host, wait=not stage and bool(state.current_generation(root, host)))

    # Another controller may have switched, or collected garbage, since the probe: build on what is there now.
    with locked(Path(root, SWITCH_LOCK)):
        for name in changed.keys() - removed:
            _check_proved(root, host, name, changed[name]["prefix"])
        if stage:
            for name, entry in changed.items():
                write_link(staged / name, f"{root}/prefixes/{entry['prefix']}")
            return {}
        current = state.current_generation(root, host)
        before = current.get("components", {})
        entries = {name: entry for name, entry in sorted({**before, **changed}.items()) if name not in removed}
        if entries == before and not undo and state.links_intact(root, host, before):
            return {"changed": False}
        _check_built_together(root, entries, {*changed, *removed})
        lineage = _undoing(root, current, undo) if undo else _following(root, host, current, run, [*changed, *removed])
        for path in never_current(home):
            delete_tree(path)
        number = max((int(path.name) for path in numbered(home)), default=0) + 1
        _write_generation(root, home / "generations" / str(number), entries, lineage)
        _point_at(root, host, number)
        for name in (*changed, *removed):
            (staged / name).unlink(missing_ok=True)
    return {"generation": number}


def numbered(home: Path) -> list[Path]:
    """A host's generations, newest first."""
    paths = (path for path in home.glob("generations/*") if path.name.isdigit())
    return sorted(paths, key=lambda path: int(path.name), reverse=True)


def never_current(home: Path) -> list[Path]:
    """What interrupted switches left. Even a rollback takes a new number, so the current one is the highest."""
    current = os.path.basename(state.link_target(str(home / "current")))
    return [path for path in numbered(home) if current.isdigit() and int(path.name) > int(current)]


def _check_proved(root: str, host: str, name: str, prefix: str) -> None:
    if "summary" not in state.read_record(state.proof_path(root, host, prefix)):
        raise StepFailed(f"{name} has not been proved here.", "Run again without skipping any task.")
    if not Path(root, "prefixes", prefix, state.RECEIPT).exists():
        raise StepFailed(f"{prefix} has lost its receipt since the probe, as to a `gc`.", "Run the command again.")


def _check_built_together(root: str, entries: Mapping[str, Any], moved: set[str]) -> None:
    """A plan moves a component together with what it was built with; two plans merged may not."""
    receipts = {
        name: state.read_record(f"{root}/prefixes/{e['prefix']}/{state.RECEIPT}") for name, e in entries.items()
    }
    for name, receipt in receipts.items():
        for needed, built_with in receipt.get("inputs", {}).items():
            present = receipts.get(needed, {}).get("fingerprint", built_with)
            if (name in moved) != (needed in moved) and present != built_with:
                message = f"Another run has changed this host since the probe, and {name} would not fit {needed}."
                raise StepFailed(message, "Apply again.")


def _point_at(root: str, host: str, number: int) -> None:
    """What is right already is not written again, so that on a full disk the first link is the last to fail."""
    home = Path(root, "hosts", host)
    sync_directory(home / "generations")
    write_link(home / "current", f"generations/{number}")
    sync_directory(home)
    if state.link_target(f"{root}/current") != f"hosts/{host}/current":
        write_link(Path(root, "current"), f"hosts/{host}/current")
    for name, text in entry_points(root, host).items():
        if not (path := Path(root, name)).is_file() or path.read_text("utf-8", "replace") != text:
            write_text(path, text)


def _following(root: str, host: str, current: Mapping[str, Any], run: str, moved: Sequence[str]) -> dict[str, Any]:
    hold = {name: signature for name, signature in current.get("hold", {}).items() if name not in moved}
    # One step back must undo a whole run, also where a playbook switched twice or only links were mended.
    if current.get("run") == run or (current and not moved):
        return {"run": current.get("run", run), "previous": current.get("previous"), "hold": hold}
    directory = os.path.realpath(state.follow(f"{state.current_home(root, host)}/current"))
    return {
        "run": run,
        "previous": os.path.relpath(directory, os.path.realpath(root)) if current else None,
        "hold": hold,
    }


def _undoing(root: str, current: Mapping[str, Any], undo: Mapping[str, Any]) -> dict[str, Any]:
    """The new generation takes the earlier one's place in the line, so that a second rollback goes further back."""
    earlier = next(state.earlier_generations(root, dict(current)), None)
    if current.get("run") != undo["run"] or earlier is None:
        raise StepFailed("Another run has changed this host since the probe.", "Look at `hostforge status`.")
    hold = {**earlier.get("hold", {}), **current.get("hold", {}), **undo["hold"]}
    return {"run": earlier.get("run", ""), "previous": earlier.get("previous"), "hold": hold}


def _write_generation(root: str, directory: Path, entries: dict[str, Any], lineage: Mapping[str, Any]) -> None:
    for name, entry in entries.items():
        prefix = f"{root}/prefixes/{entry['prefix']}"
        write_link(directory / name, prefix)
        if "conda_name" in entry["exports"]:
            write_link(directory / "envs" / entry["exports"]["conda_name"], prefix)
    for name, text in activations(root, entries, str(directory)).items():
        write_text(directory / name, text)
    record = {"components": entries, "made_at": int(time.time()), **lineage}
    write_record(directory / "generation.json", record, twice=True)
