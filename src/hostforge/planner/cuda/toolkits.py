"""The ways to get a CUDA toolkit: which releases each has, and the instance that it makes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from hostforge.planner import shared_toolchain, versions
from hostforge.planner.component import Chosen, compiler_links, compiler_specs, nearest_row
from hostforge.planner.cuda import packages as cuda_packages
from hostforge.planner.model import Context, Request, Source, Wanted
from hostforge.planner.tables import table
from hostforge.report import Check

TOOLKIT_PACKAGES = ("cuda-cudart-dev", "cuda-driver-dev", "cuda-nvrtc-dev", "cuda-cuobjdump")
CONDA_LIBRARIES = {"cuda_cudnn": "cudnn", "cuda_cublas": "libcublas-dev"}
WITNESSES = ("bin/*", "compiler/*", "toolkit/bin/nvcc", "nvvm/bin/*", "include/cuda*", "lib64/libcu*")
CONDA_TARGETS = {"x86_64": "x86_64-linux", "aarch64": "sbsa-linux"}
DEBIANS_NVCC = "/usr/bin/nvcc"
# Scripts that pick the GCC which came with Debian's toolkit.
DEBIANS_COMPILERS = "/usr/lib/nvidia-cuda-toolkit/bin"
# The runfile's installer links libxml2.so.2, which a bare host lacks.
INSTALLERS_LIBRARY = "libxml2<2.14"
# The input that says whose g++ nvcc calls: "system" or "toolchain". Without it, see "own compiler".
HOST_COMPILER = "host compiler"
Libraries = Mapping[str, bool]


def problem(context: Context, method: str, version: str) -> str | None:
    """Why that method cannot give that release here."""
    facts, source = table("cuda"), context.settings["cuda_source"]
    if method == "existing":
        found = toolkits(context)
        there = f"has only CUDA {', '.join(found)}" if found else "has no nvcc"
        where = f" under cuda_home, {home}" if (home := context.settings["cuda_home"]) else ""
        return None if version in found else f"cuda_method is existing, but this host {there}{where}."
    if method == "installer":
        return "NVIDIA's installer (cuda_method) is for Windows hosts; Linux has the runfile."
    if method == "package":
        return cuda_packages.problem(context, version)
    if method == "conda" and not nearest_row(facts["releases"], version)["conda"]:
        return f"From conda-forge (cuda_method), CUDA is 12.1 or later, not {version} (cuda_version)."
    if method == "archive" and not source and versions.key(version) < versions.key(first := facts["archives"]["first"]):
        return f"NVIDIA's archives (cuda_method) start at CUDA {first}, not {version} (cuda_version)."
    machine = context.host.machine
    if method == "runfile" and not source and machine not in facts["updates"].get(version, {}).get("sha256", {}):
        return f"The tables have no runfile (cuda_method) of CUDA {version} (cuda_version) for {machine}."
    return None


def toolkits(context: Context, section: str = "nvcc") -> dict[str, str]:
    """The nvcc of each version that the probe found."""
    rows = (line.partition(" ") for line in reversed(context.host.sections.get(section, [])))
    return {version: path for version, _, path in rows if path and re.fullmatch(r"[0-9]+\.[0-9]+", version)}


def newest_gcc(version: str) -> int:
    return int(nearest_row(table("cuda")["releases"], version)["gcc"])


def conda_release(version: str) -> str:
    """Before 12, conda-forge has the run-time libraries in one package, and no compiler."""
    return f"{'cudatoolkit' if versions.key(version).major < 12 else 'cuda-version'}={version}"


def home_of(nvcc: str) -> str:
    return str(PurePosixPath(nvcc).parent.parent)


def packaged_nvcc(context: Context, version: str) -> str:
    is_debians = cuda_packages.origin(context, version) == "distribution"
    return DEBIANS_NVCC if is_debians else f"/usr/local/cuda-{version}/bin/nvcc"


def from_conda(context: Context, version: str, libraries: Libraries) -> Wanted:
    extras = [package for name, package in CONDA_LIBRARIES.items() if libraries[name]]
    return Wanted(
        name="cuda",
        version=version,
        method="conda",
        inputs={"cuda_version": version, "cuda_method": "conda", **libraries},
        request=Request(conda=[f"cuda-version={version}", "cuda-nvcc", *TOOLKIT_PACKAGES, *extras]),
        witnesses=WITNESSES,
        options={"target": CONDA_TARGETS[context.host.machine], "compiler": compiler_links(context, "toolkit")},
        disk=5.7e9 if extras else 2.2e9,
    )


def adopted(context: Context, name: str, version: str, nvcc: str, libraries: Libraries) -> Wanted:
    wanted = _with_compiler(context, name, version, "existing", {"nvcc": nvcc, **libraries})
    is_debians = nvcc == DEBIANS_NVCC and context.host.family == "Debian"
    return replace(wanted, options={**wanted.options, "home": home_of(nvcc), "debian": is_debians})


def from_packages(context: Context, version: str, libraries: Libraries) -> Wanted:
    host, nvcc = context.host, packaged_nvcc(context, version)
    options, files = cuda_packages.options(context, version)
    wanted = _with_compiler(context, "cuda", version, "package", {"nvcc": nvcc, **libraries})
    options |= {"home": home_of(nvcc), "debian": nvcc == DEBIANS_NVCC}
    if options["debian"]:
        programs = {"cc": "gcc", "gcc": "gcc", "c++": "g++", "g++": "g++"}
        options["compiler"] = {f"compiler/{name}": f"{DEBIANS_COMPILERS}/{programs[name]}" for name in programs}
        wanted = replace(wanted, inputs={**wanted.inputs, "own compiler": False}, request=Request(), disk=0)
    message = f"cuda_method is package, which needs root, and {host.user} has no sudo without a password (-K)."
    checks = [] if host.can_become_root else [Check("ERROR", message, "Add -K, or set cuda_method to auto.")]
    return _supplied(replace(wanted, checks=checks), files, options, 7.5e9 if options["debian"] else 2e9)


def from_archives(context: Context, name: str, version: str, libraries: Libraries, more: Sequence[str] = ()) -> Wanted:
    facts = table("cuda")
    update = facts["updates"].get(version, {}).get("update", f"{version}.0")
    manifest = _source(context, name, f"redist/redistrib_{update}.json")
    parts = [part for part, first in facts["archives"]["parts"].items() if versions.key(first) <= versions.key(version)]
    parts += [*(["libcublas"] if libraries.get("cuda_cublas") else []), *more]
    platform = (
        f"{'windows' if context.host.is_windows else 'linux'}-{cuda_packages.NVIDIAS_MACHINES[context.host.machine]}"
    )
    files = [replace(manifest, kind="listed", ref=f"{part}/{platform}") for part in parts]
    wanted = _with_compiler(context, name, version, "archive", libraries)
    return _supplied(wanted, files, {}, 8e9 if more else 3e9 if "libcublas" in parts else 0.8e9)


def from_runfile(context: Context, version: str, libraries: Libraries) -> Wanted:
    row, machine = table("cuda")["updates"].get(version, {}), context.host.machine
    path = row.get("runfile", "").replace(".run", ".run" if machine == "x86_64" else "_sbsa.run")
    runfile = _source(context, "cuda", path, row.get("sha256", {}).get(machine))
    wanted = _with_compiler(context, "cuda", version, "runfile", libraries)
    checks = []
    if not context.settings["cuda_accept_eula"]:
        fix = "Read https://docs.nvidia.com/cuda/eula/, and set cuda_accept_eula to true if you accept it."
        checks.append(Check("ERROR", f"The runfile of CUDA {version} asks for consent to NVIDIA's licence.", fix))
    for log in context.host.sections.get("cuda_installer_log", []):
        message = f"NVIDIA's installer crashes when it cannot write to {log}, which is another user's."
        checks.append(Check("ERROR", message, "Delete that file."))
    request = Request(conda=[*wanted.request.conda, INSTALLERS_LIBRARY])
    # The runfile, what it unpacks, and what it then installs.
    return _supplied(replace(wanted, request=request, checks=checks), [runfile], {}, 20e9)


def _source(context: Context, name: str, path: str, sha256: str | None = None) -> Source:
    """Another component's own toolkit is not bound by cuda_source."""
    location, digest = (context.settings[f"cuda_{kind}"] if name == "cuda" else None for kind in ("source", "sha256"))
    return Source(location, digest) if location else Source(f"{table('cuda')['downloads']}/{path}", digest or sha256)


