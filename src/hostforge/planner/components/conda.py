"""conda itself, and the user's own environments."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from hostforge.planner import versions
from hostforge.planner.component import Chosen, Component, nearest_row
from hostforge.planner.cuda import driver as cuda_driver
from hostforge.planner.environments import VARIABLE_REFERENCE, Environment, read_environments
from hostforge.planner.model import Context, Exports, Request, Settings, Wanted
from hostforge.planner.solver import Choice
from hostforge.planner.tables import table
from hostforge.report import Check

# Not every release is built for every Python, so the solver picks one.
NEWEST_PYTHON = "python<3.15"


class Conda(Component):
    name = "conda"
    title = "conda"
    queued_methods = ("conda",)

    def releases(self) -> Collection[str]:
        return list(table("conda")["releases"])

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        return {"conda_environments": read_environments(settings["conda_environments"], search)}

    def choices(self, context: Context) -> list[Choice]:
        rows, newest = table("conda")["releases"], versions.newest_first(self.releases())
        solved_here = [version for version in newest if context.host.machine in rows[version]]
        return [self.version_choice(context, "version", [*solved_here, *newest])]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        version = chosen["conda_version"]
        base = Wanted(
            name="conda",
            version=version,
            method="conda",
            inputs={"conda_version": version},
            request=Request(conda=[f"conda={version}", NEWEST_PYTHON]),
            exports=Exports(path=["condabin"], scripts=["etc/profile.d/conda.sh"]),
            witnesses=["bin/conda", "bin/python", "etc/profile.d/conda.sh"],
            checks=self.warn_if_newer(version),
            disk=0.6e9,
        )
        driver = cuda_driver.expected_version(context) if "cuda_version" in chosen else context.host.driver
        driver_cuda = nearest_row(table("cuda")["driver_cuda"], driver) if driver else ""
        return [base, *(_instance(environment, driver_cuda) for environment in context.settings["conda_environments"])]


def _instance(environment: Environment, driver_cuda: str) -> Wanted:
    checks = [
        Check("WARNING", f"{name} of environment {environment.name} names a variable, but values are literal.")
        for name, value in environment.variables.items()
        if VARIABLE_REFERENCE.search(value)
    ]
    if environment.skipped_channels:
        channels = ", ".join(environment.skipped_channels)
        message = f"Environment {environment.name} lists {channels}; it is solved on conda-forge alone."
        checks.append(Check("WARNING", message, "Remove that channel from the file."))
    installers = ["python", "pip", "uv"] if environment.pip else []
    return Wanted(
        name=f"conda.{environment.name}",
        version="",
        method="conda",
        inputs={"packages": environment.packages, "pip": environment.pip, "variables": environment.variables},
        request=Request(
            conda=[*environment.packages, *installers],
            wheels=environment.pip,
            user_conda=environment.packages,
            user_wheels=environment.pip,
            driver_cuda=driver_cuda,
        ),
        exports=Exports(conda_name=environment.name),
        witnesses=["bin/python"],
        checks=checks,
        disk=0.5e9,
    )


COMPONENT = Conda()
