"""Checks what -i and -e were given, before Ansible is started on it."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hostforge import limits
from hostforge.directories import COLLECTION
from hostforge.errors import InputError
from hostforge.launcher.configuration import Configuration
from hostforge.launcher.options import Options

DATA_SUFFIXES = ("", ".yml", ".yaml", ".json", ".ini", ".toml")


def inventories(options: Options) -> list[str]:
    """What to give as -i. None is needed where Ansible's own settings name one."""
    given = options.get("inventory", [])
    names = [os.fspath(source) for source in ([given] if isinstance(given, str | os.PathLike) else given)]
    for source in names:
        if not source:
            raise InputError("-i was given an empty name.", "Name an inventory, or leave -i out.")
        if "," not in source and not os.path.exists(os.path.expanduser(source)):
            fix = f"Check the path. For a single host, end it with a comma: -i {source},"
            raise InputError(f"The inventory {source} does not exist.", fix)
    sources = list(map(os.path.expanduser, names)) or _configured_inventories()
    for source in sources:
        _check_sizes(source)
    return names if sources else [str(COLLECTION / "inventory" / "localhost.yml")]


def variables_file(item: str | Mapping[str, Any], path: Path) -> str:
    """The file that holds one -e, which is written to `path` unless it is one already."""
    if not isinstance(item, str):
        path.write_text(json.dumps(item, default=_plain))
    elif item.startswith("@"):
        if not os.path.isfile(file := os.path.expanduser(item[1:])):
            raise InputError(f"The variables file {item[1:]} does not exist.", "Check the path after -e @.")
        limits.check_size(file, limits.FILE_BYTES)
        return file
    elif item.lstrip().startswith(("{", "[")):
        path.write_bytes(os.fsencode(item))
    else:
        path.write_text(json.dumps(_key_values(item)))
    return str(path)


def _configured_inventories() -> list[str]:
    """Not /etc/ansible/hosts, which nobody named: a bare `apply` must not reach every machine of a site."""
    configuration = Configuration()
    sources = configuration.paths("ANSIBLE_INVENTORY", ",")
    for source in sources:
        if not os.path.exists(source):
            where = "ANSIBLE_INVENTORY" if "ANSIBLE_INVENTORY" in os.environ else configuration.file
            raise InputError(f"The inventory {source} does not exist.", f"Correct it in {where}, or give -i.")
    return sources


def _check_sizes(source: str) -> None:
    beside = (os.path.join(os.path.dirname(source), name) for name in ("group_vars", "host_vars"))
    for file in (file for path in (source, *beside) for file in _data_files(path)):
        # A program that prints an inventory is not read.
        if not os.access(file, os.X_OK) or os.path.splitext(file)[1]:
            limits.check_size(file, limits.FILE_BYTES)


def _data_files(path: str) -> Iterator[str]:
    if os.path.isfile(path):
        yield path
    for parent, directories, files in os.walk(path):
        directories[:] = [name for name in directories if not name.startswith(".")]
        named = (name for name in files if not name.startswith(".") and os.path.splitext(name)[1] in DATA_SUFFIXES)
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in named))


def _plain(value: Any) -> str | Sequence[Any]:
    return list(value) if isinstance(value, set | frozenset) else os.fspath(value)


def _key_values(text: str) -> dict[str, str]:
    from ansible.errors import AnsibleError
    from ansible.parsing.splitter import parse_kv

    fix = "Write -e KEY=VALUE, with inner quotes around a value that has spaces, or -e @FILE."
    try:
        pairs = dict(parse_kv(text))
    except AnsibleError:
        raise InputError("An -e option has unbalanced quotes or braces.", fix) from None
    except UnicodeError:
        raise InputError("An -e option has a backslash that Ansible takes for an escape.", "Write / or \\\\.") from None
    if "_raw_params" in pairs:
        raise InputError("An -e option has words that belong to no key.", fix)
    return pairs
