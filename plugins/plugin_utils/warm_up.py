"""Does once, before Ansible forks a worker for each task on each host, what every worker would do again."""

import gc

from ansible.plugins.loader import filter_loader, lookup_loader, test_loader

import ansible_collections.hostforge.stack.plugins.plugin_utils.controller  # noqa: F401

# isort: split
from hostforge import probe
from hostforge.planner.components import COMPONENTS
from hostforge.planner.inventory.specs import variable_specs
from hostforge.planner.tables import table


def for_planning() -> None:
    variable_specs()
    probe.script({}, [])
    for name in COMPONENTS:
        table(name)
    # A worker's collector would else walk, and so copy, every page that it inherits.
    gc.freeze()


def for_the_roles() -> None:
    # The first use of any filter or test imports them all.
    filter_loader.get("default")
    test_loader.get("defined")
    for name in ("file", "template"):
        lookup_loader.get(f"ansible.builtin.{name}", class_only=True)
