"""The host's C and C++ toolchain: GCC, binutils, CMake, Ninja and Make."""

from collections.abc import Collection

from hostforge.planner import builds, shared_toolchain, versions
from hostforge.planner.component import Chosen, Component
from hostforge.planner.cuda import toolkits as cuda_toolkits
from hostforge.planner.model import Context, Exports, Request, Wanted
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table


class Toolchain(Component):
    name = "toolchain"
    title = "GCC"
    after = ("conda",)
    queued_methods = ("conda",)

    def releases(self) -> Collection[str]:
        return list(table("toolchain")["releases"])

    def choices(self, context: Context) -> list[Choice]:
        solved_here = [
            version for version, row in table("toolchain")["releases"].items() if context.host.machine in row
        ]
        return [self.version_choice(context, "version", [*solved_here, *self.releases()])]

    def rules(self, context: Context) -> list[Rule]:
        oldest = versions.newest_first(self.releases())[-1]

        def check_version(version: str) -> str | None:
            is_too_old = versions.key(version) < versions.key(oldest)
            return f"The oldest GCC is {oldest}, not {version} (toolchain_version)." if is_too_old else None

        return [Rule(("toolchain_version",), check_version)]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        version, platform = chosen["toolchain_version"], context.host.platform
        packages, build_tools = [f"gxx_impl_{platform}={version}", "make"], [builds.CMAKE, "ninja"]
        request = Request(conda=[*packages, *build_tools])
        if platform in table("toolchain")["wheel_platforms"]:
            request = Request(conda=[*packages, f"python={table('conda')['pythons'][0]}", "uv"], wheels=build_tools)
        outranking = {"compiler": _outranks_host_gcc(context, chosen), "cmake": _outranks_host_cmake(context)}
        wanted = Wanted(
            name="toolchain",
            version=version,
            method="conda",
            inputs={"toolchain_version": version},
            request=request,
            exports=Exports(
                path=[directory for directory, is_first in outranking.items() if is_first],
                path_last=["bin"],
                supersedes=["cuda", "llvm"],
            ),
            witnesses=[
                "bin/*",
                "compiler/*",
                "cmake/*",
                "packages/bin/*-linux-gnu-g*",
                "packages/libexec/gcc/*/*/cc1*",
            ],
            options={"triplet": f"{context.host.machine}-conda-linux-gnu"},
            checks=self.warn_if_newer(versions.series(version, 1)),
            disk=1.2e9,
        )
        return [wanted]


def _outranks_host_gcc(context: Context, chosen: Chosen) -> bool:
    """Also where nvcc takes the toolchain's: CMake links a CUDA project with the C++ compiler."""
    if not context.host.gcc:
        return False
    if "cuda_version" in chosen:
        method, version = chosen["cuda_method"], chosen["cuda_version"]
        nvcc_compiler = cuda_toolkits.choose_host_compiler(context, chosen, "cuda", version, method)
    else:
        nvcc_compiler = context.held("cuda", cuda_toolkits.HOST_COMPILER)
    return nvcc_compiler == "toolchain" or not shared_toolchain.has_recent_gcc(context)


def _outranks_host_cmake(context: Context) -> bool:
    oldest = versions.key(table("toolchain")["oldest_host_cmake"]["version"])
    banners = context.host.sections.get("cmake_version", [])[:1]
    return any(versions.key(banner.split()[-1].partition("-")[0]) < oldest for banner in banners)


COMPONENT = Toolchain()
