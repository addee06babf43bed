"""Reads the JSON that hosts send. Nothing else in hostforge takes a host's word for a type or a name."""

import json
import re
from typing import Any

from hostforge.errors import Refusal
from hostforge.shapes import NEVER, PLAIN, Shape, fits
from hostforge.text import printable

ANY_KEY = re.compile(r"(?s).*")
# These become paths, addresses and the words of commands.
NAME = re.compile(r"\w[\w.+!@-]{0,254}")
WORD = re.compile(r"[\w.+!*-]{0,100}")
RELATIVE_PATH = re.compile(r"(/\w[\w.+-]*)+")
SHA256 = re.compile(r"[0-9a-f]{64}")


def _named(shape: Shape) -> Shape:
    return {NAME: shape, ANY_KEY: NEVER}


# A repair fetches solved packages as the receipt lists them, so those may name no place of their own.
_SOLVED = {"sha256": SHA256, "size?": float, ANY_KEY: NEVER}
_CONDA = _SOLVED | {
    "filename": re.compile(rf"{NAME.pattern}\.(conda|tar\.bz2)", re.ASCII),
    "subdir": re.compile(r"[a-z][a-z0-9-]*"),
}
_WHEEL = _SOLVED | {"filename": re.compile(rf"{NAME.pattern}\.whl", re.ASCII), "target": [NAME]}
_GIVEN = {
    "filename": re.compile(NAME.pattern, re.ASCII),
    "sha256": SHA256,
    "commit?": re.compile(r"[0-9a-f]{40}"),
    "manifest?": SHA256,
    "submodules?": ([str], None),
    re.compile("key|kind|location"): str,
    ANY_KEY: NEVER,
}
RECEIPT = {
    "name": NAME,
    "method": re.compile(r"[a-z]+"),
    "version": re.compile(r"\S{0,200}"),
    "reports": str,
    "fingerprint": NAME,
    "layout_revision?": float,
    "inputs": {
        re.compile(r"\w+_(version|python)"): re.compile(r"[0-9*][\w.+!*-]{0,100}|[a-z]{1,20}", re.ASCII),
        re.compile(r"\w+_(method|target)"): re.compile(r"[a-z]{1,20}"),
        re.compile(r"\w+_soc"): WORD,
    },
    "requested": {ANY_KEY: [str]},
    "packages": {
        "conda": [_CONDA],
        "wheels": [_WHEEL],
        "toolchain_conda?": [_CONDA],
        "toolchain_wheels?": [_WHEEL],
        re.compile("files|tree|patches"): [_GIVEN],
        ANY_KEY: NEVER,
    },
}
INSPECTED = {"receipt": (RECEIPT, {ANY_KEY: NEVER}), "damage": [str], "added": [str], "proof": str}
CORRUPT = {"receipt": {}, "damage": ["its receipt is missing or corrupt"], "added": [], "proof": ""}

BUILD_STATUS = {
    "state": WORD,
    "identity?": NAME,
    "attempt?": NAME,
    "step?": str,
    re.compile("started_at|jobs"): float,
    re.compile("fraction|seconds_left"): (float, None),
}

_PROVED_FOR = {re.compile("gpus|npus|devices"): float, re.compile("(gpu_)?architectures"): [float]}
_COMPONENTS = _named({"prefix": NAME, "exports": {}, "proved_for": _PROVED_FOR, "uses?": _named(NAME)})
STATE = {
    "problem?": {"message": str, "fix": str},
    "components?": _COMPONENTS,
    "previous_components?": (_COMPONENTS, None),
    "previous?": (str, None),
    "inspected?": _named(PLAIN),
    "run?": WORD,
    "history?": [NAME],
    "hold?": {ANY_KEY: str},
    "placed?": {ANY_KEY: {"placement": {"directory": str}, "done": bool, "damage": [str], "users": [str]}},
    "links_intact?": bool,
    "builds?": {},
    "unfinished?": {},
    re.compile("prefixes|own_environments|toolchains"): [str],
}

