"""Apache TVM on Windows."""

from dataclasses import replace

from hostforge.planner.component import Chosen
from hostforge.planner.components.tvm import Tvm
from hostforge.planner.model import Context, Wanted
from hostforge.planner.python_component import PythonComponent
from hostforge.planner.solver import Rule
from hostforge.planner.windows import cuda, host, msvc
from hostforge.planner.windows.llvm import refuse_debug

WITNESSES = (
    *(
        "python.exe",
        "commands/*",
        "tvm/python/*/*.py",
        "tvm/**/*.dll",
        "Library/bin/*.dll",
        "Lib/site-packages/*tvm*.p*",
    ),
    *(f"Lib/site-packages/{name}/{files}" for name in ("tvm", "tvm_ffi") for files in ("*.py", "**/*.dll")),
)


class WindowsTvm(Tvm):
    def wheel_obstacle(self, context: Context, version: str) -> str | None:
        return PythonComponent.wheel_obstacle(self, context, version)

    def rules(self, context: Context) -> list[Rule]:
        refuse_debug(context, "tvm")
        return [*super().rules(context), msvc.fits("tvm", self.title)]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        (wanted,) = super().instances(context, chosen)
        alternative = wanted.alternative and self._adapt_to_windows(context, chosen, wanted.alternative)
        return [replace(self._adapt_to_windows(context, chosen, wanted), alternative=alternative)]

    def _adapt_to_windows(self, context: Context, chosen: Chosen, wanted: Wanted) -> Wanted:
        # pip installs the wheels, and the DLLs that TVM needs are copied from LLVM and CUDA themselves.
        python = [f"python={chosen['tvm_python']}", "pip"]
        wheels = list(wanted.build.toolchain.wheels) if wanted.build else []
        tools = host.toolchain(python, wheels, bool(context.settings["tvm_patches"]))
        return replace(
            wanted,
            request=replace(wanted.request, conda=python),
            witnesses=WITNESSES,
            # nvcc calls cl whenever TVM compiles a kernel.
            built_with=[*wanted.built_with, "msvc"] if wanted.built_with else [],
            options={**wanted.options, "cuda_home": cuda.home_of(context, chosen) if chosen["tvm_cuda"] else ""},
            build=wanted.build and replace(wanted.build, toolchain=tools),
        )
