"""Finds the play's other hostforge roles, and the variables that each is given.

A role's parameters are visible in that role alone, but a role also installs what it needs of the others.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ansible.errors import AnsibleError
from ansible.playbook.block import Block
from ansible.playbook.role_include import IncludeRole
from ansible.utils.vars import load_extra_vars

from hostforge.errors import InputError
from hostforge.planner.components import COMPONENTS
from hostforge.planner.inventory.specs import role_spec

ROLE_PREFIX = "hostforge.stack."


@dataclass(frozen=True)
class RoleUse:
    name: str
    # The components' variables that are set on it, evaluated.
    variables: Mapping[str, Any]
    root: Any
    is_current: bool


def read_play_roles(task: Any, templar: Any, task_vars: Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The roles that share the current one's root, and the variables that they add to it."""
    uses = list(_find_role_uses(task, templar, task_vars))
    own = next((use for use in uses if use.is_current), None)
    uses = [use for use in uses if own is None or use.root == own.root]
    variables: dict[str, Any] = {}
    setters: dict[str, str] = {}
    # A role that is listed twice runs with its own values each time.
    for use in sorted(uses, key=lambda use: use.is_current):
        for name, value in use.variables.items():
            if variables.get(name, value) != value and setters[name] != use.name:
                message = f"The roles {setters[name]} and {use.name} are given different values of {name}."
                raise InputError(message, "Set it once, in the play's vars or in the inventory.")
            variables[name], setters[name] = value, use.name
    return list(dict.fromkeys(use.name for use in uses)), variables


def _find_role_uses(task: Any, templar: Any, task_vars: Mapping[str, Any]) -> Iterator[RoleUse]:
    extra_vars = load_extra_vars(task.get_loader())
    known = {name for role in COMPONENTS for name in role_spec(role)["options"]} - extra_vars.keys()
    ancestors = set(_get_ancestor_ids(task))
    for include in _find_includes(task.get_play().compile()):
        role = include._role
        # In `roles:` or imported, a role is compiled down to its include of `core`.
        is_compiled = include._role_name == f"{ROLE_PREFIX}core" and role is not None
        name = (role.get_name() if is_compiled else include._role_name).removeprefix(ROLE_PREFIX)
        if name not in COMPONENTS or include._from_files:
            continue
        given = include.get_vars()
        if role is not None:
            given = role.vars | given | role.get_role_params(include.get_dep_chain())
        scope = templar.copy_with_new_env(available_variables={**task_vars, **given, **extra_vars})
        is_current = include._uuid in ancestors
        if is_current or _may_run(include, scope):
            variables = {}
            for variable in known & given.keys():
                # It may depend on a task that has not run yet.
                with suppress(AnsibleError):
                    variables[variable] = scope.resolve_variable_expression(variable)
            yield RoleUse(name, variables, given.get("hostforge_root"), is_current)


def _find_includes(tasks: list[Any]) -> Iterator[Any]:
    for task in tasks:
        if isinstance(task, Block):
            yield from _find_includes([*task.block, *task.always])
        elif isinstance(task, IncludeRole):
            yield task


def _get_ancestor_ids(task: Any) -> Iterator[str]:
    while (task := task._parent) is not None:
        yield task._uuid


def _may_run(include: Any, scope: Any) -> bool:
    """A condition that cannot be evaluated yet counts as true."""
    try:
        return all(map(scope.evaluate_conditional, include.when))
    except AnsibleError:
        return True
