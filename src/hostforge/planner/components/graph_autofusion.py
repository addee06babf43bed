"""CANN's graph-autofusion, built from source and installed into the toolkit."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from hostforge import directories
from hostforge.errors import Refusal
from hostforge.planner import builds, origin, versions
from hostforge.planner.cann import host as cann_host
from hostforge.planner.cann import releases
from hostforge.planner.component import Chosen, Component
from hostforge.planner.components import cann_toolkit
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Exports, Request, Settings, Source, Wanted
from hostforge.planner.requirements import merge_requirements
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table

SUITES = {"unit": "unit", "ut": "unit", "system": "system", "st": "system", "examples": "examples"}
WATCHED = ("share/info/graph_autofusion/*.info", "*-linux/lib64/libascendsk.so")
OPTIONS = ("python", "packages", "build_type", "pylocal", "tests", "coverage")


class GraphAutofusion(Component):
    name = "graph_autofusion"
    title = "graph-autofusion"
    after = ("conda", "cann_toolkit")
    probe_variables = ("graph_autofusion_checkout",)
    replaced = "another copy, such as the toolkit's own, has replaced hostforge's"

    def releases(self) -> Collection[str]:
        return cann_toolkit.COMPONENT.releases()

    def read_version(self, variable: str, value: Any) -> str:
        return cann_toolkit.COMPONENT.read_version(variable, value)

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        tests, folder = "graph_autofusion_tests", "graph_autofusion_third_party"
        typed = [values.text(tests, item).lower() for item in settings[tests]]
        if not set(typed) <= SUITES.keys():
            raise values.invalid(tests, settings[tests], "a list of unit, system and examples")
        suites = {SUITES[item] for item in typed}
        if settings["graph_autofusion_coverage"] and not suites - {"examples"}:
            suites |= {"unit", "system"}
        digests = settings[f"{folder}_sha256"]
        return origin.refine(self.name, settings, search) | {
            # It follows CANN's, and a name such as v9.1.0-beta.2 says more than a number in it does.
            "graph_autofusion_version": settings["graph_autofusion_version"],
            tests: sorted(suites),
            folder: settings[folder] and str(values.controller_path(folder, settings[folder], search)),
            f"{folder}_sha256": {name: values.sha256(f"{folder}_sha256", digests[name]) for name in digests},
        }

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        return ["conda", "cann_toolkit"]

    def choices(self, context: Context) -> list[Choice]:
        return [self.version_choice(context, "python", table(self.name)["pythons"])]

    def rules(self, context: Context) -> list[Rule]:
        checkout, oldest = origin.checkout(self.name, context), table(self.name)["oldest_cann"]
        asked = context.settings["graph_autofusion_version"]

        def fits_cann(cann: str) -> str | None:
            if releases.series(cann) < releases.series(oldest):
                return f"graph-autofusion needs CANN {oldest} or later, not {cann} (cann_toolkit_version)."
            if checkout and checkout.version and releases.series(checkout.version) != releases.series(cann):
                return f"{checkout.path} is graph-autofusion {checkout.version}, which does not fit CANN {cann}."
            return None

        def is_same(cann: str) -> str | None:
            clash = f"graph-autofusion {asked} (graph_autofusion_version) needs the same CANN, not {cann}."
            return clash if asked and not versions.matches(asked, cann) else None

        def may_change(method: str) -> str | None:
            if method == "existing" and not context.settings["cann_toolkit_change_adopted"]:
                return "graph-autofusion replaces a part of the toolkit, and hostforge did not install this one."
            return None

        def fits_python(cann: str, python: str) -> str | None:
            fits = versions.within(python, *releases.row(cann)["python"])
            return None if fits else f"CANN {cann} does not run on Python {python} (graph_autofusion_python)."

        return [
            Rule(("cann_toolkit_version",), fits_cann),
            Rule(("cann_toolkit_version",), is_same, "Unsetting graph_autofusion_version solves it."),
            Rule(("cann_toolkit_method",), may_change, "Set cann_toolkit_change_adopted: true to allow that."),
            Rule(("cann_toolkit_version", "graph_autofusion_python"), fits_python),
        ]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        settings, facts, version = context.settings, table(self.name), chosen["cann_toolkit_version"]
        path = cann_toolkit.path_of(context, chosen)
        inputs = {name: chosen.get(name, settings[name]) for name in (f"{self.name}_{kind}" for kind in OPTIONS)}
        inputs |= {"CANN": version, "CANN path": path}
        python = [f"python={chosen['graph_autofusion_python']}", "pip", "uv"]
        listed, variable = settings["graph_autofusion_packages"], "graph_autofusion_packages"
        wheels, overrides = merge_requirements(
            facts["requires"], listed, variable, context.host, chosen["graph_autofusion_python"]
        )
        tree = origin.tree(self.name, settings, facts["repository"], f"v{version}")
        coverage = settings["graph_autofusion_coverage_directory"] or directories.state() / "coverage"
        return [
            Wanted(
                name=self.name,
                version=version,
                method="source",
                inputs=inputs,
                request=Request(
                    conda=[*python, "libstdcxx"], wheels=wheels, files=_third_party(settings), user_wheels=listed
                ),
                exports=Exports(conda_name=self.name),
                witnesses=["bin/python", "installers/*"],
                built_with=["cann_toolkit"],
                options={
                    "npu_arch": "dav-3510" if cann_host.soc(context) == "950" else "dav-2201",
                    "coverage_directory": str(Path(coverage).absolute()),
                },
                checks=overrides,
                disk=1.5e9,
                build=self.build(
                    context, tree, builds.toolchain(facts["gcc"], [*python, "rsync"], wheels), facts["gigabytes"]
                ),
                reports=".".join(map(str, releases.series(version))),
            )
        ]

    def placement(self, inputs: Mapping[str, Any], prefix: str) -> dict[str, Any] | None:
        path = inputs["CANN path"]
        return {
            "inside": "cann_toolkit",
            "path": path,
            "directory": releases.directory(path, inputs["CANN"]),
            "package": prefix,
            "watched": [*WATCHED],
        }

    def shares_builds(self, inputs: Mapping[str, Any]) -> bool:
        # The tests run in the build tree.
        return "graph_autofusion_tests" not in inputs


def _third_party(settings: Settings) -> list[Source]:
    digests, folder = settings["graph_autofusion_third_party_sha256"], settings["graph_autofusion_third_party"]
    if not folder:
        rows = table("graph_autofusion")["third_party"]
        needed = (row for row in rows if settings["graph_autofusion_tests"] or "for_tests" not in row)
        return [Source(row["url"], digests.get(origin.file_name(row["url"]), row.get("sha256"))) for row in needed]
    unpacked = [path.parent for path in Path(folder).glob("makeself*/makeself.sh")][:1]
    files = [path for pattern in ("*.tar.gz", "*/*.tar.gz", "*.patch") for path in sorted(Path(folder).glob(pattern))]
    if not files and not unpacked:
        fix = "Put upstream's third-party archives there, still packed, or an unpacked makeself/ folder."
        raise Refusal(f"graph_autofusion_third_party is {folder}, which holds no archive.", fix)
    archives = [Source(str(path), digests.get(path.name)) for path in files]
    return [*archives, *(Source(str(path), kind="directory") for path in unpacked)]


COMPONENT = GraphAutofusion()
