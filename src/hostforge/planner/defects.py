"""Matches a receipt against the `defects` of its release table.

A row has a `reason`, and conditions that must all hold:

    methods           the receipt's method is one of these
    platforms         its conda platform is one of these
    versions          the planned version is one of these
    wheel             a requirement that an installed wheel meets
    lacks_wheel       a project of which no wheel is installed
    layout_revision   the receipt's is this or lower

A row with a condition on wheels is cured by resolving again; any other by reinstalling the same packages.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hostforge.planner.components import COMPONENTS
from hostforge.planner.model import get_layout_revision, role_of

# A receipt comes from a host, so its requirements may not parse.
PINNED_REQUIREMENT = re.compile(r"([\w.-]+)(?:\[[^]]*\])?[<>=!~]")


@dataclass(frozen=True)
class Defect:
    reason: str
    is_in_packages: bool


def find_defects(receipt: Mapping[str, Any]) -> list[Defect]:
    if (role := role_of(receipt.get("name", ""))) not in COMPONENTS:
        return []
    return [
        Defect(row["reason"], "wheel" in row or "lacks_wheel" in row)
        for row in COMPONENTS[role].get_defects()
        if receipt["name"] == role and _matches_row(receipt, row)
    ]


def format_reasons(defects: list[Defect]) -> str:
    return "; ".join(defect.reason for defect in defects)


def _matches_row(receipt: Mapping[str, Any], row: Mapping[str, Any]) -> bool:
    name, inputs = receipt["name"], receipt["inputs"]
    if receipt["method"] not in row["methods"]:
        return False
    if "platforms" in row and inputs.get("platform") not in row["platforms"]:
        return False
    if "versions" in row and inputs.get(f"{name}_version") not in row["versions"]:
        return False
    if "layout_revision" in row:
        return bool(get_layout_revision(receipt) <= row["layout_revision"])
    names = (wheel["filename"].split("-") for wheel in receipt["packages"]["wheels"])
    wheels = {canonicalize_name(parts[0]): parts[1] for parts in names if len(parts) >= 5}
    if "lacks_wheel" in row:
        return bool(wheels) and row["lacks_wheel"] not in wheels
    defective = Requirement(row["wheel"])
    project = canonicalize_name(defective.name)
    # The user's own pin wins, and the proof decides.
    return project in wheels and wheels[project] in defective.specifier and project not in _get_user_pins(receipt)


def _get_user_pins(receipt: Mapping[str, Any]) -> set[str]:
    listed = receipt["inputs"].get(f"{receipt['name']}_packages")
    pins = (PINNED_REQUIREMENT.match(str(item)) for item in (listed if isinstance(listed, list) else []))
    return {canonicalize_name(pin[1]) for pin in pins if pin}
