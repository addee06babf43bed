"""A host's package settings, as probe_packages.sh reports them, and running a package manager against them."""

import base64
import gzip
import io
import os
import re
import shutil
import subprocess
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from hostforge import probe
from hostforge.directories import ROLES
from hostforge.errors import Refusal, SupplyError
from hostforge.planner.model import Settings
from hostforge.probe import Host
from hostforge.supply import mirrors, network
from hostforge.text import size

SECTION = "package_files"
TIMEOUT_SECONDS = 3600
MAX_UNPACKED_BYTES = 50_000_000
# By kind, the content of each file by its path on the host.
PackageFiles = Mapping[str, Mapping[str, bytes]]


def package_files(host: Host) -> PackageFiles:
    """A platform has no settings of its own, and takes this machine's if it is the same system."""
    lines = host.sections.get(SECTION)
    if lines is None:
        here = _this_machine()
        if (here.system, here.codename or here.release) != (host.system, host.codename or host.release):
            raise Refusal(
                f"This machine is {here.system} {here.release}, and does not know the package sources of {host.name}.",
                "Use --probes, with a directory from `hostforge plan --save-probes`.",
            )
        lines = [line for line in here.sections[SECTION] if not line.startswith("status ")]
    files: dict[str, dict[str, bytes]] = {}
    room = MAX_UNPACKED_BYTES
    try:
        for kind, packed, path in (line.split(" ", 2) for line in lines):
            with gzip.open(io.BytesIO(base64.b64decode(packed))) as file:
                files.setdefault(kind, {})[path] = content = file.read(room + 1)
            if (room := room - len(content)) < 0:
                raise ValueError(f"they are over {size(MAX_UNPACKED_BYTES)}")
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise Refusal(f"The package settings of {host.name} cannot be read: {error}.", "Probe it again.") from None
    return files


def mirror_turns(settings: Settings) -> range:
    return range(max(map(len, settings["hostforge_download_mirrors"].values()), default=1))


def through_mirrors(settings: Settings, text: str, turn: int) -> str:
    def mirror(url: re.Match[str]) -> str:
        places = mirrors.rewritten(settings, url[0] if url[0].endswith("/") or "?" in url[0] else f"{url[0]}/")
        place = places[min(turn, len(places) - 1)]
        return f"file://{place}" if place.startswith("/") else place

    return re.sub(r"https?://\S+", mirror, text)


def require(program: str, host: Host) -> None:
    if not shutil.which(program):
        raise Refusal(
            f"Packages for {host.system} {host.release} are chosen with {program}, which this machine lacks.",
            f"Install {program} here, or make the bundle on a machine that has it.",
        )


def run(settings: Settings, command: Sequence[object], **variables: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            list(map(str, command)),
            env=os.environ | network.variables(settings) | {"LC_ALL": "C"} | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise SupplyError(f"{command[0]} did not finish here.", "Check this machine's network and mirrors.") from None


def store_in(directory: Path, name: str, content: bytes) -> Path:
    directory.mkdir(parents=True, exist_ok=True)
    (directory / name).write_bytes(content)
    return directory / name


@cache
def _this_machine() -> Host:
    script = [
        f"section() {{ printf '\\n{probe.SECTION_MARK}%s\\n' \"$1\"; }}; section os; cat /etc/os-release",
        (ROLES / "core/files/probe_packages.sh").read_text(),
        "section end",
    ]
    return probe.parse(subprocess.run(["/bin/sh", "-c", "\n".join(script)], capture_output=True, text=True).stdout)
