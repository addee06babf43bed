"""NVIDIA's driver: what a host has, which one its GPUs need, and the change from one to the other."""

import re
from dataclasses import dataclass

from hostforge.errors import Refusal
from hostforge.planner import versions
from hostforge.planner.component import nearest_row
from hostforge.planner.cuda import gpus as cuda_gpus
from hostforge.planner.cuda import packages as cuda_packages
from hostforge.planner.cuda.driver_packages import driver_packages
from hostforge.planner.model import Context, Driver
from hostforge.planner.tables import table
from hostforge.probe import Gpu, Host
from hostforge.report import Check

VERSION = re.compile(r"[0-9]{3}(\.[0-9]+){1,2}")


@dataclass(frozen=True)
class Module:
    version: str = ""
    kind: str = ""


def fact(host: Host, name: str) -> str:
    """A line of the role's probe."""
    rows = (line.partition(" ") for line in host.sections.get("nvidia_driver", []))
    return next((value.strip() for key, _, value in rows if key == name), "")


def loaded(host: Host) -> Module:
    line = fact(host, "loaded")
    return Module(_version_in(line), "open" if "Open Kernel" in line else "proprietary") if line else Module()


def installed(host: Host) -> Module:
    """What the running kernel would load now."""
    line = fact(host, "module")
    return Module(_version_in(line), "open" if "GPL" in line else "proprietary") if line else loaded(host)


def expected_version(context: Context) -> str:
    """The driver that the toolkit will run on."""
    pending, host = change(context), context.host
    return pending.version if pending else (host.reboot_due and installed(host).version) or host.driver


def floor(toolkit: str) -> str:
    return str(nearest_row(table("cuda")["driver_floors"], toolkit)["driver"])


def too_old(context: Context, toolkit: str) -> str | None:
    driver = expected_version(context)
    if not driver or versions.key(driver) >= versions.key(floor(toolkit)):
        return None
    has = f"has {driver}" if driver == context.host.driver else f"is to get {driver} (cuda_driver_version)"
    return f"CUDA {toolkit} needs driver {floor(toolkit)} or newer, and this host {has}."


def belongs_to_another_system(host: Host) -> str:
    return "a container" if host.in_container else "WSL" if "microsoft" in fact(host, "kernel").lower() else ""


def needs_fabric_manager(context: Context) -> bool:
    asked = context.settings["cuda_fabric_manager"]
    return cuda_gpus.has_nvswitches(context.host) if asked is None else bool(asked)


def fabric_manager_fault(context: Context, driver: str) -> str:
    version = _version_in(fact(context.host, "fabric_manager"))
    if version == driver or not needs_fabric_manager(context):
        return ""
    return f"its NVSwitches need fabric manager {driver}, and it has {version or 'none'}"


def change(context: Context) -> Driver | None:
    host, settings = context.host, context.settings
    if not settings["cuda_driver"] or belongs_to_another_system(host) or not (gpus := cuda_gpus.gpus(host)):
        return None
    present, ours = installed(host), fact(host, "installed_by_hostforge")
    is_interrupted = bool(fact(host, "unfinished"))
    is_ours = is_interrupted or (bool(ours) and present.version in ("", ours))
    current = present.version or ours
    unfit = _unfit(context, gpus, Module(current, present.kind)) if current else "no driver is installed"
    reason = "an earlier change was interrupted" if is_interrupted else unfit or _incomplete(context, present, is_ours)
    if not reason:
        return None

    kind = _kind(context, gpus, "" if unfit else present.kind)
    version = _version(context, gpus, "" if unfit else current)
    _refuse_obstacles(context, present, is_ours, reason)
    options, key = driver_packages(context, version, kind, fact(host, "kernel"), needs_fabric_manager(context))
    checks = [Check("PASS", f"{len(gpus)} GPU(s): {'; '.join(dict.fromkeys(gpu.name for gpu in gpus))}")]
    users = [line for line in host.sections.get("gpu_users", []) if re.match(r"[0-9]+, ", line)]
    busy = ", ".join(dict.fromkeys(f"{name} (pid {pid})" for pid, _, name in (u.partition(", ") for u in users)))
    return Driver(version, f"{reason}; {kind} kernel modules", busy, [key], options, checks)


def _version_in(text: str) -> str:
    return found[0] if (found := VERSION.search(text)) else ""


def _runs(gpu: Gpu, version: str) -> bool:
    first, last = cuda_gpus.generation(gpu.architecture)["drivers"]
    return bool(first <= versions.key(version).major <= last)


def _takes(gpu: Gpu, kind: str) -> bool:
    return kind in cuda_gpus.generation(gpu.architecture)["modules"]


