"""What every Windows host must be, and what it is given before anything else."""

from hostforge.planner import builds, versions
from hostforge.planner.inventory.values import is_windows_path
from hostforge.planner.model import Artifact, Request
from hostforge.planner.tables import table
from hostforge.probe import Host
from hostforge.report import Check

BUILD_TOOLS = (builds.CMAKE, "ninja")


def platform_check(host: Host) -> Check:
    found = f"Windows build {host.release} on {host.machine}"
    if host.machine != "x86_64" or versions.key(host.release).major < table("windows")["oldest_build"]:
        return Check("ERROR", f"This host is {found}.", "Use Windows 10 1607, Server 2016 or later, on x64.")
    return Check("PASS", found)


def broken_path_rule(path: str) -> str:
    """What a root or a build directory must be, if it is not."""
    longest = table("windows")["longest_root"]
    rule = (
        f"a folder such as C:\\hostforge, of at most {longest} characters, in ASCII letters, digits and . + _ - "
        "(paths end at 260 characters, and llvm-config breaks on spaces)"
    )
    return "" if is_windows_path(path) and len(path) <= longest else rule


def vc_runtime() -> list[Artifact]:
    row = table("windows")["vc_runtime"]
    package = {"filename": row["filename"], "subdir": "win-64", "sha256": row["sha256"]}
    return [{**package, "program": name} for name in row["libraries"]]


def toolchain(conda: list[str], wheels: list[str], patches: bool) -> Request:
    return Request(conda=[*BUILD_TOOLS, *(["m2-patch"] if patches else []), *conda], wheels=wheels)
