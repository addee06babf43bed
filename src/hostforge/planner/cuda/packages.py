"""CUDA from apt and dnf: which repository has what for a host, and under which names."""

from collections.abc import Mapping
from typing import Any

from hostforge.planner import versions
from hostforge.planner.model import Context, Source
from hostforge.planner.tables import table
from hostforge.probe import Host

NVIDIAS_MACHINES = {"x86_64": "x86_64", "aarch64": "sbsa"}
DRIVER_PACKAGES = (
    *("cuda-drivers*", "nvidia-open", "nvidia-open-*", "nvidia-driver*", "nvidia-dkms*", "nvidia-kernel*"),
    *("kmod-nvidia*", "libcuda1", "libnvidia-compute*", "libnvidia-ml1", "nvidia-tesla-*", "libnvidia-tesla-*"),
)
# Debian's toolkit depends on the driver's libraries, which would replace those of the driver that the host has.
NO_DRIVER = {"name": "hostforge-cuda-without-driver", "provides": ["libcuda.so.1 (= 999)", "libnvidia-ml.so.1 (= 999)"]}
# Below the distribution's 500, so that a toolkit takes from NVIDIA only what nobody else has.
TOOLKIT_PRIORITY = 99


def repository_row(host: Host) -> Mapping[str, Any]:
    """Empty where NVIDIA has no repository for the host."""
    facts = table("cuda")
    is_rhel = host.system in facts["rhel_clones"]
    name = f"rhel{host.release.partition('.')[0]}" if is_rhel else host.system + host.release.replace(".", "")
    row = facts["repositories"].get(name)
    return {**row, "name": name} if row and (host.machine == "x86_64" or row.get("sbsa", True)) else {}


def repository(context: Context, priority: int) -> tuple[dict[str, Any], Source]:
    """As the distro_packages module takes it, and its key."""
    row, facts, own_key = repository_row(context.host), table("cuda"), context.settings["cuda_key_fingerprint"]
    folder = f"/repos/{row['name']}/{NVIDIAS_MACHINES[context.host.machine]}/"
    uri = (context.settings["cuda_mirror"] or facts["downloads"]) + folder
    fingerprint = own_key or facts["keys"][row["key"]]
    # A mirror's own key is another file than NVIDIA's, and must not be remembered under that name.
    key = Source((uri if own_key else facts["downloads"] + folder) + row["key"])
    fields = {"name": "cuda", "uri": uri, "suite": "/", "fingerprint": fingerprint, "temporary": True}
    return fields | {"label": "NVIDIA CUDA", "priority": priority}, key


def origin(context: Context, version: str) -> str | None:
    """Whose packages give that toolkit, if anyone's."""
    row, asked = repository_row(context.host), context.settings["cuda_package_origin"]
    has_it = {
        "nvidia": bool(row) and versions.within(version, *row["cuda"]),
        "distribution": version == _distributions_toolkit(context.host),
    }
    return next((name for name in has_it if has_it[name] and asked in ("auto", name)), None)


def problem(context: Context, version: str) -> str | None:
    if origin(context, version):
        return None
    host, asked = context.host, context.settings["cuda_package_origin"]
    first, last = repository_row(host).get("cuda", ["", ""])
    span = first and (f"{first} or later" if last == "99" else f"{first} to {last}")
    offers = {"nvidia": span and f"{span} from NVIDIA", "distribution": _distributions_toolkit(host)}
    there = " and ".join(offer for name, offer in reversed(offers.items()) if offer and asked in ("auto", name))
    limit = "cuda_method" if asked == "auto" else "cuda_method, cuda_package_origin"
    system = f"{host.system} {host.release} on {host.machine}"
    return (
        f"As packages ({limit}), {system} has {f'CUDA {there}' if there else 'no CUDA'}, not {version} (cuda_version)."
    )


def options(context: Context, version: str) -> tuple[dict[str, Any], list[Source]]:
    """For the role's package.yml, with the files that it needs."""
    host = context.host
    common = {"manager": host.package_manager, "never": list(DRIVER_PACKAGES)}
    if origin(context, version) == "distribution":
        non_free = {"suite": host.codename, "components": ["non-free"]}
        return common | {"packages": ["nvidia-cuda-toolkit"], "repository": non_free, "placeholder": NO_DRIVER}, []
    fields, key = repository(context, TOOLKIT_PRIORITY)
    return common | {"packages": _nvidias_packages(context, version), "repository": fields}, [key]


def _nvidias_packages(context: Context, version: str) -> list[str]:
    dev, suffix = "devel" if context.host.family == "RedHat" else "dev", version.replace(".", "-")
    cublas = f"libcublas-{dev}-{suffix}"
    if versions.key(version).major < 11:
        # cuBLAS then had one package for all toolkits, with files in /usr, and the other RPMs were named as in Debian.
        cublas, dev = f"libcublas-{dev}", "dev"
    names = ["cuda-nvcc", "cuda-cuobjdump", *(f"cuda-{part}-{dev}" for part in ("cudart", "driver", "nvrtc"))]
    return [*(f"{name}-{suffix}" for name in names), *([cublas] if context.settings["cuda_cublas"] else [])]


def _distributions_toolkit(host: Host) -> str:
    return str(table("cuda")["distributions"].get(f"{host.system} {host.release}", {}).get("cuda", ""))
