"""Turns values as people type them, in YAML, INI or -e, into their one clean form."""

import os
import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import InvalidVersion, Version

from hostforge import limits
from hostforge.errors import InputError
from hostforge.planner import versions
from hostforge.planner.inventory.wrong_values import invalid as invalid
from hostforge.text import printable

# conda rewrites paths inside binaries, and has 255 bytes for each.
MAX_PATH_BYTES = 120
PATH_RULE = (
    f"a directory below / or ~, of at most {MAX_PATH_BYTES} bytes, named with letters, digits and . + @ _ - "
    "(conda's own scripts and llvm-config's flags break on spaces and shell characters)"
)
BOOLEANS = dict.fromkeys(["true", "yes", "on", "y", "1"], True) | dict.fromkeys(["false", "no", "off", "n", "0"], False)
# Not the commas in "numpy>=1,<2" or "ray[data,tune]".
LIST_SEPARATOR = re.compile(r"[,\uff0c\u3001\n](?!\s*[<>=!~]=?\s*v?[0-9])(?![^\[\]]*\])")
# Bytes that were not UTF-8 arrive as surrogates.
NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
QUOTE_IT = """Put it in quotes. On a host's line in an INI file it takes two pairs: name="'1.10'"."""


def text(name: str, value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise invalid(name, value, "text, in quotes if YAML would take it for something else")
    clean = str(value).strip()
    if len(clean) > limits.CHARACTERS:
        raise invalid(name, value, f"text of at most {limits.CHARACTERS:,} characters")
    if NOT_TEXT.search(clean):
        raise invalid(name, value, "text, saved as UTF-8")
    return clean


def exact_text(name: str, value: Any) -> str:
    """For where nothing tells whether the number 3.1 was written 3.1 or 3.10."""
    if isinstance(value, float):
        raise InputError(f"{name} is the number {value}, which may have lost a final 0.", QUOTE_IT)
    return text(name, value)


def boolean(name: str, value: Any) -> bool:
    if not isinstance(value, str | int) or (word := str(value).strip().lower()) not in BOOLEANS:
        raise invalid(name, value, "true or false")
    return BOOLEANS[word]


def integer(name: str, value: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", digits := text(name, value)):
        raise invalid(name, value, "a whole number")
    return int(digits)


def structured(name: str, value: Any) -> Any:
    """`-e name=[a,b]` and INI inventories deliver lists and mappings as text."""
    if not (isinstance(value, str) and value.lstrip().startswith(("[", "{"))):
        return value
    try:
        return yaml.load(text(name, value), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise invalid(name, value, "valid YAML or JSON") from error


def items(name: str, value: Any) -> list[Any]:
    value = structured(name, value)
    if isinstance(value, str):
        value = [part.strip() for part in LIST_SEPARATOR.split(text(name, value)) if part.strip()]
    found = list(value) if isinstance(value, Sequence) else [value]
    limits.check_count(name, len(found), limits.ITEMS)
    return found


def mapping(name: str, value: Any) -> dict[str, Any]:
    value = structured(name, value)
    if not isinstance(value, Mapping):
        raise invalid(name, value, "a mapping of names to values")
    limits.check_count(name, len(value), limits.ITEMS)
    return {str(key): item for key, item in value.items()}


def version(name: str, value: Any, known: Collection[str]) -> str:
    """`known` tells whether a bare number, which has lost any trailing zero, is still unambiguous."""
    typed = text(name, value)
    if isinstance(value, float) and re.fullmatch(r"[0-9]+\.[1-9]", typed):
        as_read, with_zero = (any(versions.matches(v, row) for row in known) for v in (typed, typed + "0"))
        if with_zero or not as_read:
            raise InputError(
                f"{name} is the number {typed}: without quotes, {typed}0 is read as {typed} too.",
                f'Quote the version you mean: {name}: "{typed}0" or {name}: "{typed}". '
                f"On a host's line in an INI file, where quotes are dropped, write {name}=v{typed}0.",
            )
    try:
        return str(Version(re.sub(r"\.[x*]$", "", typed)))
    except InvalidVersion as error:
        raise invalid(name, value, 'a version such as "1.2.3", or its beginning, such as "1.2"') from error


def sha256(name: str, value: Any) -> str:
    digest = text(name, value).lower().removeprefix("sha256:")
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise invalid(name, value, "64 hexadecimal digits")
    return digest


def requirements(name: str, value: Any) -> list[str]:
    """Sorted and normalised, so that reordering a list reinstalls nothing."""
    found = set()
    for item in items(name, value):
        try:
            requirement = Requirement(text(name, item))
        except InvalidRequirement as error:
            raise invalid(f"An item of {name}", item, 'a requirement such as "scipy>=1.11"') from error
        if requirement.url:
            raise invalid(f"An item of {name}", item, "a name on the package index, not a URL")
        found.add(str(requirement))
    return sorted(found)


def controller_path(name: str, value: Any, search: Sequence[Path]) -> Path:
    typed = text(name, value)
    path = Path(os.path.expanduser(unquote(typed.removeprefix("file://")) if typed.startswith("file://") else typed))
    found = {(base / path).resolve() for base in search if os.path.exists(base / path)}
    if not found:
        places = "" if path.is_absolute() else " in " + " or ".join(dict.fromkeys(map(str, search)))
        raise InputError(f"{name}: {printable(typed)} is not found{places}.", "Give a path on the controller.")
    if len(found) > 1:
        both = " or ".join(sorted(map(str, found)))
        raise InputError(f"{name}: {path} could be {both}.", "Give the absolute path.")
    return found.pop()


def is_url(location: str) -> bool:
    return bool(re.match(r"https?://", location))


def location(name: str, value: str, search: Sequence[Path]) -> str:
    """A URL, an address such as git@host:path, or else a path on the controller."""
    is_remote = re.match(r"(https?|ssh|git)://|[\w.-]+@[\w.-]+:", value)
    return value if is_remote else str(controller_path(name, value, search))


def host_path(name: str, value: str) -> str:
    """The planner checks that it is of the host's own kind."""
    if re.match(r"[A-Za-z]:[/\\]", value):
        clean = value[0].upper() + posixpath.normpath(value.replace("\\", "/"))[1:]
        if not is_windows_path(clean):
            raise invalid(name, value, "a folder named with ASCII letters, digits and . + _ -, such as C:\\hostforge")
        return clean
    clean = posixpath.normpath(value)
    if not is_usable_path(clean.removeprefix("~")):
        raise invalid(name, value, PATH_RULE)
    return clean


def found_path(name: str, value: str) -> str:
    """Something that a host has already. Nothing is installed into it, so it may be long and have spaces."""
    if re.match(r"[A-Za-z]:[/\\]", value):
        return value
    if not value.startswith(("/", "~/")) or "\n" in value:
        raise invalid(name, value, "a path on the host that begins with / or ~/")
    return posixpath.normpath(value)


def checkout_path(name: str, value: str) -> str:
    """CMake and Ninja take spaces in a source tree's path. They, or PYTHONPATH, break on other punctuation."""
    if not value.startswith(("/", "~")):
        return host_path(name, value)
    if not re.fullmatch(r"~?(/[\w.+@ -]+)+", clean := posixpath.normpath(value)):
        raise invalid(name, value, "a directory below / or ~, named with letters, digits, spaces and . + @ _ -")
    return clean


def is_usable_path(path: str) -> bool:
    return bool(re.fullmatch(r"(/[\w.+@-]+)+", path)) and len(path.encode()) <= MAX_PATH_BYTES


def is_windows_path(path: str) -> bool:
    """Windows drops a dot at the end of a name."""
    return bool(re.fullmatch(r"[A-Z]:(/[\w.+-]+(?<!\.))+", path, re.ASCII))


def number(name: str, value: Any) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", digits := text(name, value)):
        raise invalid(name, value, "a number")
    return float(digits)


def cmake_options(name: str, value: Any) -> dict[str, str]:
    options = {}
    for key, setting in mapping(name, value).items():
        if not re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII):
            raise invalid(f"A key of {name}", key, "the name of a CMake variable, without -D")
        # YAML reads ON and OFF as booleans.
        parts = setting if isinstance(setting, list) else [setting]
        words = (("ON" if p else "OFF") if isinstance(p, bool) else exact_text(f"{name}: {key}", p) for p in parts)
        options[key] = ";".join(words)
    return dict(sorted(options.items()))
