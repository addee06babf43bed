DOCUMENTATION = """
name: ini
short_description: Ansible's INI inventory, also when saved with a byte order mark
description:
  - Windows editors add one, and Ansible's own parser takes it for a part of the first host or group.
"""

from typing import Any

from ansible.errors import AnsibleParserError
from ansible.plugins.inventory import ini

from ansible_collections.hostforge.stack.plugins.plugin_utils.inventories import check_range


class InventoryModule(ini.InventoryModule):
    NAME = "hostforge.stack.ini"

    def _parse(self, lines: list[str]) -> None:
        if any("\0" in line for line in lines):
            raise AnsibleParserError("It is UTF-16, or no text at all.")
        super()._parse([line.removeprefix("\ufeff") for line in lines])

    def _raise_error(self, message: str) -> None:
        super()._raise_error(f"line {self._origin.line_num}: {message}")

    def _expand_hostpattern(self, hostpattern: str) -> Any:
        check_range(hostpattern)
        return super()._expand_hostpattern(hostpattern)
