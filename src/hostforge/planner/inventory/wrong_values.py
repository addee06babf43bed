"""The error for a value that cannot be read: what it is, what it must be, and the likely slip."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from hostforge import limits
from hostforge.errors import InputError
from hostforge.text import printable

# Ansible leaves it in the value. "fix #2.patch" has none.
COMMENT = re.compile(r"\s[#;]\s*[^\s0-9]")
SLIPS = {
    COMMENT.pattern: "A comment needs a line of its own in an INI :vars section.",
    r"[\u2018-\u201f\u3000-\u3002\uff01-\uff5e]": "It has typographic or full-width characters: type them in ASCII.",
    r"[\u200b-\u200f\u2060\ufeff]": "It has an invisible character: type it again.",
}


def invalid(name: str, value: Any, expected: str) -> InputError:
    return InputError(f"{name} is {_brief(value)[:200]}.", f"It must be {expected}. {slips(value)}".strip())


def slips(value: Any) -> str:
    return " ".join(hint for pattern, hint in SLIPS.items() if isinstance(value, str) and re.search(pattern, value))


def _brief(value: Any, depth: int = 2) -> str:
    """Aliases let a short YAML file hold a value that is too large to print."""
    if isinstance(value, Mapping):
        pairs = (f"{_brief(key)}: {_brief(value[key], depth - 1)}" for key in islice(value, 10))
        return "{" + (", ".join(pairs) if depth else "...") + "}"
    if isinstance(value, list | tuple):
        return "[" + (", ".join(_brief(item, depth - 1) for item in value[:10]) if depth else "...") + "]"
    if isinstance(value, str) and len(value) > limits.CHARACTERS:
        return f"{len(value):,} characters long"
    return printable(repr(value) if isinstance(value, str) else str(value))
