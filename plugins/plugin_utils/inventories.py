"""Finds the slips in an inventory that Ansible would pass over, or take minutes to find."""

import math
import os
import re
from collections.abc import Mapping
from typing import Any

from ansible import constants
from ansible.errors import AnsibleParserError

from hostforge import limits
from hostforge.errors import InputError

NUMERIC_RANGE = re.compile(r"\[([0-9]{0,20}):([0-9]{1,20})(?::([0-9]{1,20}))?\]")
VARIABLES_FILE = re.compile(r"(.+?)(\.(?:ya?ml|json|ini)(?:\.txt)?)", re.IGNORECASE)


def check_range(pattern: str) -> None:
    """Before Ansible spends minutes on the hosts of a mistyped one."""
    ranges = NUMERIC_RANGE.findall(pattern)
    count = math.prod((int(last) - int(first or 0)) // (int(step or 1) or 1) + 1 for first, last, step in ranges)
    if count > limits.HOSTS_IN_A_RANGE:
        raise AnsibleParserError(f"{pattern} is {count:,} hosts, and a range's limit is {limits.HOSTS_IN_A_RANGE:,}.")


def check_host(variables: Mapping[str, Any]) -> None:
    # Ansible's INI parser makes a host of whatever stands first on a line.
    if "=" in (host := variables["inventory_hostname"]):
        raise InputError(
            f"The variable {host.partition('=')[0]} stands among the inventory's hosts, and was taken for one.",
            "Put it in a [GROUP:vars] section, or after a host's name.",
        )
    if "\ufeff" in host or "\0" in host:
        raise InputError("The INI inventory has a byte order mark.", "Save it as UTF-8 without one.")
    if directory := variables.get("inventory_dir"):
        _check_suffixes(f"{directory}/group_vars", ("all", *variables["group_names"]))
        _check_suffixes(f"{directory}/host_vars", (host,))


def _check_suffixes(directory: str, owners: tuple[str, ...]) -> None:
    for name in os.listdir(directory) if os.path.isdir(directory) else ():
        found = VARIABLES_FILE.fullmatch(name) if name.startswith(owners) else None
        if found and found[1] in owners and found[2] not in constants.YAML_FILENAME_EXTENSIONS:
            raise InputError(f"Ansible would not read {directory}/{name}.", f"Write it as YAML, in {found[1]}.yml.")
