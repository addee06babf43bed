"""What a role tells the planner, and the choices that several roles make in the same way."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hostforge.errors import Refusal
from hostforge.planner import origin, versions
from hostforge.planner.inventory import values
from hostforge.planner.inventory.specs import variable_specs
from hostforge.planner.model import Build, Context, Driver, Request, Settings, Source, Wanted
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.report import Check

Chosen = Mapping[str, Any]


class Component(ABC):
    name: str
    title: str
    # Raise it when the role starts to install something else from the same inputs.
    recipe_revision = 1
    # Raise it when only the files that the role adds to the packages change. It is not part of the fingerprint,
    # so cached builds and dependants stay valid.
    layout_revision = 1
    # Roles that are installed first, among them every one that this may need.
    after: tuple[str, ...] = ()
    # How reluctantly a suggested fix changes its version.
    version_weight = 3
    # Settings that the role's files/probe.sh reads.
    probe_variables: tuple[str, ...] = ()
    # The endings of variables that only a source build can honour.
    build_options: tuple[str, ...] = ()
    # Methods whose tasks, and prove.yml's, may be queued: they use only the queued modules, and read no result.
    queued_methods: tuple[str, ...] = ()
    # For a component that is installed in place: what it means when its files there have changed.
    replaced = "its files have changed"

    @abstractmethod
    def releases(self) -> Collection[str]:
        """The versions in the tables."""

    @abstractmethod
    def choices(self, context: Context) -> list[Choice]: ...

    @abstractmethod
    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]: ...

    def rules(self, context: Context) -> list[Rule]:
        return []

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        """Asked first with nothing chosen, and again with each solution."""
        return []

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        """Settings in their clean form, where the argument spec cannot say enough."""
        return {}

    def proof(self, context: Context, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """What the proof must cover on this host. A change runs it again, and reinstalls nothing."""
        return {}

    def get_defects(self) -> Sequence[Mapping[str, Any]]:
        """The `defects` rows of its release table: see planner/defects.py."""
        return list(table(self.name).get("defects", []))

    def host_checks(self, context: Context) -> list[Check]:
        return []

    def driver(self, context: Context) -> Driver | None:
        """The change of driver that the inventory asks for, unless the host has that one."""
        return None

    def placement(self, inputs: Mapping[str, Any], prefix: str) -> dict[str, Any] | None:
        """What the role's place.yml puts outside the root. A change of it runs the vendor's installer.

        It has the `directory` that must not be in use, the `watched` patterns there, and perhaps the name of the
        instance that it is `inside`.
        """
        return None

    def foreign(self, context: Context, inputs: Mapping[str, Any]) -> list[dict[str, Any]]:
        """As placements, the installs at its path that hostforge did not make."""
        return []

    def shares_builds(self, inputs: Mapping[str, Any]) -> bool:
        return True

    def probes_sudo(self, settings: Settings) -> bool:
        return False

    def read_version(self, variable: str, value: Any) -> str:
        known = table("conda")["pythons"] if variable.endswith("_python") else self.releases()
        return values.version(variable, value, known)

    def version_choice(self, context: Context, kind: str, options: Sequence[str], keep_held: bool = True) -> Choice:
        """A prefix takes what the host has if that matches, else the first match, else itself."""
        variable = f"{self.name}_{kind}"
        held = context.held(self.name, variable) if keep_held else None
        asked = []
        if prefix := context.settings[variable]:
            asked = [option for option in options if versions.matches(prefix, option)] or [prefix]
            found = context.installed[self.name].receipt["version"] if held and kind == "version" else held
            if held and (versions.matches(prefix, held) or versions.matches(prefix, str(found))):
                asked = [held, *asked]
        return Choice(variable, options, asked, held, weight=self.version_weight if kind == "version" else 2)

    def method_choice(self, context: Context, automatic: Sequence[str], implied: str | None = None) -> Choice:
        """`implied` is the only method that can honour the role's other variables. The host's own yields to it."""
        variable = f"{self.name}_method"
        method, held = context.settings[variable], context.held(self.name, variable)
        asked = [] if method == "auto" else [method]
        return Choice(variable, automatic, asked, held if asked or implied in (None, held) else None, weight=5)

    def source_version_choice(self, context: Context, options: Sequence[str]) -> Choice:
        """A checkout states its own version, but moves a host to another only on `rebuild`."""
        choice = self.version_choice(context, "version", options)
        checkout = origin.checkout(self.name, context)
        if not checkout or choice.asked:
            return choice
        same_tree = context.held(self.name, f"{self.name}_checkout") == checkout.path
        version = choice.held if same_tree and not context.rebuilds(self.name) else checkout.version
        if not version:
            raise Refusal(f"{checkout.path} does not state its version.", f"Set {self.name}_version to its release.")
        return replace(choice, options=[], asked=[version])

    def build(self, context: Context, tree: Source, toolchain: Request, gigabytes: Mapping[str, float]) -> Build:
        checkout = origin.checkout(self.name, context)
        return Build(
            tree=None if checkout else tree,
            checkout=checkout.path if checkout else None,
            patches=[Source(location) for location in context.settings[f"{self.name}_patches"]],
            toolchain=toolchain,
            disk=gigabytes["disk"] * 1e9,
            memory_per_job=gigabytes["job"] * 1e9,
            memory_per_link=gigabytes["link"] * 1e9,
        )

    def source_only_settings(self, settings: Settings) -> list[str]:
        """The variables, of those that are set, that no prebuilt package can honour."""
        specs = variable_specs()
        names = (f"{self.name}_{kind}" for kind in ("ref", "checkout", "patches", *self.build_options))
        return [name for name in names if settings[name] != specs[name].get("default")]

    def is_newer_than_tables(self, version: str) -> bool:
        return all(versions.key(version) > versions.key(release) for release in self.releases())

    def warn_if_newer(self, version: str) -> list[Check]:
        if not self.is_newer_than_tables(version):
            return []
        newest = versions.newest_first(self.releases())[0]
        message = f"{self.title} {version} is newer than the tables, so it is planned like {newest}."
        return [Check("WARNING", message, f'The proof decides. If it fails, set {self.name}_version: "{newest}".')]


class Unavailable(Component):
    """In place of a role that this host's system cannot have."""

    def __init__(self, name: str, system: str) -> None:
        self.name = self.title = name
        self._system = system

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        message = f"{self.name} is for {self._system} hosts only."
        raise Refusal(message, "Leave it out of this host's hostforge_components.")

    def releases(self) -> Collection[str]:
        return []

    def choices(self, context: Context) -> list[Choice]:
        return []

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        return []


def nearest_row(rows: Mapping[str, Any], version: str) -> Any:
    """The row of `version`, else of the newest release before it, else of the oldest."""
    ordered = versions.newest_first(rows)
    return rows[next((row for row in ordered if versions.key(row) <= versions.key(version)), ordered[-1])]


def compiler_specs(context: Context, newest_major: int | None = None) -> list[str]:
    cap = f"<{newest_major + 1}" if newest_major else ""
    return [f"gxx_impl_{context.host.platform}{cap}"]


def compiler_links(context: Context, supplied_in: str | None) -> dict[str, str]:
    """Plain names for the compiler in the conda prefix `supplied_in`, or for the host's own."""
    host = context.host
    stem = host.gcc.removesuffix("g++")
    if supplied_in is not None:
        stem = f"../{supplied_in}/bin/{host.machine}-conda-linux-gnu-"
    return {
        f"compiler/{name}": stem + program
        for name, program in {"cc": "gcc", "gcc": "gcc", "c++": "g++", "g++": "g++"}.items()
    }
