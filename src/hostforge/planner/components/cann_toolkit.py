"""Huawei's CANN toolkit and its operator package."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from hostforge.errors import InputError, Refusal
from hostforge.planner import versions
from hostforge.planner.cann import driver, preflight, releases
from hostforge.planner.cann import host as cann_host
from hostforge.planner.component import Chosen, Component, compiler_links, compiler_specs
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Driver, Exports, Request, Settings, Wanted
from hostforge.planner.requirements import merge_requirements
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.report import Check

PYTHONS = ("3.11", "3.10", "3.12", "3.13", "3.9")
# In the toolkit's own directory. graph-autofusion replaces none of these.
WATCHED = ("*-linux/*_install.info", "*-linux/lib64/libascendcl.so", "*/version.info", "cann_uninstall.sh")
NEWER_DRIVER = "A newer NPU driver solves it: set cann_toolkit_driver: true and cann_toolkit_driver_version."
CONSENT = "cann_toolkit_change_adopted: true lets hostforge replace it, with no way back."


class CannToolkit(Component):
    name = "cann_toolkit"
    title = "CANN"
    after = ("conda",)
    probe_variables = ("cann_toolkit_install_path", "cann_toolkit_accept_eula", "cann_toolkit_driver")

    def releases(self) -> Collection[str]:
        return list(table("cann_toolkit")["releases"])

    def read_version(self, variable: str, value: Any) -> str:
        read = super().read_version if variable.endswith("_python") else releases.read_version
        return read(variable, value)

    def probes_sudo(self, settings: Settings) -> bool:
        return bool(settings["cann_toolkit_driver"])

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        readers: dict[str, Any] = {
            "soc": lambda name, value: releases.read_soc(value),
            "install_path": values.host_path,
        }
        readers |= dict.fromkeys(["ops_source", "driver_source"], partial(values.location, search=search))
        readers |= dict.fromkeys(["ops_sha256", "driver_sha256"], values.sha256)
        readers["driver_version"] = releases.read_version
        names = {f"cann_toolkit_{kind}": read for kind, read in readers.items()}
        refined = {name: settings[name] and read(name, settings[name]) for name, read in names.items()}
        for stem in ("cann_toolkit", "cann_toolkit_driver"):
            merged = {**settings, **refined}
            refined[f"{stem}_version"] = _version_of(stem, merged[f"{stem}_source"], merged[f"{stem}_version"])
        asks_driver = refined["cann_toolkit_driver_version"] or refined["cann_toolkit_driver_source"]
        if asks_driver and not settings["cann_toolkit_driver"]:
            raise InputError(
                "A driver version or source is set, but no driver is asked for.", "Set cann_toolkit_driver: true."
            )
        return refined

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        return ["conda"]

    def choices(self, context: Context) -> list[Choice]:
        found = [toolkit.version for toolkit in cann_host.toolkits(context.host)]
        method = self.method_choice(context, ["existing", "runfile"])
        is_there = context.held(self.name, "cann_toolkit_version") in found
        version = self.version_choice(
            context, "version", [*found, *self.releases()], method.held != "existing" or is_there
        )
        if (source := context.settings["cann_toolkit_source"]) and not Path(source).is_dir():
            version = replace(version, options=[])
        return [version, method, self.version_choice(context, "python", PYTHONS)]

    def rules(self, context: Context) -> list[Rule]:
        def fits_python(version: str, python: str) -> str | None:
            if versions.within(python, *(span := releases.row(version)["python"])):
                return None
            return f"CANN {version} runs on Python {' to '.join(span)}, not on {python} (cann_toolkit_python)."

        def fits_driver(version: str) -> str | None:
            floor, present = releases.row(version).get("driver", "0"), driver.version(context)
            if not present or releases.series(present) >= releases.series(floor):
                return None
            return (
                f"CANN {version} (cann_toolkit_version) needs NPU driver {floor} or newer, and this host has {present}."
            )

        def fits_soc(version: str) -> str | None:
            first = table("cann_toolkit")["first_release_for"].get(soc := cann_host.soc(context), "0")
            too_old = releases.series(version) < releases.series(first)
            return f"The {soc} needs CANN {first} or later, not {version} (cann_toolkit_version)." if too_old else None

        is_foreign = any(cann_host.is_foreign(context, toolkit) for toolkit in cann_host.toolkits(context.host))
        return [
            Rule(("cann_toolkit_method", "cann_toolkit_version"), partial(_obstacle, context), CONSENT * is_foreign),
            Rule(("cann_toolkit_version", "cann_toolkit_python"), fits_python),
            Rule(("cann_toolkit_version",), fits_driver, NEWER_DRIVER),
            Rule(("cann_toolkit_version",), fits_soc),
        ]

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        settings, facts = context.settings, table("cann_toolkit")
        version, method, python = (chosen[f"cann_toolkit_{kind}"] for kind in ("version", "method", "python"))
        numpy, adopts = "numpy" + releases.row(version).get("numpy", ""), method == "existing"
        soc = None if adopts else cann_host.soc(context)
        if not adopts and soc is None:
            fix = "Set cann_toolkit_soc to 310p, 910, 910b, A3 or 950, or to none for the toolkit alone."
            raise Refusal("This host has no NPU, so nothing says which operators CANN should have.", fix)
        inputs = {name: chosen[name] for name in chosen if name.startswith("cann_toolkit_")} | {
            "cann_toolkit_install_path": path_of(context, chosen),
            "cann_toolkit_soc": soc,
            "cann_toolkit_packages": settings["cann_toolkit_packages"],
        }
        listed = settings["cann_toolkit_packages"]
        wheels, overrides = merge_requirements(
            [numpy, *facts["requires"]], listed, "cann_toolkit_packages", context.host, python
        )
        return [
            Wanted(
                name=self.name,
                version=version,
                method=method,
                inputs=inputs,
                request=Request(
                    conda=[f"python={python}", "pip", "uv", *compiler_specs(context, facts["gcc"])],
                    wheels=wheels,
                    user_wheels=listed,
                    files=releases.packages(settings, version, soc, context.host.machine) if soc else [],
                ),
                exports=Exports(path_last=["compiler"], scripts=["activate.sh"], conda_name="cann"),
                witnesses=["bin/python", "*.sh", "installers/*", *(f"toolkit/{path}" for path in WATCHED if adopts)],
                options={"compiler": compiler_links(context, "."), **_layout(inputs)},
                checks=[
                    _python_check(settings, version, python, numpy),
                    *overrides,
                    *([] if adopts else [*preflight.install_checks(context), *self._warn_if_unknown(version)]),
                ],
                disk=1.5e9 if adopts else 8e9,
            )
        ]

    def placement(self, inputs: Mapping[str, Any], prefix: str) -> dict[str, Any] | None:
        if inputs["cann_toolkit_method"] == "existing":
            return None
        return _layout(inputs) | {"soc": inputs["cann_toolkit_soc"], "source": inputs["source"], "watched": [*WATCHED]}

    def foreign(self, context: Context, inputs: Mapping[str, Any]) -> list[dict[str, Any]]:
        return [
            _layout({"cann_toolkit_install_path": toolkit.path, "cann_toolkit_version": toolkit.version})
            for toolkit in cann_host.toolkits(context.host)
            if toolkit.path == inputs.get("cann_toolkit_install_path") and cann_host.is_foreign(context, toolkit)
        ]

    def driver(self, context: Context) -> Driver | None:
        return driver.change(context)

    def proof(self, context: Context, inputs: Mapping[str, Any]) -> dict[str, Any]:
        return {"npus": cann_host.npu_count(context.host)}

    def host_checks(self, context: Context) -> list[Check]:
        host, installed = context.host, context.installed.get(self.name)
        count, on_bus = cann_host.npu_count(host), cann_host.npus_on_bus(host)
        before = installed.entry["proved_for"].get("npus", 0) if installed and installed.proof else 0
        if count < before and not context.settings["cann_toolkit_npus_removed"]:
            fix = (
                "Check the driver and the cards. If they are gone for good, apply with cann_toolkit_npus_removed=true."
            )
            return [Check("ERROR", f"CANN was proved with {before} NPU(s) here, and /dev now has {count}.", fix)]
        if count:
            return [Check("PASS", f"{count} NPU(s): {', '.join(set(on_bus)) or 'kind unknown'}")]
        # A container sees the machine's PCI bus even when it was given no NPU.
        if on_bus and not host.in_container:
            fix = "Repair the NPU driver, or set cann_toolkit_driver: true to have it installed."
            return [Check("ERROR", f"{len(on_bus)} NPU(s) are on the PCI bus, but /dev has none.", fix)]
        return [Check("PASS", "No NPU: CANN is proved on the CPU only")]

    def _warn_if_unknown(self, version: str) -> list[Check]:
        if version in self.releases():
            return []
        message = f"CANN {version} is not in the tables, so it is planned like its neighbours."
        return [Check("WARNING", message, "The proof decides. Alphas and betas need cann_toolkit_source.")]


def path_of(context: Context, chosen: Chosen) -> str:
    if chosen["cann_toolkit_method"] == "existing":
        return next(t.path for t in cann_host.toolkits(context.host) if t.version == chosen["cann_toolkit_version"])
    return cann_host.install_path(context.host)


def _layout(inputs: Mapping[str, Any]) -> dict[str, Any]:
    path, version = inputs["cann_toolkit_install_path"], inputs["cann_toolkit_version"]
    directory, is_new = releases.directory(path, version), releases.series(version) >= (8, 5)
    script = f"{directory}/set_env.sh" if is_new else f"{path}/ascend-toolkit/set_env.sh"
    return {"path": path, "version": version, "directory": directory, "set_env": script, "has_ops_record": is_new}


def _version_of(stem: str, source: str | None, asked: str | None) -> str | None:
    named = releases.version_in_name(source) if source else None
    if named and asked and not versions.matches(asked, named):
        raise InputError(f"{stem}_source is {named}, and {stem}_version is {asked}.", "Unset the version.")
    if source and not (named or asked or Path(source).is_dir()):
        raise InputError(f"The name of {stem}_source does not show its version.", f"Set {stem}_version.")
    return named or asked


def _obstacle(context: Context, method: str, version: str) -> str | None:
    found, path = cann_host.toolkits(context.host), cann_host.install_path(context.host)
    foreign = [toolkit for toolkit in found if cann_host.is_foreign(context, toolkit)]
    if method == "runfile":
        in_the_way = next((toolkit for toolkit in foreign if toolkit.path == path), None)
        if in_the_way and not context.settings["cann_toolkit_change_adopted"]:
            lacking = f" with no {cann_host.soc(context)} operators" * (in_the_way.version == version)
            return f"{path} holds CANN {in_the_way.version}{lacking}, which hostforge did not install."
        return None if version.count(".") >= 2 else f"The tables have no CANN {version} (cann_toolkit_version)."
    adoptable = found if context.settings["cann_toolkit_method"] == "existing" else foreign
    if (toolkit := next((toolkit for toolkit in adoptable if toolkit.version == version), None)) is None:
        there = f"has CANN {' and '.join(each.version for each in found)}" if found else "has no CANN to adopt"
        return f"This host {there}" + f", not {version} (cann_toolkit_version)." * bool(found) + "." * (not found)
    if (soc := cann_host.soc(context)) not in (None, "none") and toolkit.soc not in (soc, ""):
        return f"The CANN in {toolkit.path} has no {soc} operators."
    return None


def _python_check(settings: Settings, version: str, python: str, numpy: str) -> Check:
    asked = [r for r in map(Requirement, settings["cann_toolkit_packages"]) if r.name.lower() == "numpy"]
    ones = [f"1.{minor}.{patch}" for minor in range(19, 27) for patch in range(7)]
    if numpy != "numpy" and not all(any(requirement.specifier.filter(ones)) for requirement in asked):
        return Check("ERROR", f"CANN {version} needs {numpy}, not {asked[0]}.", "Drop it from cann_toolkit_packages.")
    return Check("PASS", f"CANN gets a Python {python} of its own, with {numpy}")


COMPONENT = CannToolkit()
