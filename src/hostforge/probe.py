"""Step 1: one read-only shell script per host, and the facts read from its output."""

import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from hostforge import replies
from hostforge.directories import COLLECTION, ROLES
from hostforge.errors import Refusal

SECTION_MARK = "@@hostforge "
# Only these have long lines. A CPU's features take 3000 characters.
ENCODED_SECTIONS = ("state", "package_files")
MAX_LINE_LENGTH = 8000
MAX_LINES = 100_000
NVIDIA = 0x10DE
DISPLAY_CLASS = 0x03
CONDA_SUBDIRS = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}
UCRT = "ucrt"
FAMILY_MEMBERS = {
    "Debian": {"debian", "ubuntu"},
    "RedHat": {"rhel", "fedora", "centos", "openeuler", "euleros", "kylin", "anolis", "amzn"},
}


@dataclass(frozen=True)
class Gpu:
    name: str
    architecture: int | None


@dataclass(frozen=True)
class PciDevice:
    vendor: int
    device: int
    # Base class and subclass, as in 0x0302 for a 3D controller.
    kind: int


@dataclass(frozen=True)
class Host:
    name: str
    machine: str
    glibc: str
    root: str
    system: str = "Linux"
    release: str = ""
    codename: str = ""
    family: str = ""
    cores: int = 1
    memory: int = 0
    disk_free: int = 0
    build_disk_free: int = 0
    user: str = ""
    is_root: bool = False
    can_become_root: bool = False
    in_container: bool = False
    root_problems: tuple[str, ...] = ()
    python: str = ""
    gcc: str = ""
    gcc_major: int = 0
    cpu_features: frozenset[str] = frozenset()
    # Equal for the controller and a host that are one machine, even through SSH or a container.
    boot: str = ""
    # Why the host must restart, if a change of driver has asked for it.
    reboot_due: str = ""
    pci: tuple[PciDevice, ...] = ()
    gpus: tuple[Gpu, ...] = ()
    driver: str = ""
    state: Mapping[str, Any] = field(default_factory=dict)
    sections: Mapping[str, list[str]] = field(default_factory=dict)

    @property
    def package_manager(self) -> str:
        return "dnf" if self.family == "RedHat" else "apt"

    @property
    def is_windows(self) -> bool:
        return self.system == "windows"

    @property
    def platform(self) -> str:
        return "win-64" if self.is_windows else CONDA_SUBDIRS.get(self.machine, self.machine)

    @property
    def c_library(self) -> str:
        """What a wheel must fit: glibc's version, or Windows's own."""
        return UCRT if self.is_windows else self.glibc

    @property
    def gpus_on_bus(self) -> int:
        return sum(device.vendor == NVIDIA and device.kind >> 8 == DISPLAY_CLASS for device in self.pci)


def script(variables: Mapping[str, str], extra_prefixes: Iterable[str], extra: str = "") -> str:
    """The probe, with `variables` set as shell variables."""
    values = {**variables, "extra_prefixes": " ".join(extra_prefixes)}
    assignments = "".join(f"{name}={shlex.quote(value)}\n" for name, value in values.items())
    # The shell reads the script from stdin, so the commands in it must not.
    return f"{{\n{assignments}{_body()}\n{extra}\nsection end\n}} </dev/null\n"


@cache
def _body() -> str:
    state_reader = (COLLECTION / "plugins/module_utils/state.py").read_text()
    shared = ROLES / "core/files/probe.sh"
    by_roles = sorted(set(ROLES.glob("*/files/probe.sh")) - {shared})
    scripts = "\n".join(path.read_text() for path in [shared, *by_roles])
    return f"state_reader={shlex.quote(state_reader)}\n{scripts}"


def parse(output: str) -> Host:
    sections = _sections(output)
    if "end" not in sections:
        raise Refusal("The host did not finish the probe.", "hostforge needs Linux with /bin/sh and coreutils.")

    def first(name: str) -> str:
        return next(iter(sections.get(name, [])), "").strip()

    def numbers(name: str) -> list[int]:
        return [int(line) for line in sections.get(name, []) if re.fullmatch(r"[0-9]{1,20}", line)]

    os_release = _os_release(sections.get("os", []))
    glibc = re.fullmatch(r"glibc ([0-9]{1,3}\.[0-9]{1,3})\b.*", first("glibc"))
    gcc_major = re.match(r"[0-9]{1,3}", first("gcc_version"))
    driver, gpus = _gpus(sections.get("gpus", []))
    return Host(
        name=first("name"),
        machine=first("machine"),
        glibc=glibc[1] if glibc else "",
        root=first("root"),
        system=os_release.get("ID", first("kernel")).lower(),
        release=os_release.get("VERSION_ID", ""),
        codename=os_release.get("UBUNTU_CODENAME") or os_release.get("VERSION_CODENAME", ""),
        family=_family(os_release),
        cores=min(numbers("cores"), default=1),
        memory=min(numbers("memory"), default=0),
        disk_free=min(numbers("disk_free_kib"), default=0) * 1024,
        build_disk_free=min(numbers("build_disk_free_kib"), default=0) * 1024,
        user=first("user"),
        is_root=first("uid") == "0",
        can_become_root=first("uid") == "0" or first("sudo") == "yes",
        in_container=first("container") == "yes",
        root_problems=tuple(sections.get("root_problems", [])),
        python=first("python"),
        gcc=first("gcc"),
        gcc_major=int(gcc_major[0]) if gcc_major else 0,
        cpu_features=frozenset(first("cpu_features").partition(":")[2].split()),
        boot=first("boot"),
        reboot_due=first("reboot_due"),
        pci=_pci(sections.get("pci", [])),
        gpus=gpus,
        driver=driver,
        state=replies.state(sections["state"][-1]) if sections.get("state") else {},
        sections=sections,
    )


def _sections(output: str) -> dict[str, list[str]]:
    """Whatever a login script prints before the first mark is dropped."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    longest = 0
    for line in output.replace("\r", "").split("\n", MAX_LINES)[:MAX_LINES]:
        if line.startswith(SECTION_MARK):
            lines = sections.setdefault(name := line.removeprefix(SECTION_MARK), [])
            longest = len(output) if name in ENCODED_SECTIONS else MAX_LINE_LENGTH
        elif line.strip():
            lines.append(line[:longest])
    return sections


def _os_release(lines: list[str]) -> dict[str, str]:
    pairs = (line.partition("=") for line in lines)
    return {key: value.strip().strip("\"'") for key, _, value in pairs}


def _family(os_release: Mapping[str, str]) -> str:
    # ID_LIKE comes first: desktop Kylin is a Debian, and server Kylin, with no ID_LIKE, a RedHat.
    for name in f"{os_release.get('ID_LIKE', '')} {os_release.get('ID', '')}".lower().split():
        for family, members in FAMILY_MEMBERS.items():
            if name in members:
                return family
    return ""


def _pci(lines: list[str]) -> tuple[PciDevice, ...]:
    rows = (re.fullmatch(r"0x([0-9a-f]{4}) 0x([0-9a-f]{4}) 0x([0-9a-f]{4})[0-9a-f]{2}", line) for line in lines)
    return tuple(PciDevice(*(int(field, 16) for field in row.groups())) for row in rows if row)


def _gpus(lines: list[str]) -> tuple[str, tuple[Gpu, ...]]:
    pattern = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})+), (?:([0-9]{1,2})\.([0-9]), )?(.+)")
    rows = [row for line in lines if (row := pattern.fullmatch(line))]
    gpus = tuple(Gpu(row[4], int(row[2] + row[3]) if row[2] else None) for row in rows)
    return (rows[0][1] if rows else ""), gpus
