"""The packages that make up NVIDIA's driver, for apt and for dnf."""

import re
from typing import Any

from hostforge.planner import versions
from hostforge.planner.cuda import gpus as cuda_gpus
from hostforge.planner.cuda import packages as cuda_packages
from hostforge.planner.model import Context, Source

# What a driver's packages are called, whoever made them.
PACKAGES = ("*nvidia*", "cuda-drivers*", "libcuda1", "libcudadebugger1", "libnv*", "libxnvctrl*")
# Above the distribution's 500, as in NVIDIA's own set-up: the driver needs NVIDIA's dkms and helpers too.
PRIORITY = 600
# The branch from which the fabric manager has one name everywhere.
ONE_FABRIC_MANAGER_NAME = 580


def driver_packages(
    context: Context, version: str, kind: str, kernel: str, has_fabric: bool
) -> tuple[dict[str, Any], Source]:
    """For the role's driver.yml, with the repository's key. `together` must have one and the same version."""
    host = context.host
    branch, is_open = versions.key(version).major, kind == "open"
    together, stream = ["nvidia-open" if is_open else "cuda-drivers"], ""
    if host.family == "RedHat":
        together += ["nvidia-driver", "nvidia-driver-cuda", f"kmod-nvidia-{'open' if is_open else 'latest'}-dkms"]
        others, stream = [f"kernel-devel-{kernel}"], f"nvidia-driver:{branch}-{'open' if is_open else 'dkms'}"
        first = ["python3-dnf-plugin-versionlock", *([] if host.system in ("rhel", "ol") else ["epel-release"])]
        older_fabric_manager = "nvidia-fabric-manager"
    else:
        # The second follows kernel upgrades, where the kernel's flavour has such a package.
        flavour = re.sub(r"^[^-]*-([0-9][^-]*-)?", "", kernel)
        others, first = [f"linux-headers-{kernel}", f"linux-headers-{flavour}|linux-headers-{kernel}"], []
        older_fabric_manager = f"nvidia-fabricmanager-{branch}"
    if has_fabric:
        together.append("nvidia-fabricmanager" if branch >= ONE_FABRIC_MANAGER_NAME else older_fabric_manager)
        others += ["nvlsm", "infiniband-diags"] if cuda_gpus.has_hidden_nvswitches(host) else []
    repository, key = cuda_packages.repository(context, PRIORITY)
    return {
        "manager": host.package_manager,
        "packages": [*first, *(f"{name}-{version}*" if stream else name for name in together), *others],
        "version": version,
        "first": first,
        "together": together,
        "others": others,
        "replaces": list(PACKAGES),
        "stream": stream,
        "modules": kind,
        "fabric_manager": has_fabric,
        "repository": repository,
    }, key
