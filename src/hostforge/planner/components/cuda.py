"""The CUDA toolkit, and on request NVIDIA's driver."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hostforge.planner import shared_toolchain, versions
from hostforge.planner.component import Chosen, Component, nearest_row
from hostforge.planner.cuda import driver as cuda_driver
from hostforge.planner.cuda import gpus as cuda_gpus
from hostforge.planner.cuda import settings as cuda_settings
from hostforge.planner.cuda import toolkits as cuda_toolkits
from hostforge.planner.cuda.toolkits import newest_gcc, toolkits
from hostforge.planner.model import Context, Driver, Exports, Settings, Wanted
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.report import Check

__all__ = ["COMPONENT", "all_architectures", "newest_gcc", "runtime"]

ON_PATH = Exports(path=["bin"], path_last=["compiler"], directories={"CUDA_HOME": ".", "CUDA_PATH": "."})


class Cuda(Component):
    name = "cuda"
    title = "CUDA"
    queued_methods = ("conda", "libraries")
    after = ("toolchain", "llvm")
    probe_variables = ("cuda_home", "cuda_driver_modules")

    def releases(self) -> Collection[str]:
        return list(table("cuda")["releases"])

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        return cuda_settings.refine(settings)

    def probes_sudo(self, settings: Settings) -> bool:
        return bool(settings["cuda_driver"] or settings["cuda_method"] == "package")

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        """A toolkit that is adopted, or packaged, needs no conda package where it accepts the host's g++."""
        if "cuda_version" not in chosen:
            return []
        method, version = chosen["cuda_method"], chosen["cuda_version"]
        is_self_sufficient = (
            method in ("existing", "package")
            and cuda_toolkits.fits_system_compiler(context, "cuda", version, method)
            and context.held("cuda", cuda_toolkits.HOST_COMPILER) != "toolchain"
        )
        return [] if is_self_sufficient else shared_toolchain.get_needs(context)

    def choices(self, context: Context) -> list[Choice]:
        method = self.method_choice(context, ["conda", "archive", "runfile"])
        adopts = method.domain[0] == "existing"
        found = toolkits(context) if adopts else {}
        still_there = not adopts or context.held("cuda", "cuda_version") in found
        options = versions.newest_first([*self.releases(), *found])
        return [method, self.version_choice(context, "version", options, keep_held=still_there)]

    def rules(self, context: Context) -> list[Rule]:
        settings = context.settings
        named = "cuda_architectures" if settings["cuda_architectures"] else "cuda_architectures, by default"
        origins = dict.fromkeys(_architectures(context), named)
        origins |= {gpu.architecture: gpu.name for gpu in cuda_gpus.gpus(context.host) if gpu.architecture}
        how = "raise or unset cuda_driver_version" if settings["cuda_driver"] else "set cuda_driver to true"
        return [
            Rule(("cuda_method", "cuda_version"), partial(cuda_toolkits.problem, context)),
            Rule(
                ("cuda_version",),
                partial(cuda_driver.too_old, context),
                f"A newer NVIDIA driver also solves it: {how}.",
            ),
            *(cuda_gpus.compiles_for(architecture, origin) for architecture, origin in origins.items()),
        ]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        version, method = chosen["cuda_version"], chosen["cuda_method"]
        libraries = {name: context.settings[name] for name in cuda_toolkits.CONDA_LIBRARIES}
        if method == "existing":
            wanted = cuda_toolkits.adopted(context, "cuda", version, toolkits(context)[version], libraries)
        elif method == "archive":
            wanted = cuda_toolkits.from_archives(context, "cuda", version, libraries)
        else:
            ways = {"conda": cuda_toolkits.from_conda, "package": cuda_toolkits.from_packages}
            wanted = ways.get(method, cuda_toolkits.from_runfile)(context, version, libraries)
        checks = [*wanted.checks, *self.warn_if_newer(version), *_ptx_checks(context, version)]
        return [cuda_toolkits.share_compiler(context, chosen, replace(wanted, exports=ON_PATH, checks=checks))]

    def driver(self, context: Context) -> Driver | None:
        return cuda_driver.change(context)

    def proof(self, context: Context, inputs: Mapping[str, Any]) -> dict[str, Any]:
        found = cuda_gpus.architectures(context.host)
        # Another component's own toolkit is not bound by cuda_architectures.
        default = found or [table("cuda")["default_architecture"]]
        return {
            "architectures": default if inputs.get("private") else _architectures(context),
            "gpus": len(context.host.gpus),
            "gpu_architectures": found,
        }

    def host_checks(self, context: Context) -> list[Check]:
        checks = [_gpu_check(context)]
        if context.settings["cuda_driver"] and (place := cuda_driver.belongs_to_another_system(context.host)):
            message = f"cuda_driver is passed over: this host is {place}, whose driver is its machine's."
            checks.append(Check("WARNING", message, "Set cuda_driver for that machine."))
        if context.host.gpus and (fault := cuda_driver.fabric_manager_fault(context, context.host.driver)):
            fix = "Set cuda_driver to true or, if the fabric is managed from elsewhere, cuda_fabric_manager to false."
            checks.append(Check("WARNING", f"CUDA may not start on this host: {fault}.", fix))
        return checks