def choose_host_compiler(context: Context, chosen: Chosen, name: str, version: str, method: str) -> str | None:
    """A value of HOST_COMPILER, or None for a compiler in the toolkit's prefix. A host keeps its choice if it can."""
    fits = {
        "system": fits_system_compiler(context, name, version, method) and shared_toolchain.has_recent_gcc(context),
        "toolchain": 0 < shared_toolchain.get_gcc_major(chosen) <= newest_gcc(version),
    }
    held = context.held(name, HOST_COMPILER)
    return next((origin for origin in (held, *fits) if fits.get(origin)), None)


def share_compiler(context: Context, chosen: Chosen, wanted: Wanted) -> Wanted:
    """`wanted` without the compiler that it brings, where the host's or the toolchain's fits."""
    name, version, is_conda = wanted.name, wanted.version, wanted.method == "conda"
    if not (is_conda or wanted.inputs.get("own compiler")):
        return wanted
    origin = choose_host_compiler(context, chosen, name, version, wanted.method)
    if origin is None or (origin == "system" and not is_conda):
        return wanted
    # cuda-nvcc is cuda-nvcc-impl with a compiler.
    specs = [f"{spec}-impl" if spec == "cuda-nvcc" else spec for spec in wanted.request.conda]
    shared = replace(
        wanted,
        inputs={**wanted.inputs, HOST_COMPILER: origin},
        request=replace(wanted.request, conda=[spec for spec in specs if not spec.startswith("gxx_impl_")]),
        options={**wanted.options, "compiler": compiler_links(context, None) if origin == "system" else {}},
        uses=[shared_toolchain.NAME] if origin == "toolchain" else [],
    )
    has_own = _is_settled(context, name, version, wanted.method) and not context.held(name, HOST_COMPILER)
    return replace(wanted, alternative=shared) if has_own else replace(shared, alternative=wanted)


