"""Apache TVM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from hostforge.errors import InputError
from hostforge.planner import builds, origin, shared_toolchain, versions
from hostforge.planner.component import Chosen, nearest_row
from hostforge.planner.components import cuda
from hostforge.planner.model import Context, Exports, Request, Settings, Wanted
from hostforge.planner.python_component import PythonComponent, site_files
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table

SWITCHES = ("cudnn", "cublas", "graph_executor", "profiler", "relay_debug")
# tvmc's front ends import the first two, and its early releases pkg_resources.
TVMC_REQUIRES = ("pillow", "pytest", "setuptools<81")
# What the compiler and a static LLVM link. Beside Python, a build runs even without its toolchain.
RUNTIME_LIBRARIES = ("libstdcxx", "libgcc", "zlib", "zstd", "ncurses", "libxml2")
# The wheel's default, NVRTC, needs bindings that it does not bring.
USE_NVCC = {"TVM_CUDA_COMPILE_MODE": "nvcc"}


@cache
def era(version: str) -> Mapping[str, Any]:
    # A development version, 0.13.dev0, belongs with the release that it leads to.
    release = versions.key(versions.series(version, 2))
    eras = table("tvm")["eras"]
    rows = [row for first, row in eras.items() if versions.key(first) <= release] or [next(iter(eras.values()))]
    return {name: value for row in rows for name, value in row.items()}


class Tvm(PythonComponent):
    name = "tvm"
    title = "TVM"
    project = "apache-tvm"
    after = ("conda", "toolchain", "llvm", "cuda")
    probe_variables = ("tvm_checkout",)
    build_options = ("build_type", "cmake_options", *SWITCHES)

    def source_row(self, version: str) -> Mapping[str, Any]:
        return era(version)

    def read_version(self, variable: str, value: Any) -> str:
        return "main" if (variable, value) == ("tvm_version", "main") else super().read_version(variable, value)

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        implied: dict[str, Any] = {}
        if settings["tvm_version"] == "main" or (settings["tvm_ref"] == "main" and not settings["tvm_version"]):
            ref = settings["tvm_ref"] or (None if settings["tvm_checkout"] else "main")
            implied |= {"tvm_version": table("tvm")["main"], "tvm_ref": ref}
        for library in ("cudnn", "cublas"):
            implied |= {"tvm_cuda": True, f"cuda_{library}": True} if settings[f"tvm_{library}"] else {}
        for row in table("tvm")["eras"].values():
            for switch, names in row.get("options", {}).items():
                for name in settings["tvm_cmake_options"].keys() & names:
                    use = "the llvm role's variables" if switch == "llvm" else f"tvm_{switch}"
                    raise InputError(f"tvm_cmake_options sets {name}, which hostforge sets itself.", f"Use {use}.")
        return implied | super().refine({**settings, **implied}, search)

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        optional = {"cuda": context.settings["tvm_cuda"], "llvm": chosen.get("tvm_method") == "source"}
        return [*super().needs(context, chosen), *(role for role in optional if optional[role])]

    def choices(self, context: Context) -> list[Choice]:
        def switch(variable: str) -> Choice:
            asked = bool(context.settings[variable])
            held = bool(context.held("tvm", variable)) if "tvm" in context.installed else None
            return Choice(variable, [False], [asked], held, weight=6)

        # Unset, tvmc follows the release, and so is no choice of the user's.
        switches = ["tvm_cuda", "tvm_tvmc"] if context.settings["tvm_tvmc"] else ["tvm_cuda"]
        return [*super().choices(context), *map(switch, switches)]

    def wheel_obstacle(self, context: Context, version: str) -> str | None:
        needed, glibc = nearest_row(self.wheels, version)["glibc"], context.host.glibc
        if versions.key(glibc) < versions.key(needed) and not context.settings["tvm_source"]:
            return f"The TVM wheel needs glibc {needed}, and this host has {glibc}"
        return super().wheel_obstacle(context, version)

    def rules(self, context: Context) -> list[Rule]:
        def has_option(switch: str, version: str) -> str | None:
            has_it = switch in era(version)["options"]
            return None if has_it else f"TVM {version} (tvm_version) has no {switch} (tvm_{switch})."

        def has_tvmc(version: str, wanted: bool) -> str | None:
            return (
                f"TVM {version} (tvm_version) has no tvmc (tvm_tvmc)." if wanted and not era(version)["tvmc"] else None
            )

        def fits_llvm(method: str, version: str, llvm: str) -> str | None:
            lowest, highest = era(version)["llvm"]
            avoided = era(version).get("avoid_llvm", [])
            fits = versions.within(llvm, lowest, highest) and versions.series(llvm, 1) not in avoided
            if method != "source" or llvm == versions.ANY or fits:
                return None
            span = f"{lowest} to {highest}" + "".join(f" except {major}" for major in avoided)
            return f"TVM {version} (tvm_version) builds with LLVM {span}, not with {llvm} (llvm_version)."

        def fits_cuda(method: str, version: str, with_cuda: bool, toolkit: str) -> str | None:
            runtime = nearest_row(self.wheels, version)["cuda"]
            if with_cuda and method == "wheel" and version in self.wheels and not versions.matches(runtime, toolkit):
                return f"TVM's wheel (tvm_cuda) loads the CUDA {runtime} runtime, not {toolkit} (cuda_version)."
            if with_cuda and method == "source" and not versions.within(toolkit, *era(version)["cuda"]):
                span = " to ".join(era(version)["cuda"])
                return f"TVM {version} (tvm_version) builds with CUDA {span}, not with {toolkit} (cuda_version)."
            return None

        choice, switches = ("tvm_method", "tvm_version"), [s for s in SWITCHES if context.settings[f"tvm_{s}"]]
        return [
            *(Rule(("tvm_version",), partial(has_option, s), f"Unsetting tvm_{s} solves it.") for s in switches),
            Rule(("tvm_version", "tvm_tvmc"), has_tvmc),
            *super().rules(context),
            Rule((*choice, "llvm_version"), fits_llvm),
            *([Rule((*choice, "tvm_cuda", "cuda_version"), fits_cuda)] if context.settings["tvm_cuda"] else []),
        ]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        return [(self._wheel if chosen["tvm_method"] == "wheel" else self._built)(context, chosen)]

    def proof(self, context: Context, inputs: Mapping[str, Any]) -> dict[str, Any]:
        return cuda.COMPONENT.proof(context, {}) if inputs.get("tvm_cuda") else {}

    def _wheel(self, context: Context, chosen: Chosen) -> Wanted:
        version, with_cuda = chosen["tvm_version"], chosen["tvm_cuda"]
        facts, row = table("tvm"), self.wheels.get(version, {})
        requires = [f"apache-tvm-ffi=={row['ffi']}"] if row else []
        requires += [*era(version)["features"], *(facts["windows_features"] if context.host.is_windows else [])]
        runtime = ["cuda-cudart", f"cuda-version={chosen['cuda_version']}"] if with_cuda else []
        # A toolkit that hostforge did not install may lack the stub driver.
        adopts = with_cuda and chosen["cuda_method"] == "existing"
        wanted = Wanted(
            name="tvm",
            version=version,
            method="wheel",
            inputs=self.inputs(context, chosen) | {"tvm_cuda": with_cuda},
            request=self.environment(context, chosen, requires, [*runtime, *(["cuda-driver-dev"] if adopts else [])]),
            exports=Exports(variables=_variables(context.settings), conda_name="tvm"),
            witnesses=["bin/python", *site_files("tvm"), *site_files("tvm_ffi"), "lib/libcudart.so*"],
            built_with=["cuda"] if with_cuda else [],
            uses=shared_toolchain.get_uses(chosen),
            checks=self.get_checks(context, chosen, requires),
            disk=1.5e9,
        )
        pinned_ffi = [f"apache-tvm-ffi=={row['format_1_ffi']}"] if "format_1_ffi" in row else []
        return _with_alternative(wanted, self.environment(context, chosen, pinned_ffi, runtime))

    def _built(self, context: Context, chosen: Chosen) -> Wanted:
        settings, version, with_cuda = context.settings, chosen["tvm_version"], chosen["tvm_cuda"]
        row = era(version)
        has_tvmc = row["tvmc"] and settings["tvm_tvmc"] is not False
        # Off is an input too, so it must not look like unset.
        switches = {s: "ON" if settings[f"tvm_{s}"] else "OFF" for s in SWITCHES if settings[f"tvm_{s}"] is not None}
        switches = {switch: value for switch, value in switches.items() if switch in row["options"]}
        inputs = self.inputs(context, chosen) | {f"tvm_{switch}": value for switch, value in switches.items()}
        inputs |= {name: settings[name] for name in ("tvm_build_type", "tvm_cmake_options")}
        inputs |= {"tvm_cuda": with_cuda, "tvm_tvmc": has_tvmc}

        gcc, runtime = row["gcc"][1], list(RUNTIME_LIBRARIES)
        library_path: list[str] = []
        if with_cuda:
            gcc = min(gcc, cuda.newest_gcc(chosen["cuda_version"]))
            specs, library_path = cuda.runtime(context, chosen)
            runtime += specs
            inputs["cuda_architectures"] = cuda.all_architectures(context)
        essential = [*row["requires"], *(TVMC_REQUIRES if has_tvmc else [])]
        requires = [*dict.fromkeys([*essential, *row["features"]])]
        request = self.environment(context, chosen, requires, runtime)
        toolchain = builds.toolchain(
            gcc, [*request.conda, *builds.LLVM_LINK_LIBRARIES], [*row["requires"], *row["build_requires"]]
        )
        tree = origin.tree("tvm", settings, table("tvm")["repository"], f"v{version}")
        libraries = (
            "tvm/build/lib" if versions.key(versions.series(version, 2)) >= versions.key("0.24") else "tvm/build"
        )
        wanted = Wanted(
            name="tvm",
            version=version,
            method="source",
            inputs=inputs,
            request=request,
            exports=Exports(
                path=["commands"] if has_tvmc else [],
                directories={"TVM_HOME": "tvm", "TVM_LIBRARY_PATH": libraries},
                variables=_variables(settings),
                conda_name="tvm",
            ),
            witnesses=["bin/python", "commands/*", "tvm/python/*/*.py", "tvm/**/*.so", *site_files("tvm_ffi")],
            built_with=["llvm", "cuda"] if with_cuda else ["llvm"],
            options={
                "cmake": row["fixed"] | {name: switches[s] for s in switches for name in row["options"][s]},
                "llvm_option": row["options"]["llvm"][0],
                "cuda_option": row["options"]["cuda"][0],
                "library_path": library_path,
                "libraries": libraries.removeprefix("tvm/build"),
                "ffi": row["ffi"],
            },
            uses=shared_toolchain.get_uses(chosen),
            checks=self.get_checks(context, chosen, requires),
            disk=2e9,
            build=self.build(context, tree, toolchain, table("tvm")["gigabytes"][settings["tvm_build_type"]]),
            why_built=self.why_built(context, chosen),
            reports=versions.ANY if origin.is_custom("tvm", settings) else versions.series(version, 2),
        )
        return _with_alternative(wanted, self.environment(context, chosen, essential, runtime))


def _with_alternative(wanted: Wanted, request: Request) -> Wanted:
    """`request` is what lock files of format 1 pin: no packages for TVM's optional features."""
    return replace(wanted, alternative=replace(wanted, request=request))


def _variables(settings: Settings) -> dict[str, str]:
    log_debug = {"TVM_LOG_DEBUG": settings["tvm_log_debug"]} if settings["tvm_log_debug"] else {}
    return log_debug | (USE_NVCC if settings["tvm_cuda"] else {})


COMPONENT = Tvm()
