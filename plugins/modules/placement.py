from __future__ import annotations

DOCUMENTATION = """
module: placement
short_description: Journal a change that a vendor's installer makes outside the root
description:
  - C(begin) refuses what is in use, writes the change down, and returns the C(leftovers) to take out first.
    It changes nothing if the host has this placement already.
  - C(end) records the files that the probe will watch.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  phase: {description: Before or after the installer., type: str, required: true, choices: [begin, end]}
  placement: {description: From the plan., type: dict, required: true}
  removes: {description: Take it out., type: bool, default: false}
  repairs: {description: Install it even if the record says that it is there., type: bool, default: false}
  displaces: {description: Foreign installs to take out., type: list, elements: dict, default: []}
  only_if: {description: By whether it has a receipt., type: str, choices: [always, proved, unproved], default: always}
"""

from glob import glob
from pathlib import Path
from typing import Any

from ..module_utils import state
from ..module_utils.failures import StepFailed
from ..module_utils.files import locked, write_record
from ..module_utils.module import run_module
from ..module_utils.site import Site


def journal(site: Site, phase: str, placement: dict[str, Any], removes: bool, **conditions: Any) -> dict[str, Any]:
    path = Path(state.placed_path(str(site.root), site.host))
    # An installer outlives a controller that was killed, and must end before its work is undone.
    with locked(Path(state.placing_lock(str(site.root), site.host))):
        instances = state.placed_instances(str(site.root), site.host)
        if phase == "begin" and not _is_needed(site, instances.get(site.name), placement, removes, **conditions):
            return {"changed": False}
        if phase == "end" and instances.get(site.name, {}).get("placement") != placement:
            raise StepFailed(f"Another run has changed {site.name} meanwhile.", "Apply again once it has ended.")
        result = _begin(site, instances, placement, removes, conditions["displaces"]) if phase == "begin" else {}
        if phase == "end" and removes:
            del instances[site.name]
        elif phase == "end":
            instances[site.name] = {"placement": placement, "done": True, "stamps": _stamps(placement)}
        write_record(path, {"instances": instances}, twice=True)
    return result


def _is_needed(
    site: Site, placed: Any, placement: dict[str, Any], removes: bool, repairs: bool, only_if: str, displaces: Any
) -> bool:
    is_proved = (site.prefix / state.RECEIPT).exists()
    if only_if not in ("always", "proved" if is_proved else "unproved"):
        return False
    if removes or not placed:
        return bool(placed or displaces or not removes)
    return repairs or not placed["done"] or placed["placement"] != placement or bool(state.changed_files(placed))


def _begin(
    site: Site, instances: dict[str, Any], placement: dict[str, Any], removes: bool, displaces: list[dict[str, Any]]
) -> dict[str, Any]:
    placed = instances.get(site.name)
    found = [*displaces, *([*placed.get("leftovers", []), placed["placement"]] if placed else [])]
    leftovers = [each for position, each in enumerate(found) if each not in found[:position]]
    for directory in {each["directory"] for each in (*leftovers, placement)}:
        users = state.users_of(directory)
        if users:
            fix = "Stop that and apply again, or have hostforge_drain_tasks stop it."
            raise StepFailed(f"{directory} is in use by {', '.join(users[:3])}.", fix)

    # A toolkit's installer writes over what is inside it, and what leaves it takes the toolkit's own copy along.
    for name, other in instances.items():
        if other["placement"].get("inside") == site.name or (removes and name == placement.get("inside")):
            other["done"] = False
    instances[site.name] = {"placement": placement, "done": False, "leftovers": leftovers, "stamps": {}}
    return {"leftovers": leftovers}


def _stamps(placement: dict[str, Any]) -> dict[str, list[int]]:
    paths = [path for pattern in placement["watched"] for path in glob(f"{placement['directory']}/{pattern}")]
    if not paths:
        raise StepFailed(f"The installer left nothing in {placement['directory']}.", "Look at its log.")
    # Another copy of a package inside a toolkit may well have the same version and sizes.
    return {path: state.stamp(path, dated="inside" in placement) for path in paths if Path(path).is_file()}


if __name__ == "__main__":
    run_module(journal)
