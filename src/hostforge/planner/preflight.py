"""Checks of the host that hold for every component."""

from collections.abc import Sequence

from hostforge import text
from hostforge.planner import versions
from hostforge.planner.inventory.values import PATH_RULE, is_usable_path
from hostforge.planner.model import Context, Wanted
from hostforge.planner.plan import Plan
from hostforge.planner.tables import table
from hostforge.probe import CONDA_SUBDIRS, Host
from hostforge.report import Check

ROOT_PROBLEMS = {
    "unwritable": ("{user} cannot write to {path}.", "Add -b to use sudo, or set hostforge_root."),
    "noexec": ("{path} is mounted noexec.", "Set hostforge_root to a directory on another file system."),
    "owned": (
        "{path} is another user's root. {user} can use it, but not change it.",
        "Connect as its owner, add -b, or set a hostforge_root of your own.",
    ),
    "foreign": ("{path} is there already, and hostforge did not make it.", "Set another hostforge_root."),
}


def platform_check(host: Host) -> Check:
    if host.is_windows:
        from hostforge.planner.windows import host as windows

        return windows.platform_check(host)
    floor = table("conda")["glibc"]
    if host.machine not in CONDA_SUBDIRS or not host.glibc:
        message = f"This host is {host.system} on {host.machine}, with {host.glibc or 'no glibc'}."
        return Check("ERROR", message, "Use Linux with glibc, on x86_64 or aarch64.")
    if versions.key(host.glibc) < versions.key(floor):
        return Check("ERROR", f"glibc {host.glibc} is older than {floor}.", "Use a newer distribution.")
    return Check("PASS", f"{host.system} {host.release} on {host.machine}, glibc {host.glibc}")


def root_checks(host: Host) -> list[Check]:
    checks = []
    if rule := _broken_path_rule(host, host.root):
        checks.append(Check("ERROR", f"{host.root} cannot be the root.", f"Set hostforge_root to {rule}."))
    for kind, _, path in (problem.partition(" ") for problem in host.root_problems):
        if kind in ROOT_PROBLEMS:
            message, fix = ROOT_PROBLEMS[kind]
            checks.append(Check("ERROR", message.format(user=host.user, path=path), fix))
    # Only a write could tell on Windows.
    fine = f"{host.root} can be the root" if host.is_windows else f"{host.user} can write to {host.root}"
    return checks or [Check("PASS", fine)]


def _broken_path_rule(host: Host, path: str) -> str:
    if host.is_windows:
        from hostforge.planner.windows import host as windows

        return windows.broken_path_rule(path)
    return "" if is_usable_path(path) else PATH_RULE


def add_checks(plan: Plan, context: Context, wanted: Sequence[Wanted]) -> None:
    if plan.drivers or any(step.proves for step in plan.steps.values()):
        plan.checks += root_checks(context.host)
    new = [instance for instance in wanted if instance.name in plan.steps and plan.steps[instance.name].installs]
    if not new:
        return
    builds = {w.name: build for w in new if (build := plan.steps[w.name].build) and "made" not in build}
    kept_trees = context.host.state.get("builds", {})
    first_builds = [w for w in new if w.name in builds and builds[w.name]["name"] not in kept_trees]
    checks = _resource_checks(context, new, first_builds, bool(builds))
    shortage = next((check for check in checks if check.level == "ERROR"), None)
    if shortage and context.has_peers and builds and all("share" in build for build in builds.values()):
        plan.cannot_build, checks = shortage, _resource_checks(context, new, [], False)
    plan.checks += checks


def _resource_checks(
    context: Context, new: Sequence[Wanted], first_builds: Sequence[Wanted], builds: bool
) -> list[Check]:
    """A build whose tree is there already needs no more room for it."""
    host, settings = context.host, context.settings
    stated = (settings["hostforge_build_disk_gb"] or 0) * 1e9
    build_disk = sum(stated or wanted.build.disk for wanted in first_builds if wanted.build)
    scratch = settings["hostforge_build_directory"]
    disk = sum(wanted.disk for wanted in new) + (0 if scratch else build_disk)
    memory = max(wanted.memory for wanted in new)
    elsewhere = "hostforge_build_directory" if build_disk else "hostforge_root"
    checks = [
        _enough("Disk", disk, host.disk_free, f"Free some space in {host.root}, or set {elsewhere} to another disk."),
        _enough("Memory", memory, host.memory, "Give the host or its container more memory."),
    ]
    if scratch and builds and (rule := _broken_path_rule(host, scratch)):
        checks.append(Check("ERROR", f"{scratch} cannot hold builds.", f"Set hostforge_build_directory to {rule}."))
    elif builds and host.sections.get("build_noexec"):
        fix = "Set hostforge_build_directory to a directory on another file system."
        checks.append(Check("ERROR", f"{scratch} is mounted noexec, and a build runs what it compiles.", fix))
    elif scratch and builds:
        fix = "Set hostforge_build_directory to a larger disk that this user can write to."
        checks.append(_enough(f"Writable disk in {scratch}", max(build_disk, 1e6), host.build_disk_free, fix))
    return checks


def _enough(resource: str, needed: float, available: float, fix: str) -> Check:
    message = f"{resource}: about {text.size(needed)} needed, {text.size(available)} available"
    return Check("PASS", message) if available >= needed else Check("ERROR", message + ".", fix)
