"""Writes each role's README.md, and their index docs/variables.md, from the argument specs."""

import json
from pathlib import Path
from typing import Any

from hostforge.directories import ROLES
from hostforge.planner.inventory.specs import role_spec

USAGE = """
```yaml
- hosts: all
  gather_facts: false
  roles: [hostforge.stack.{role}]
```
"""
SHARED = "\nVariables that all roles share are in [core](../core/README.md).\n"
INDEX = """\
<!-- Written by scripts/role_readmes.py from the roles' meta/argument_specs.yml. -->
# Variables

Set them as any Ansible variable: in the inventory, in `group_vars` or `host_vars`, or for one run with `-e`.
A variable begins with its role's name, or with `hostforge_` for those of `core`. Each role's page gives every type,
default and meaning.

| Role | Is | `ROLE_method` |
|---|---|---|
"""


def readme(role: str) -> str:
    spec = role_spec(role)
    rows = "".join(_row(name, option) for name, option in spec["options"].items())
    return (
        "<!-- Written by scripts/role_readmes.py from meta/argument_specs.yml. -->\n"
        f"# {role}\n\n{spec['short_description']}.\n{USAGE.format(role=role)}\n"
        f"| Variable | Type | Default | Meaning |\n|---|---|---|---|\n{rows}{'' if role == 'core' else SHARED}"
    )


def readmes() -> dict[Path, str]:
    roles = sorted(role.name for role in ROLES.iterdir())
    pages = {ROLES / role / "README.md": readme(role) for role in roles}
    return pages | {Path(__file__).parents[1] / "docs/variables.md": INDEX + "".join(map(_index_row, roles))}


def _index_row(role: str) -> str:
    spec = role_spec(role)
    methods = _choices(spec["options"].get(f"{role}_method", {}))
    return f"| [`{role}`](../roles/{role}/README.md) | {spec['short_description']} | {methods} |\n"


def _choices(option: dict[str, Any]) -> str:
    return ", ".join(f"`{choice}`" for choice in option.get("choices", []))


def _row(name: str, option: dict[str, Any]) -> str:
    kind = _choices(option) or option["type"]
    default = f"`{json.dumps(option['default'])}`".replace('"', "") if "default" in option else ""
    return f"| `{name}` | {kind} | {default} | {option['description']} |\n"


if __name__ == "__main__":
    for path, text in readmes().items():
        path.write_text(text)
