"""Hosts that cannot be reached: their saved probes, and platforms that stand for them."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hostforge import probe
from hostforge.errors import InputError, Refusal
from hostforge.planner.inventory import values
from hostforge.probe import CONDA_SUBDIRS, Host
from hostforge.supply.store import write_atomically

FORMAT = 1
# What TVM's and MindSpore's wheels need, and Enterprise Linux 8 and openEuler 20.03 have.
USUAL_GLIBC = "2.28"
# The glibc and code name of each.
DISTRIBUTIONS = {
    "debian-11": ("2.31", "bullseye"),
    "debian-12": ("2.36", "bookworm"),
    "debian-13": ("2.41", "trixie"),
    "ubuntu-20.04": ("2.31", "focal"),
    "ubuntu-22.04": ("2.35", "jammy"),
    "ubuntu-24.04": ("2.39", "noble"),
    "rhel-8": ("2.28", ""),
    "rhel-9": ("2.34", ""),
    "openeuler-20.03": ("2.28", ""),
    "openeuler-22.03": ("2.34", ""),
    "openeuler-24.03": ("2.38", ""),
}
PLENTY = str(10**15)


def record_of(host: Host) -> dict[str, Any]:
    """The probe's own lines, so that a later hostforge reads from them what it can."""
    return {"format": FORMAT, "can_become_root": host.can_become_root, "sections": dict(host.sections)}


def from_record(record: Any) -> Host:
    sections = record["sections"].items()
    host = probe.parse("\n".join(line for name, lines in sections for line in (probe.SECTION_MARK + name, *lines)))
    return replace(host, can_become_root=bool(record["can_become_root"]))


def save(directory: str | Path, inventory_hostname: str, host: Host) -> None:
    write_atomically(_path(directory, inventory_hostname), json.dumps(record_of(host), indent=1).encode())


def load(directory: str | Path, inventory_hostname: str) -> Host:
    path = _path(directory, inventory_hostname)
    fix = "Run `hostforge plan --save-probes DIRECTORY` where the host can be reached, and bring that directory."
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise InputError(f"{path} was saved by a later hostforge.", "Upgrade this one.")
        return from_record(record)
    except FileNotFoundError:
        raise Refusal(f"{directory} has no probe of {inventory_hostname}.", fix) from None
    except ValueError, KeyError, TypeError, AttributeError:
        raise Refusal(f"{path} is not a whole probe.", fix) from None


def of_platform(name: Any) -> Host:
    """A fresh host with no devices, as in linux-64, win-64, linux-aarch64:2.34 or ubuntu-22.04-aarch64."""
    machines = {subdir: machine for machine, subdir in CONDA_SUBDIRS.items()}
    machines |= {f"linux-{machine}": machine for machine in CONDA_SUBDIRS}
    typed = values.text("hostforge_platforms", name).lower()
    subdir, _, glibc = typed.partition(":")
    distribution, _, machine = typed.rpartition("-")
    if typed == "win-64":
        machine, release = "x86_64", ["ID=windows", "VERSION_ID=19045"]
    elif subdir in machines and re.fullmatch(r"(2\.[0-9]{2})?", glibc):
        machine, glibc, release = machines[subdir], glibc or USUAL_GLIBC, []
    elif distribution in DISTRIBUTIONS and machine in CONDA_SUBDIRS:
        (glibc, codename), (system, _, version) = DISTRIBUTIONS[distribution], distribution.partition("-")
        release = [f"ID={system}", f"VERSION_ID={version}", f"VERSION_CODENAME={codename}"]
    else:
        expected = (
            "win-64, or linux-64 or linux-aarch64, with a glibc as in linux-64:2.31 if need be, "
            f"or else one of {', '.join(DISTRIBUTIONS)} followed by -x86_64 or -aarch64"
        )
        raise values.invalid("A platform", name, expected)
    facts = {"kernel": "Linux", "name": typed, "machine": machine, "glibc": f"glibc {glibc}", "root": "/opt/hostforge"}
    facts |= {"user": "root", "uid": "0"} | dict.fromkeys(["memory", "disk_free_kib", "build_disk_free_kib"], PLENTY)
    facts |= {"kernel": "Windows", "glibc": "", "root": "C:/hostforge"} if typed == "win-64" else {}
    sections = {section: [line] for section, line in facts.items()} | {"os": release, "end": []}
    return from_record({"sections": sections, "can_become_root": True})


def _path(directory: str | Path, inventory_hostname: str) -> Path:
    return Path(directory, f"{quote(inventory_hostname, safe='')}.json")
