"""The lock as a file: indented JSON with sorted keys, one package on each line."""

import json
import re
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from hostforge import limits
from hostforge.errors import InputError
from hostforge.planner.lock import Lock, Platform
from hostforge.supply.store import write_atomically

FORMAT = 2
# These names become paths and the words of shell scripts.
FILE_NAME = r"\w[\w.+!@-]*"
SHA256 = r"[0-9a-f]{64}"
FILE_PATTERNS = {"conda": rf"[a-z][\w-]*/{FILE_NAME}", "wheels": rf"{FILE_NAME}\.whl"}
SOURCE_PATTERNS = {"sha256": SHA256, "commit": r"[0-9a-f]{40}", "filename": FILE_NAME, "location": r".+"}


def read(path: Path) -> Lock:
    """Empty if there is no such file. The result is shared, and must not be changed."""
    try:
        limits.check_size(path, limits.FILE_BYTES)
        return _parsed(path, path.read_bytes())
    except FileNotFoundError:
        return Lock(path.parent)


def write(path: Path, lock: Lock) -> None:
    text = json.dumps(as_data(lock), indent=2, ensure_ascii=False)
    # Most choices have one value.
    text = re.sub(r'\[\n +(".*")\n +\]', r"[\1]", text)
    # Inventories may share one lock file through links.
    write_atomically(path.resolve(), f"{text}\n".encode())


def as_data(lock: Lock) -> dict[str, Any]:
    platforms = {}
    for title, platform in sorted(lock.platforms.items()):
        components = {
            name: sorted(map(_in_order, entries), key=lambda entry: json.dumps(entry["requested"]))
            for name, entries in sorted(platform.components.items())
        }
        platforms[title] = asdict(Platform(dict(sorted(platform.choices.items())), components))
    return {"format": FORMAT, "sources": dict(sorted(lock.sources.items())), "platforms": platforms}


def from_data(data: Any, base: Path) -> Lock:
    """Raises ValueError, with what is wrong."""
    if not isinstance(number := _mapping(data, "the file").get("format"), int):
        raise ValueError("it has no format number")
    if number > FORMAT:
        raise InputError(f"The lock has format {number}, and this hostforge reads {FORMAT}.", "Upgrade hostforge.")
    lock = Lock(base, ignores_queries=number == 1)
    for key, pin in _mapping(data.get("sources"), "sources").items():
        fields = ["commit"] if "commit" in _mapping(pin, key) else ["sha256"]
        fields += ["filename", "location"] if "location" in pin else []
        lock.sources[key] = {name: matching(SOURCE_PATTERNS[name], pin.get(name)) for name in fields}
    for title, section in _mapping(data.get("platforms"), "platforms").items():
        platform = lock.platforms[matching(r"[\w-]+ glibc [0-9]{1,3}\.[0-9]{1,3}|win-64", title)] = Platform()
        for key, chosen in _mapping(_mapping(section, title).get("choices"), f"choices of {title}").items():
            pattern = r"[a-z]+" if "_method" in key else r"[0-9*][\w.+!*-]*|[a-z]+"
            platform.choices[key] = [matching(pattern, value) for value in _list(chosen, key)]
        for name, entries in _mapping(section.get("components"), f"components of {title}").items():
            platform.components[name] = [_entry(_mapping(entry, name), name) for entry in _list(entries, name)]
    return lock


def matching(pattern: str, value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(pattern, value, re.ASCII):
        raise ValueError(f"{str(value)[:120]!r} is not a valid name or digest")
    return value


@lru_cache(maxsize=4)
def _parsed(path: Path, content: bytes) -> Lock:
    try:
        return from_data(json.loads(content), path.parent)
    except (ValueError, RecursionError) as error:
        fix = "Restore it from version control, or delete it and run `hostforge lock`."
        raise InputError(f"The lock file {path} cannot be read: {error}.", fix) from None


def _in_order(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: dict(sorted(entry[key].items())) for key in ("requested", *FILE_PATTERNS)}


def _entry(entry: dict[str, Any], name: str) -> dict[str, Any]:
    clean: dict[str, Any] = {"requested": _mapping(entry.get("requested"), f"requested of {name}")}
    for kind, pattern in FILE_PATTERNS.items():
        files = _mapping(entry.get(kind), f"{kind} of {name}")
        clean[kind] = {matching(pattern, file): matching(SHA256, digest) for file, digest in files.items()}
    return clean


def _mapping(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{what} is missing, or no mapping")
    return value


def _list(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{what} is no list")
    return value
