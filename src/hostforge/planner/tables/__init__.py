"""Release tables. A new upstream release is a row in one of the YAML files here."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from hostforge.static_yaml import parsed


def read_yaml(path: Path) -> Any:
    return parsed(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def table(name: str) -> dict[str, Any]:
    return dict(read_yaml(Path(__file__).with_name(f"{name}.yml")))
