DOCUMENTATION = """
name: yaml
short_description: Ansible's YAML inventory, refusing what Ansible would skip
description:
  - Ansible's own parser passes over a variable that is not under C(vars), and a host that is not under C(hosts).
    The hosts would then be given the default versions.
  - A top-level key that begins with C(x-), C(.) or C(_) may hold anything, such as anchors.
"""

from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import yaml
from ansible.plugins.loader import inventory_loader

from ansible_collections.hostforge.stack.plugins.plugin_utils.inventories import check_range

SECTIONS = ("hosts", "vars", "children")
ANCHOR_PREFIXES = ("x-", ".", "_")
LAYOUT = "Put hosts under `hosts:`, variables under `vars:` and groups under `children:`, indented with plain spaces."


class InventoryModule(yaml.InventoryModule):
    NAME = "hostforge.stack.yaml"

    def verify_file(self, path: str) -> bool:
        # Its list of extensions is a setting of that plugin's.
        return bool(inventory_loader.get("ansible.builtin.yaml").verify_file(path))

    def _parse_group(self, group: Any, group_data: Any) -> Any:
        if not str(group).startswith(ANCHOR_PREFIXES):
            _check_layout(group, group_data)
        return super()._parse_group(group, group_data)

    def _expand_hostpattern(self, hostpattern: Any) -> Any:
        check_range(hostpattern)
        return super()._expand_hostpattern(hostpattern)


def _check_layout(group: Any, content: Any) -> None:
    if not isinstance(content, Mapping | None):
        raise AnsibleParserError(f"{group!r} stands where a group belongs. {LAYOUT}")
    for key in (key for key in content or () if key not in SECTIONS):
        raise AnsibleParserError(f"The group {group} has the key {key!r}. {LAYOUT}")
