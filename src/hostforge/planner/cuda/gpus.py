"""A host's GPUs, from nvidia-smi or else from their PCI ids, and the toolkits that compile for them."""

from collections.abc import Mapping
from typing import Any

from hostforge.planner import versions
from hostforge.planner.solver import Rule
from hostforge.planner.tables import table
from hostforge.probe import DISPLAY_CLASS, NVIDIA, Gpu, Host

GPUS_ON_A_SWITCHED_BOARD = 8


def on_bus(host: Host) -> list[Gpu]:
    # A container sees the machine's PCI bus even when it was given no GPU.
    devices = () if host.in_container else host.pci
    return [_by_id(device.device) for device in devices if (device.vendor, device.kind >> 8) == (NVIDIA, DISPLAY_CLASS)]


def gpus(host: Host) -> list[Gpu]:
    """Drivers before 510 name their GPUs, but not the architecture."""
    is_stated = host.gpus and all(gpu.architecture for gpu in host.gpus)
    return list(host.gpus if is_stated else on_bus(host) or host.gpus)


def architectures(host: Host) -> list[int]:
    return sorted({gpu.architecture for gpu in gpus(host) if gpu.architecture})


def generation(architecture: int | None) -> Mapping[str, Any]:
    """A GPU that the table does not know is taken for the newest."""
    rows = table("cuda")["generations"]
    return dict(rows[max((first for first in rows if first <= (architecture or max(rows))), default=min(rows))])


def has_nvswitches(host: Host) -> bool:
    ids = [device.device for device in host.pci if device.vendor == NVIDIA]
    return not host.in_container and (has_hidden_nvswitches(host) or bool(set(ids) & set(table("cuda")["nvswitches"])))


def has_hidden_nvswitches(host: Host) -> bool:
    boards = table("cuda")["hidden_nvswitches"]
    return sum(device.vendor == NVIDIA and device.device in boards for device in host.pci) >= GPUS_ON_A_SWITCHED_BOARD


def compiles_for(architecture: int, origin: str) -> Rule:
    row = table("cuda")["architectures"].get(architecture, {"first": "0"})

    def clash(version: str) -> str | None:
        if versions.within(version, row["first"], row.get("last", version)):
            return None
        span = f"{row['first']} to {row['last']}" if "last" in row else f"{row['first']} or later"
        return f"sm_{architecture} ({origin}) needs CUDA {span}, not {version} (cuda_version)."

    is_asked = origin == "cuda_architectures"
    return Rule(("cuda_version",), clash, f"Taking {architecture} out of {origin} solves it." if is_asked else "")


def _by_id(device: int) -> Gpu:
    address = f"PCI id {NVIDIA:04x}:{device:04x}"
    for first, last, chip, architecture in table("cuda")["pci"]:
        if first <= device <= last:
            return Gpu(f"{generation(architecture)['name']} {chip}, {address}", architecture)
    return Gpu(address, None)
