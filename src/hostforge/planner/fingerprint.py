"""Names an instance by what decides its content, and says which input changed."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from hostforge.planner.model import Packages

SCHEME = 1
# An environment's variables are where people put tokens.
NAMES_ONLY = ("variables",)


def significant(inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Drops what is off or empty, so that a later release can add an option and change no host."""
    return {name: value for name, value in inputs.items() if value}


def of(inputs: Mapping[str, Any], packages: Packages, recipe_revision: int) -> str:
    digests = sorted(artifact["sha256"] for artifacts in packages.values() for artifact in artifacts)
    content = json.dumps([SCHEME, recipe_revision, inputs, digests], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:12]


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    changed = (name for name in {**after, **before} if before.get(name) != after.get(name))
    return [
        f"{name} changed: {(_names if name in NAMES_ONLY else _change)(before.get(name), after.get(name))}"
        for name in changed
    ]


def _names(before: Any, after: Any) -> str:
    before, after = (value if isinstance(value, Mapping) else {} for value in (before, after))
    return ", ".join(name for name in {**after, **before} if before.get(name) != after.get(name))


def _change(before: Any, after: Any) -> str:
    if isinstance(before or [], list) and isinstance(after or [], list):
        added = [f"+{item}" for item in after or [] if item not in (before or [])]
        dropped = [f"-{item}" for item in before or [] if item not in (after or [])]
        return " ".join(added + dropped) or "reordered"
    return f"{_shown(before)} -> {_shown(after)}"


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value) if value else "none"
