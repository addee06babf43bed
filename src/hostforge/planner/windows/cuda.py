"""The CUDA toolkit on Windows: NVIDIA's archives, its silent installer, or what the host has."""

from dataclasses import replace
from functools import partial

from hostforge.errors import Refusal
from hostforge.planner import versions
from hostforge.planner.component import Chosen, nearest_row
from hostforge.planner.components.cuda import Cuda
from hostforge.planner.cuda import toolkits as cuda_toolkits
from hostforge.planner.model import Context, Exports, Request, Source, Wanted
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.planner.windows import msvc
from hostforge.report import Check

METHODS = ("archive", "installer")
GET_DRIVER = "Install NVIDIA's driver on the host; hostforge installs none on Windows."
LINUX_ONLY = {"cuda_driver": GET_DRIVER, "cuda_cudnn": "Unset it, and tvm_cudnn, for this host."}
WITNESSES = ("bin/nvcc.exe", "bin/cudart64*.dll", "bin/x64/cudart64*.dll", "include/cuda_runtime.h")


class WindowsCuda(Cuda):
    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        return ["msvc"]

    def choices(self, context: Context) -> list[Choice]:
        for name in filter(context.settings.get, LINUX_ONLY):
            raise Refusal(f"{name} is for Linux hosts.", LINUX_ONLY[name])
        method, version = super().choices(context)
        if method.asked and method.asked[0] not in (*METHODS, "existing"):
            fix = "On Windows, use archive, installer or existing."
            raise Refusal(f"cuda_method {method.asked[0]} is for Linux hosts.", fix)
        return [replace(method, options=METHODS), version]

    def rules(self, context: Context) -> list[Rule]:
        _, _, *for_gpus = super().rules(context)
        return [
            Rule(("cuda_method", "cuda_version"), partial(_problem, context)),
            Rule(("cuda_version",), partial(_driver_too_old, context), "A newer NVIDIA driver also solves it."),
            *for_gpus,
            msvc.fits("cuda", self.title),
        ]

    def host_checks(self, context: Context) -> list[Check]:
        gpus = super().host_checks(context)[0]
        return [replace(gpus, fix=GET_DRIVER) if "PCI bus" in gpus.message else gpus]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        version, method, cublas = chosen["cuda_version"], chosen["cuda_method"], context.settings["cuda_cublas"]
        home = home_of(context, chosen)
        wanted = Wanted(
            name="cuda",
            version=version,
            method=method,
            inputs={"cuda_version": version, "cuda_method": method, "cuda_cublas": cublas, "home": home},
            exports=Exports(
                # From 13 on, the DLLs are in bin/x64.
                path=[f"{home or '.'}/{folder}" for folder in ("bin", "bin/x64")],
                directories=dict.fromkeys(["CUDA_HOME", "CUDA_PATH"], home or "."),
            ),
            witnesses=[f"{home}/{path}" if home else path for path in WITNESSES],
            built_with=["msvc"],
            checks=self.warn_if_newer(version),
        )
        if method == "archive":
            archives = cuda_toolkits.from_archives(context, "cuda", version, {"cuda_cublas": cublas})
            return [replace(wanted, request=Request(files=archives.request.files), disk=3e9 if cublas else 1e9)]
        return [_installed(context, wanted) if method == "installer" else wanted]


def home_of(context: Context, chosen: Chosen) -> str:
    """Empty where the toolkit is the prefix itself."""
    version, method = chosen["cuda_version"], chosen["cuda_method"]
    if method == "existing":
        return cuda_toolkits.home_of(cuda_toolkits.toolkits(context)[version])
    programs = next(iter(context.host.sections.get("program_files", [])), "C:/Program Files")
    return f"{programs}/NVIDIA GPU Computing Toolkit/CUDA/v{version}" if method == "installer" else ""


def _installed(context: Context, wanted: Wanted) -> Wanted:
    facts, settings, version = table("windows"), context.settings, wanted.version
    location = settings["cuda_source"] or f"{table('cuda')['downloads']}/{facts['cuda_installers'][version]}"
    names = [name for name, first in facts["cuda_subpackages"].items() if versions.key(first) <= versions.key(version)]
    names += ["cublas", "cublas_dev"] if settings["cuda_cublas"] else []
    # A toolkit that is there already may be someone else's, so the installer runs again only for what it lacks.
    is_there = cuda_toolkits.toolkits(context).get(version) == f"{wanted.inputs['home']}/bin/nvcc.exe"
    is_damaged = "cuda" in context.installed and context.installed["cuda"].damage
    names = [] if is_there and not (is_damaged or settings["cuda_cublas"]) else names
    checks = list(wanted.checks)
    if names and not settings["cuda_accept_eula"]:
        fix = "Read https://docs.nvidia.com/cuda/eula/, and set cuda_accept_eula: true."
        checks.append(Check("ERROR", f"NVIDIA's installer of CUDA {version} accepts its licence for you.", fix))
    if names and not context.host.is_root:
        message = f"NVIDIA's installer needs an administrator, and {context.host.user} is none."
        checks.append(Check("ERROR", message, "Connect as one, or set cuda_method to archive."))
    return replace(
        wanted,
        request=Request(files=[Source(location, settings["cuda_sha256"])]),
        options={"subpackages": [f"{name}_{version}" for name in names]},
        checks=checks,
        disk=10e9,
    )


def _problem(context: Context, method: str, version: str) -> str | None:
    if method != "installer":
        return cuda_toolkits.problem(context, method, version)
    is_known = context.settings["cuda_source"] or version in table("windows")["cuda_installers"]
    return None if is_known else f"The tables have no installer (cuda_method) of CUDA {version} (cuda_version)."


def _driver_too_old(context: Context, version: str) -> str | None:
    floor, driver = nearest_row(table("windows")["cuda_drivers"], version), context.host.driver
    if not driver or versions.key(driver) >= versions.key(floor):
        return None
    return f"CUDA {version} needs driver {floor} or newer, and this host has {driver}."
