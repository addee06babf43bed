"""Reads the probe's account of what a host has."""

from collections.abc import Mapping
from typing import Any

from hostforge.errors import Refusal
from hostforge.planner.components import COMPONENTS
from hostforge.planner.model import Installed, role_of
from hostforge.probe import Host


def read_installed(host: Host, staged: Mapping[str, Any]) -> dict[str, Installed]:
    """`staged` holds entries that an earlier role of this play proved, but has not switched to."""
    if problem := host.state.get("problem"):
        raise Refusal(problem["message"], problem["fix"])
    return read_generation(host, {**host.state.get("components", {}), **staged})


def read_generation(host: Host, entries: Mapping[str, Any]) -> dict[str, Installed]:
    installed = {}
    for name, entry in entries.items():
        if role_of(name) not in COMPONENTS:
            continue
        found = host.state["inspected"][entry["prefix"]]
        installed[name] = Installed(entry, found["receipt"], found["damage"], found["added"], found["proof"])
    return installed
