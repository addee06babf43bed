"""The CUDA that MindSpore's `gpu` target runs on."""

from hostforge.errors import Refusal
from hostforge.planner.cuda import driver as cuda_driver
from hostforge.planner.cuda import gpus as cuda_gpus
from hostforge.planner.cuda import toolkits as cuda_toolkits
from hostforge.planner.model import Context, Request, Wanted
from hostforge.planner.tables import table

NAME = "cuda.mindspore"
OWN = {"cuda_cudnn": True, "private": True}
# What MindSpore's build links or includes, beyond the compiler's own parts.
BUILD_PARTS = (
    "libcublas",
    "libcufft",
    "libcurand",
    "libcusolver",
    "libcusparse",
    "cuda_cupti",
    "cuda_nvprof",
    "cuda_nvtx",
)


def instance(context: Context, built: bool) -> Wanted:
    """One of its own, off PATH, so that TVM's choice of CUDA is free. Only a source build needs a compiler."""
    accepted, found = table("mindspore")["cuda"], cuda_toolkits.toolkits(context, "mindspore_nvcc")
    home = context.settings["mindspore_cuda_home"]
    # A toolkit that appears on the host later does not displace hostforge's own.
    adopts = home or context.held(NAME, "cuda_method") in (None, "existing")
    there = next((version for version in accepted if version in found and adopts), None)
    if home and not there:
        has = f"has CUDA {', '.join(found)}" if found else "has no nvcc"
        message = f"mindspore_target is gpu, which needs CUDA {' or '.join(accepted)}, and {home} {has}."
        raise Refusal(message, "Unset mindspore_cuda_home to have one installed.")
    version = there or accepted[0]
    _refuse_unfit_host(context, version)
    if there:
        return cuda_toolkits.adopted(context, NAME, version, found[version], OWN)
    return cuda_toolkits.from_archives(context, NAME, version, OWN, BUILD_PARTS) if built else _libraries(version)


def _libraries(version: str) -> Wanted:
    return Wanted(
        name=NAME,
        version=version,
        method="libraries",
        inputs={"cuda_version": version, "cuda_method": "libraries", **OWN},
        request=Request(conda=[cuda_toolkits.conda_release(version), "cudnn=8"]),
        witnesses=["lib64/*"],
        disk=5e9,
    )


def _refuse_unfit_host(context: Context, version: str) -> None:
    for gpu in cuda_gpus.gpus(context.host):
        if gpu.architecture and (clash := cuda_gpus.compiles_for(gpu.architecture, gpu.name).clash(version)):
            message = f"MindSpore runs on CUDA {version} here, but {clash.replace(' (cuda_version)', '')}"
            raise Refusal(message, "Set mindspore_target to cpu.")
    if clash := cuda_driver.too_old(context, version):
        raise Refusal(f"MindSpore runs on CUDA {version} here. {clash}", "Install a newer driver: see cuda_driver.")
