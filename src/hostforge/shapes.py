"""Says whether JSON from outside has the shape that the code expects.

A shape is one of:

    str, bool, None   a value of that type
    float             a number of ordinary size
    a pattern         text that matches it whole
    (a, b)            either shape
    [a]               a list of them
    {key: shape}      a mapping. A key is required, or ends in "?", or is a pattern for other keys
    PLAIN             anything of modest depth; so is the value of a key that the shape does not name
    NEVER             nothing
"""

import re
from typing import Any

Shape = Any
PLAIN, NEVER = object(), ()
# Ansible copies and encodes results recursively, in the process that all hosts share.
MAX_DEPTH = 16
MAX_NUMBER = 1e20
MAX_ITEMS = 20_000


def fits(value: Any, shape: Shape) -> bool:
    if isinstance(shape, re.Pattern):
        return isinstance(value, str) and shape.fullmatch(value) is not None
    if shape is PLAIN:
        return _is_plain(value, MAX_DEPTH)
    if isinstance(shape, dict):
        return isinstance(value, dict) and len(value) <= MAX_ITEMS and _has_fields(value, shape)
    if isinstance(shape, list):
        return isinstance(value, list) and len(value) <= MAX_ITEMS and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        return any(fits(value, option) for option in shape)
    if shape is float:
        return type(value) in (int, float) and abs(value) < MAX_NUMBER
    return value is None if shape is None else isinstance(value, shape)


def _has_fields(value: dict[str, Any], shape: dict[Any, Shape]) -> bool:
    if any(isinstance(key, str) and key[-1] != "?" and key not in value for key in shape):
        return False
    return all(fits(item, _field(shape, key)) for key, item in value.items())


def _field(shape: dict[Any, Shape], key: str) -> Shape:
    for name in (key, f"{key}?"):
        if name in shape:
            return shape[name]
    return next((shape[other] for other in shape if isinstance(other, re.Pattern) and other.fullmatch(key)), PLAIN)


def _is_plain(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return type(value) not in (int, float) or fits(value, float)
    items = value.values() if isinstance(value, dict) else value
    return depth > 0 and len(value) <= MAX_ITEMS and all(_is_plain(item, depth - 1) for item in items)