RESULT = {
    re.compile("changed|failed|host_at_fault|joined|is_tuned"): bool,
    re.compile("msg|fix|log|component|proved|version|summary|original|device"): str,
    re.compile("lines|notes|prefixes|spared|coverage"): [str],
    "checks?": [{"level": re.compile("PASS|WARNING|ERROR"), "message": str, "fix": str, ANY_KEY: NEVER}],
    "status?": (BUILD_STATUS, {ANY_KEY: NEVER}),
    "freed?": float,
    "sha256?": SHA256,
}
# With these a reply could set variables, add hosts, make Ansible print or skip, or pose as a plan or a loop.
RESERVED_KEY = re.compile(
    r"_.*|ansible_.*|add_host|add_group|warnings|deprecations|exception|diff|invocation|skipped|unreachable|results"
    r"|failed_when_result|report|reports|cause|order|builds|members|queued.*",
    re.DOTALL,
)


def parsed(text: str, shape: Shape) -> Any:
    """None if it is not JSON of that shape."""
    value = _json(text)
    return value if fits(value, shape) else None


def module_result(text: str) -> dict[str, Any] | None:
    if (result := parsed(text, RESULT)) is None:
        return None
    # Ansible prints the message as it is.
    shown = {"msg": printable(result["msg"])} if "msg" in result else {}
    return {key: value for key, value in result.items() if not RESERVED_KEY.fullmatch(key)} | shown


def state(text: str) -> dict[str, Any]:
    """What `apply` can mend counts as damage: a receipt or a build's status that cannot be right."""
    found = _json(text)
    if isinstance(found, dict) and isinstance(found.get("inspected"), dict):
        found["inspected"] = {name: seen if _is_whole(seen) else CORRUPT for name, seen in found["inspected"].items()}
    if isinstance(found, dict) and isinstance(found.get("builds"), dict):
        found["builds"] = {name: seen if fits(seen, BUILD_STATUS) else {} for name, seen in found["builds"].items()}
    # Receipts are most of it, and have been looked at.
    if not (isinstance(found, dict) and fits(_without_receipts(found), STATE) and _is_consistent(found)):
        raise Refusal(
            f"The host's records cannot be read: {printable(text)[:200]}",
            "Connect as the user who owns hostforge_root, or add -b. If they were edited, put them back.",
        )
    return found


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None


def _is_whole(inspected: Any) -> bool:
    if not (fits(inspected, INSPECTED) and (inspected["receipt"] or inspected["damage"])):
        return False
    packages = inspected["receipt"].get("packages", {})
    return (
        all(map(_is_where_its_key_says, packages.get("files", [])))
        and all("commit" in file for file in packages.get("tree", []) if file.get("kind") == "git")
        and ("tree" not in packages or packages.keys() >= {"toolchain_conda", "toolchain_wheels"})
    )


def _is_where_its_key_says(file: dict[str, Any]) -> bool:
    """A file that a manifest listed is fetched again from its own location, which must be below the manifest's."""
    location, key = file.get("location", ""), file.get("key", "")
    folder = key.rpartition(" ")[0].rpartition("/")[0]
    is_below = folder and location.startswith(folder) and RELATIVE_PATH.fullmatch(location, len(folder))
    return location in ("", key, key.rpartition(" ")[0]) or bool(is_below)


def _without_receipts(found: dict[str, Any]) -> dict[str, Any]:
    inspected = found.get("inspected")
    return found | {"inspected": dict.fromkeys(inspected)} if isinstance(inspected, dict) else found


def _is_consistent(found: dict[str, Any]) -> bool:
    entries = [*found.get("components", {}).values(), *(found.get("previous_components") or {}).values()]
    if found.get("previous") and "previous_components" not in found:
        return False
    return all(entry["prefix"] in found.get("inspected", {}) for entry in entries)