def _is_settled(context: Context, name: str, version: str, method: str) -> bool:
    return bool(context.held(name, "cuda_version") == version and context.held(name, "cuda_method") == method)


def fits_system_compiler(context: Context, name: str, version: str, method: str) -> bool:
    host, clash = context.host, table("cuda")["glibc_clash"]
    # conda-forge's compiler brings the headers of an older glibc.
    headers_clash = versions.key(host.glibc) >= versions.key(clash["glibc"]) and versions.within(
        version, "0", clash["last"]
    )
    # A host on which its own compiler has passed the proof keeps it.
    has_passed = _is_settled(context, name, version, method) and (
        context.held(name, HOST_COMPILER) == "system" if method == "conda" else not context.held(name, "own compiler")
    )
    return 0 < host.gcc_major <= newest_gcc(version) and (has_passed or not headers_clash)


def _with_compiler(context: Context, name: str, version: str, method: str, inputs: Mapping[str, Any]) -> Wanted:
    supplied = context.held(name, "own compiler") or not fits_system_compiler(context, name, version, method)
    return Wanted(
        name=name,
        version=version,
        method=method,
        inputs={"cuda_version": version, "cuda_method": method, "own compiler": supplied, **inputs},
        request=Request(conda=compiler_specs(context, newest_gcc(version)) if supplied else []),
        witnesses=WITNESSES,
        options={"compiler": compiler_links(context, "toolchain" if supplied else None)},
        disk=1.2e9 if supplied else 0,
    )


def _supplied(wanted: Wanted, files: Sequence[Source], options: Mapping[str, Any], disk: float) -> Wanted:
    """cuDNN is no part of a toolkit, and NVIDIA's packages of it cannot live side by side; conda-forge's can."""
    cudnn = ["cudnn=8" if wanted.inputs.get("private") else "cudnn", conda_release(wanted.version)]
    extras = cudnn if wanted.inputs.get("cuda_cudnn") else []
    return replace(
        wanted,
        request=Request(conda=[*wanted.request.conda, *extras], files=files),
        options={**wanted.options, **options},
        disk=wanted.disk + disk + (4e9 if extras else 0),
    )
