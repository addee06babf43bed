"""The part shared by roles that put a Python package, a wheel or a build, into a conda environment of its own."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from packaging.utils import InvalidWheelFilename, parse_wheel_filename

from hostforge.errors import InputError
from hostforge.planner import origin, shared_toolchain, versions
from hostforge.planner.component import Chosen, Component, nearest_row
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Request, Settings, Source
from hostforge.planner.requirements import merge_requirements
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.report import Check


class PythonComponent(Component):
    # Its name on the package index.
    project: str
    version_weight = 4
    layout_revision = 2
    queued_methods = ("wheel",)

    @property
    def wheels(self) -> Mapping[str, Any]:
        return dict(table(self.name)["wheels"])

    @property
    def tags(self) -> Collection[str]:
        return list(table(self.name)["tags"])

    @abstractmethod
    def source_row(self, version: str) -> Mapping[str, Any]:
        """What a source build of this version needs."""

    def releases(self) -> Collection[str]:
        return [*self.wheels, *self.tags]

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        return ["conda", *shared_toolchain.get_needs(context)]

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        refined = origin.refine(self.name, settings, search)
        variable = f"{self.name}_version"
        if wheel := self._given_wheel(settings):
            return refined | {variable: self._version_of(wheel, settings[variable])}
        if not refined[variable] and (settings[f"{self.name}_source"] or settings[f"{self.name}_ref"]):
            raise InputError(
                f"{self.name}_source or {self.name}_ref does not say which release it is, and that decides the tools.",
                f"Set {variable} to the release that it is closest to.",
            )
        return refined

    def choices(self, context: Context) -> list[Choice]:
        settings = context.settings
        is_built = settings[f"{self.name}_source"] or self.source_only_settings(settings)
        implied = "wheel" if self._given_wheel(settings) else "source" if is_built else None
        return [
            self.method_choice(context, ["wheel", "source"], implied),
            self.source_version_choice(context, versions.newest_first(self.releases())),
            self.version_choice(context, "python", table("conda")["pythons"]),
        ]

    def rules(self, context: Context) -> list[Rule]:
        name = self.name

        def available(method: str, version: str) -> str | None:
            obstacle = (self.wheel_obstacle if method == "wheel" else self._source_obstacle)(context, version)
            if obstacle and context.settings[f"{name}_method"] == method:
                return f"{obstacle}, and {name}_method is {method}."
            return obstacle and f"{obstacle}."

        def fits_python(method: str, version: str, python: str) -> str | None:
            row = nearest_row(self.wheels, version) if method == "wheel" else self.source_row(version)
            untabled = self.is_newer_than_tables(version) and context.settings[f"{name}_python"]
            if versions.within(python, *row["python"]) or untabled:
                return None
            return (
                f"{self.title} {version} ({name}_version) runs on Python {' to '.join(dict.fromkeys(row['python']))}, "
                f"not on {python} ({name}_python)."
            )

        choice = (f"{name}_method", f"{name}_version")
        source_only = ", ".join(self.source_only_settings(context.settings))
        fix = f"Unsetting {source_only} allows a wheel." if source_only else ""
        return [Rule(choice, available, fix), Rule((*choice, f"{name}_python"), fits_python)]

    def wheel_obstacle(self, context: Context, version: str) -> str | None:
        settings = context.settings
        is_given = self._given_wheel(settings) is not None
        source_only = self.source_only_settings(settings)
        if settings[f"{self.name}_source"] and not is_given:
            source_only.append(f"{self.name}_source")
        if source_only:
            return f"No wheel can honour {', '.join(source_only)}"
        if not (is_given or version in self.wheels or self.is_newer_than_tables(version)):
            return f"{self.title} {version} ({self.name}_version) has no wheel"
        return None

    def why_built(self, context: Context, chosen: Chosen) -> str:
        if context.settings[f"{self.name}_method"] != "auto":
            return ""
        trial = {**chosen, f"{self.name}_method": "wheel"}
        clashes = (rule.check(trial) for rule in self.rules(context) if trial.keys() >= set(rule.variables))
        return next(filter(None, clashes), "The host's earlier one was built too").rstrip(".")

    def inputs(self, context: Context, chosen: Chosen) -> dict[str, Any]:
        names = [f"{self.name}_{kind}" for kind in ("version", "method", "python")]
        packages = f"{self.name}_packages"
        return {name: chosen[name] for name in names} | {packages: context.settings[packages]}

    def environment(
        self, context: Context, chosen: Chosen, wheels: Sequence[str], conda: Sequence[str] = ()
    ) -> Request:
        """The component's own wheel is in it unless it is built."""
        version, given = chosen[f"{self.name}_version"], self._given_wheel(context.settings)
        is_prefix = version not in self.wheels and version.count(".") < 2
        from_index = chosen[f"{self.name}_method"] == "wheel" and not given
        own = [f"{self.project}=={version}{'.*' if is_prefix else ''}"] if from_index else []
        return Request(
            conda=[f"python={chosen[f'{self.name}_python']}", "pip", "uv", *conda],
            wheels=[*own, *self._merge_requirements(context, chosen, wheels)[0]],
            wheel_files={self.project: given} if given else {},
            user_wheels=context.settings[f"{self.name}_packages"],
        )

    def get_checks(self, context: Context, chosen: Chosen, wheels: Sequence[str]) -> list[Check]:
        """`wheels` are hostforge's own requirements, which the user's may override."""
        checks = self.warn_if_newer(chosen[f"{self.name}_version"])
        if not (context.host.is_windows or shared_toolchain.get_uses(chosen)):
            message = f"{self.name} gets no compiler, as the lock file or bundle has no toolchain."
            checks.append(Check("WARNING", message, "Run `hostforge lock`, or make the bundle again."))
        return [*checks, *self._merge_requirements(context, chosen, wheels)[1]]

    def _merge_requirements(
        self, context: Context, chosen: Chosen, wheels: Sequence[str]
    ) -> tuple[list[str], list[Check]]:
        variable, python = f"{self.name}_packages", chosen[f"{self.name}_python"]
        return merge_requirements(wheels, context.settings[variable], variable, context.host, python)

    def _source_obstacle(self, context: Context, version: str) -> str | None:
        settings = context.settings
        if self._given_wheel(settings):
            return f"{self.name}_source is a wheel"
        oldest = versions.newest_first(self.tags)[-1]
        if versions.key(versions.series(version, 2)) < versions.key(oldest):
            return f"The oldest {self.title} that hostforge builds is {oldest}, not {version} ({self.name}_version)"
        is_exact = version == settings[f"{self.name}_version"] and version.count(".") >= 2
        if not (version in self.tags or is_exact or origin.is_custom(self.name, settings)):
            return f"{self.title} {version} ({self.name}_version) names no git tag"
        return None

    def _given_wheel(self, settings: Settings) -> Source | None:
        location = settings[f"{self.name}_source"]
        is_wheel = location and origin.file_name(location).endswith(".whl")
        return Source(location, settings[f"{self.name}_sha256"]) if is_wheel else None

    def _version_of(self, wheel: Source, asked: str | None) -> str:
        try:
            project, version, _, _ = parse_wheel_filename(unquote(origin.file_name(wheel.location)))
        except InvalidWheelFilename as error:
            raise values.invalid(f"{self.name}_source", wheel.location, "a wheel under its own name") from error
        if project != self.project or (asked and not versions.matches(asked, str(version))):
            raise InputError(
                f"{self.name}_source is a wheel of {project} {version}, not of {self.project} {asked or ''}",
                f"Give another wheel, or leave {self.name}_version unset.",
            )
        return str(version)


def site_files(package: str) -> list[str]:
    """Witnesses for one package alone: upgrading the others by hand is not damage."""
    site = f"lib/python3.*/site-packages/{package}"
    return [f"{site}/*.py", f"{site}/*/__init__.py", f"{site}/**/*.so*"]
