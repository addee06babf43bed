"""What CANN's installers demand of the install path, checked before they are downloaded."""

import re

from hostforge import text
from hostforge.planner.cann import host as cann_host
from hostforge.planner.inventory import values
from hostforge.planner.model import Context
from hostforge.planner.tables import table
from hostforge.report import Check

ELSEWHERE = "set cann_toolkit_install_path to another place"


def install_checks(context: Context) -> list[Check]:
    if not context.settings["cann_toolkit_accept_eula"]:
        message = "CANN is installed only once its licence is accepted."
        fix = "Read it on Huawei's download page, and set cann_toolkit_accept_eula: true."
        return [Check("ERROR", message, fix)]
    return [*_directory_checks(context), _disk_check(context)]


def _directory_checks(context: Context) -> list[Check]:
    host, path = context.host, cann_host.install_path(context.host)
    if not (values.is_usable_path(path) and re.fullmatch(r"[\w./-]+", path, re.ASCII)):
        return [Check("ERROR", f"CANN cannot go in {path}.", f"Use ASCII letters, digits and . _ -: {ELSEWHERE}.")]
    found = (re.fullmatch(r"([0-9]+) ([0-7]+) (/.*)", line) for line in host.sections.get("cann_directories", []))
    checks = []
    for owner, mode, directory in (row.groups() for row in found if row and host.is_root):
        if owner != "0":
            message = f"{directory} is not root's, and CANN's installer demands that of its path and all above it."
            checks.append(Check("ERROR", message, f"Run `chown root {directory}`, or {ELSEWHERE}."))
        elif int(mode, 8) & 0o755 != 0o755:
            message = f"{directory} has mode {mode}, and CANN's installer demands 755 of its path and all above it."
            checks.append(Check("ERROR", message, f"Run `chmod 755 {directory}`, or {ELSEWHERE}."))
    for directory in host.sections.get("cann_unwritable", []):
        checks.append(Check("ERROR", f"{host.user} cannot write to {directory}.", f"Add -b, or {ELSEWHERE}."))
    return checks or [Check("PASS", f"The owners and modes of {path} and above suit CANN")]


def _disk_check(context: Context) -> Check:
    path, needed = cann_host.install_path(context.host), table("cann_toolkit")["disk_gb"] * 1e9
    kib = next(filter(str.isdecimal, context.host.sections.get("cann_disk_free_kib", [])), "0")
    # What is there goes first.
    freed = needed if any(toolkit.path == path for toolkit in cann_host.toolkits(context.host)) else 0
    message = f"Disk in {path}: about {text.size(needed)} needed, {text.size(int(kib) * 1024)} available"
    if int(kib) * 1024 + freed / 2 >= needed:
        return Check("PASS", message)
    return Check("ERROR", message + ".", f"Free some space, or {ELSEWHERE}.")
