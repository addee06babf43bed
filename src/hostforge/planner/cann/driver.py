"""The NPU driver and its firmware."""

import re

from ansible_collections.hostforge.stack.plugins.module_utils.devices import npu_processes
from hostforge.errors import Refusal
from hostforge.planner import versions
from hostforge.planner.cann import host as cann_host
from hostforge.planner.cann import releases
from hostforge.planner.model import Context, Driver, Source
from hostforge.planner.tables import table

HEADER_PACKAGES = {"Debian": "linux-headers-{}", "RedHat": "kernel-devel-{}"}


def installed(context: Context, part: str = "driver") -> dict[str, str]:
    """The fields of its version.info."""
    pairs = (line.partition("=") for line in context.host.sections.get(f"npu_{part}", []))
    return {name: value.strip().upper() for name, _, value in pairs}


def version(context: Context) -> str:
    """The one that the host will have; empty for none."""
    settings, present = context.settings, installed(context).get("Version", "")
    asked = settings["cann_toolkit_driver_version"]
    if not settings["cann_toolkit_driver"] or context.host.in_container or not cann_host.npus_on_bus(context.host):
        return present
    if present and versions.matches(asked or present, present):
        return present
    return str(next((row for row in table("cann_toolkit")["drivers"] if versions.matches(asked or row, row)), asked))


def change(context: Context) -> Driver | None:
    settings, host = context.settings, context.host
    if not settings["cann_toolkit_driver"] or not cann_host.npus_on_bus(host):
        return None
    if host.in_container:
        return Driver(version(context), "asked for")
    wanted, present, firmware = version(context), installed(context).get("Version"), installed(context, "firmware")
    firmware_is_stale = wanted != present or not firmware or firmware.get("package_version", wanted) != wanted
    parts = {"driver": wanted != present, "firmware": _wants_firmware(context) and firmware_is_stale}
    order = [part for part in (("firmware", "driver") if present else ("driver", "firmware")) if parts[part]]
    if not order:
        return None
    if not settings["cann_toolkit_accept_eula"]:
        raise Refusal("The NPU driver's installer asks for consent.", "Set cann_toolkit_accept_eula: true.")

    busy = [name for names in npu_processes("\n".join(host.sections.get("npu_smi", []))) for name in names]
    has = {"driver": present, "firmware": firmware}
    steps = [{"part": part, "mode": "--upgrade" if has[part] else "--full"} for part in order]
    return Driver(
        wanted,
        f"{' and '.join(order)}: {present or 'none'} -> {wanted}",
        busy=", ".join(busy[:3]),
        files=[_zip(context, wanted)],
        options={"steps": steps, "path": _path(context), **_build_tools(context)},
    )


def _wants_firmware(context: Context) -> bool:
    host, asked = context.host, context.settings["cann_toolkit_firmware"]
    is_virtual = "hypervisor" in host.cpu_features or bool(host.sections.get("virtual_machine"))
    return not is_virtual if asked is None else bool(asked)


def _path(context: Context) -> str:
    return next(iter(context.host.sections.get("npu_driver_path", [])), "/usr/local/Ascend")


def _zip(context: Context, wanted: str) -> Source:
    settings, soc = context.settings, cann_host.npus_on_bus(context.host)[0]
    given = settings["cann_toolkit_driver_source"]
    if not given and soc not in table("cann_toolkit")["driver_socs"]:
        message = f"Huawei's server has no known address for the {soc} driver."
        raise Refusal(message, "Download its zip, and set cann_toolkit_driver_source.")
    product = "Atlas-A3-hdk" if soc == "A3" else f"Ascend-hdk-{soc}"
    stem = f"{product}-npu_{wanted.lower()}_linux-{context.host.machine.replace('_', '-')}"
    return releases.locate(given, settings["cann_toolkit_driver_sha256"], f"Ascend HDK/Ascend HDK {wanted}", stem)


def _build_tools(context: Context) -> dict[str, object]:
    """The installer compiles its kernel modules."""
    host, lacking = context.host, context.host.sections.get("npu_driver_lacks", [])
    if lacking and not host.family:
        raise Refusal(f"The NPU driver needs {', '.join(lacking)}.", f"Install them: {host.system} has no apt or dnf.")
    kernels = (re.fullmatch(r"headers ([\w.+-]+)", line) for line in lacking)
    packages: list[str] = [name for name in ("make", "gcc", "dkms") if name in lacking]
    packages += [HEADER_PACKAGES[host.family].format(kernel[1]) for kernel in kernels if kernel]
    return {"manager": host.package_manager, "packages": packages} if packages else {}