def all_architectures(context: Context) -> list[int]:
    return sorted({*_architectures(context), *cuda_gpus.architectures(context.host)})


def runtime(context: Context, chosen: Chosen) -> tuple[list[str], list[str]]:
    """What a program built with the toolkit needs to run: conda packages beside it, or directories."""
    version, method, settings = chosen["cuda_version"], chosen["cuda_method"], context.settings
    release, cudnn = cuda_toolkits.conda_release(version), ["cudnn"] if settings["tvm_cudnn"] else []
    if method == "existing":
        return [], [f"{cuda_toolkits.home_of(toolkits(context)[version])}/lib64"]
    if method == "package":
        home = cuda_toolkits.home_of(cuda_toolkits.packaged_nvcc(context, version))
        # Debian's libraries are where the loader looks anyway.
        return cudnn and [release, *cudnn], [] if home == "/usr" else [f"{home}/lib64"]
    # Not the toolkit's own prefix, which a repair replaces.
    if release.startswith("cudatoolkit"):
        return [release, *cudnn], []
    return [release, "cuda-cudart", "cuda-nvrtc", *cudnn, *(["libcublas"] if settings["tvm_cublas"] else [])], []


def _gpu_check(context: Context) -> Check:
    host = context.host
    before = _proved_for(context).get("gpus", 0)
    if len(host.gpus) < before and not context.settings["cuda_gpus_removed"]:
        message = f"CUDA was proved on {before} GPU(s) here, and nvidia-smi now lists {len(host.gpus)}."
        fix = "Check the driver and the cards. If they are gone for good, apply with cuda_gpus_removed=true."
        return Check("ERROR", message, fix)
    found = host.gpus or cuda_gpus.on_bus(host)
    names = "; ".join(dict.fromkeys(gpu.name for gpu in found))
    if host.gpus:
        return Check("PASS", f"{len(found)} GPU(s): {names}, driver {host.driver}")
    if not found:
        return Check("PASS", "No GPU: CUDA kernels are compiled, but not run")
    present, running = cuda_driver.installed(host).version, cuda_driver.loaded(host).version
    fix = "Set cuda_driver to true, with cuda in hostforge_components, to have the NVIDIA driver installed."
    if running and running != present:
        fix = f"Driver {present} is installed, and {running} is still loaded. Reboot the host."
    elif present:
        fix = f"Driver {present} is installed. `dmesg | grep NVRM` on the host says why it does not work."
    return Check("ERROR", f"{len(found)} NVIDIA GPU(s) are on the PCI bus ({names}), but nvidia-smi lists none.", fix)


def _proved_for(context: Context) -> Mapping[str, Any]:
    """Empty for a generation taken over from another host that shares the root."""
    installed = context.installed.get("cuda")
    return dict(installed.entry["proved_for"]) if installed and (installed.proof or installed.damage) else {}


def _architectures(context: Context) -> list[int]:
    found = cuda_gpus.architectures(context.host)
    earlier = _proved_for(context).get("architectures")
    return list(context.settings["cuda_architectures"] or found or earlier or [table("cuda")["default_architecture"]])


def _ptx_checks(context: Context, version: str) -> list[Check]:
    paired, driver = nearest_row(table("cuda")["releases"], version)["driver"], cuda_driver.expected_version(context)
    if not driver or versions.key(driver).major >= versions.key(paired).major:
        return []
    message = f"Driver {driver} runs CUDA {version} binaries, but may reject its PTX."
    return [Check("WARNING", message, f"Compile for the GPU's own architecture, or install driver {paired}.")]


COMPONENT = Cuda()