def _unfit(context: Context, gpus: list[Gpu], present: Module) -> str:
    """Why the driver that is there is not the one asked for."""
    asked, kind, toolkit = (
        context.settings[f"cuda_{name}"] for name in ("driver_version", "driver_modules", "version")
    )
    if asked and not versions.matches(asked, present.version):
        return f"cuda_driver_version is {asked}, and the host has {present.version}"
    if present.kind and kind not in ("auto", present.kind):
        return f"cuda_driver_modules is {kind}, and the host has the {present.kind} ones"
    if not asked and toolkit and versions.key(present.version) < versions.key(floor(toolkit)):
        return f"CUDA {toolkit} needs a newer driver than {present.version}"
    # An old card that only drives the console is no reason to change a driver that runs the others.
    if not any(_runs(gpu, present.version) and (not present.kind or _takes(gpu, present.kind)) for gpu in gpus):
        return f"driver {present.version} does not run {gpus[0].name}"
    return ""


def _incomplete(context: Context, present: Module, is_ours: bool) -> str:
    host = context.host
    if is_ours and not present.version:
        return f"kernel {fact(host, 'kernel')} has no NVIDIA module"
    if is_ours and present != loaded(host) and not host.reboot_due:
        return f"driver {present.version} is installed, but not loaded"
    return fabric_manager_fault(context, present.version)


def _kind(context: Context, gpus: list[Gpu], kept: str) -> str:
    asked = context.settings["cuda_driver_modules"]
    kinds = [kind for kind in ("open", "proprietary") if all(_takes(gpu, kind) for gpu in gpus)]
    if not kinds:
        one, other = (next(gpu.name for gpu in gpus if not _takes(gpu, kind)) for kind in ("open", "proprietary"))
        message = f"No driver runs both GPUs: {one} needs the proprietary kernel modules, and {other} the open ones."
        raise Refusal(message, "Take one of them out of the host.")
    if asked not in ("auto", *kinds):
        gpu = next(gpu for gpu in gpus if not _takes(gpu, asked))
        raise Refusal(f"The {asked} kernel modules do not run {gpu.name}.", "Unset cuda_driver_modules.")
    return str(asked if asked != "auto" else kept if kept in kinds else kinds[0])


def _version(context: Context, gpus: list[Gpu], kept: str) -> str:
    host, asked = context.host, context.settings["cuda_driver_version"]
    system, by_hand = f"{host.system} {host.release}", "Install the distribution's driver, and unset cuda_driver."
    if not (span := cuda_packages.repository_row(host).get("drivers")):
        raise Refusal(f"NVIDIA's repositories have no current driver for {system} on {host.machine}.", by_hand)

    def problem(version: str) -> str:
        if gpu := next((gpu for gpu in gpus if not _runs(gpu, version)), None):
            first, last = cuda_gpus.generation(gpu.architecture)["drivers"]
            return f"{gpu.name} needs driver {f'{first} or later' if first else f'{last} or earlier'}"
        is_offered = span[0] <= versions.key(version).major <= span[1]
        offer = f"from {span[0]} on" if span[1] == 999 else f"{span[0]} to {span[1]}"
        return "" if is_offered else f"For {system}, hostforge installs NVIDIA's drivers {offer}"

    branches = list(map(str, table("cuda")["driver_branches"]))
    fitting = [branch for branch in branches if not problem(branch)]
    if not fitting:
        raise Refusal(". ".join(dict.fromkeys(map(problem, branches))) + ".", by_hand)
    if kept and not problem(kept):
        return kept
    if asked and problem(asked):
        raise Refusal(f"{problem(asked)}, not {asked} (cuda_driver_version).", f"Set it to {fitting[0]}, or unset it.")
    return str(asked or fitting[0])


def _refuse_obstacles(context: Context, present: Module, is_ours: bool, reason: str) -> None:
    host = context.host
    if uninstaller := fact(host, "uninstaller"):
        message = (
            f"The driver must change, as {reason}, but it is from a runfile, whose files packages would clash with."
        )
        raise Refusal(message, f"Run {uninstaller} on the host first.")
    if present.version and not is_ours and not context.settings["cuda_driver_replace"]:
        message = f"The driver must change, as {reason}, but hostforge did not install {present.version}."
        raise Refusal(message, "Set cuda_driver_replace to true to have it replaced.")
    if fact(host, "secure_boot") == "1" and not fact(host, "enrolled_key"):
        raise Refusal(
            "Secure Boot is on and DKMS's key is not enrolled, so the kernel would reject the driver.",
            "Turn Secure Boot off, or enrol the key at the console: install dkms, run `dkms generate_mok` and "
            "`mokutil --import` on the key that it names, and reboot.",
        )
