"""The roles' argument specs, which are the one description of every variable."""

from functools import cache
from typing import Any

from hostforge.directories import ROLES
from hostforge.planner.tables import read_yaml


@cache
def role_spec(role: str) -> dict[str, Any]:
    return dict(read_yaml(ROLES / role / "meta/argument_specs.yml")["argument_specs"]["main"])


@cache
def variable_specs() -> dict[str, dict[str, Any]]:
    roles = sorted(path.parent.parent.name for path in ROLES.glob("*/meta/argument_specs.yml"))
    return {name: spec for role in roles for name, spec in role_spec(role)["options"].items()}
