"""Reads `conda_environments`, and the environment.yml files that it names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from hostforge import limits
from hostforge.errors import InputError
from hostforge.planner.inventory import spelling, values

ITEM_KEYS = ("name", "file", "packages", "pip", "variables")
FILE_KEYS = ("name", "channels", "dependencies", "variables", "prefix")
RESERVED_NAMES = ("base", "root", "tvm", "mindspore", "cann", "graph_autofusion")
# conda-forge has their packages under the same names, and without Anaconda's terms.
ANACONDA_CHANNELS = ("defaults", "anaconda", "main")
VARIABLE_REFERENCE = re.compile(r"\$\{?[A-Z_]{2}|%[A-Z_]{3,64}%")


@dataclass(frozen=True)
class Environment:
    name: str
    packages: list[str]
    pip: list[str]
    variables: dict[str, str]
    skipped_channels: list[str]


def read_environments(items: Sequence[Any], search: Sequence[Path]) -> list[Environment]:
    limits.check_count("conda_environments", len(items), limits.ENVIRONMENTS)
    environments: dict[str, Environment] = {}
    for item in items:
        environment = _environment({"file": item} if isinstance(item, str) else item, search)
        if environments.setdefault(environment.name, environment) is not environment:
            raise InputError(f"conda_environments has {environment.name} twice.", "Rename or drop one.")
    return list(environments.values())


def _environment(item: Any, search: Sequence[Path]) -> Environment:
    where = "An item of conda_environments"
    fields = _fields(where, item, ITEM_KEYS)
    document = {}
    if "file" in fields:
        path = values.controller_path("conda_environments", fields["file"], search)
        where, document = str(path), _load(path)

    name = values.exact_text(f"{where}: name", fields.get("name", document.get("name", "")))
    if not name:
        raise InputError(f"{where} has no name.", "Give the environment one, with the key `name`.")
    if not re.fullmatch(r"\w[\w.+-]{0,63}", name) or name in RESERVED_NAMES:
        expected = f"up to 64 letters, digits and . + _ -, and none of {', '.join(RESERVED_NAMES)}"
        raise values.invalid(f"{where}: name", name, expected)

    conda, pip = [], values.requirements(f"{where}: pip", fields.get("pip", []))
    for key, source in (("packages", fields), ("dependencies", document)):
        for entry in values.items(f"{where}: {key}", source.get(key, [])):
            if isinstance(entry, Mapping):
                pip += values.requirements(f"{where}: pip", _fields(where, entry, ["pip"]).get("pip", []))
            else:
                conda.append(_conda_spec(where, entry))
    if not conda and not pip:
        raise InputError(f"Environment {name} has no packages.", "Give it packages, pip or a file.")

    variables = {
        key: values.exact_text(f"{where}: variables: {key}", value)
        for source in (document, fields)
        for key, value in values.mapping(f"{where}: variables", source.get("variables", {})).items()
    }
    for key in variables:
        if not re.fullmatch(r"[A-Za-z_]\w*", key, re.ASCII):
            raise values.invalid(f"{where}: a name under variables", key, "a shell variable's name")
        _check_is_literal(f"{where}: variables: {key}", key, variables[key])
    return Environment(name, sorted(set(conda)), sorted(set(pip)), variables, _skipped(where, document))


def _check_is_literal(where: str, name: str, value: str) -> None:
    """The value is not shown, as it may be a token."""
    if name.upper() == "PATH":
        message = (
            f"{where} would replace the activated environment's PATH: values are literal, and $PATH is not expanded."
        )
        raise InputError(message, "Remove it, and extend PATH in the shell after `conda activate`.")
    if re.search(rf"\$\{{?{name}\b|%{name}%", value):
        message = f"{where} refers to ${name}, but values are literal and are not expanded."
        raise InputError(message, f"Give the whole value, or extend {name} in the shell after `conda activate`.")


def _load(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"{path} is not a file.", "Give an environment.yml.")
    limits.check_size(path, limits.ENVIRONMENT_FILE_BYTES)
    try:
        # The base loader keeps `3.10` and `no` as text.
        document = yaml.load(path.read_bytes(), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not valid YAML: {error}", "Correct it, and save it as UTF-8.") from error
    if not document:
        raise InputError(f"{path} is empty.", "Give it a name and dependencies.")
    return _fields(str(path), document, FILE_KEYS)


def _fields(where: str, value: Any, known: Sequence[str]) -> dict[str, Any]:
    fields = values.mapping(where, value)
    for key in fields.keys() - set(known):
        hint = spelling.suggestion(key, known) or f"It takes {', '.join(known)}."
        raise InputError(f"{where} has the unknown key {key}.", hint)
    return {key: item for key, item in fields.items() if item not in (None, "")}


def _conda_spec(where: str, entry: Any) -> str:
    spec = " ".join(values.text(f"{where}: a package", entry).removeprefix("conda-forge::").split())
    if not re.fullmatch(r"[A-Za-z0-9_][\w.+-]*([ =<>!~\[][\w .,*+|=<>!~\[\]'\"-]*)?", spec, re.ASCII):
        raise values.invalid(f"{where}: a package", entry, 'a conda-forge package such as "numpy>=2"')
    return spec


def _skipped(where: str, document: Mapping[str, Any]) -> list[str]:
    skipped = []
    for entry in values.items(f"{where}: channels", document.get("channels", [])):
        channel = values.text(f"{where}: a channel", entry).rstrip("/").rpartition("/")[2]
        if channel in ANACONDA_CHANNELS:
            skipped.append(channel)
        elif channel not in ("conda-forge", "nodefaults"):
            raise values.invalid(f"{where}: a channel", entry, "conda-forge, the only one hostforge uses")
    return skipped
