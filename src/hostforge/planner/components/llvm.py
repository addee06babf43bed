"""LLVM, as a library to link against."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hostforge.planner import builds, llvm_packages, origin, shared_toolchain, versions
from hostforge.planner.component import Chosen, Component, compiler_links, compiler_specs, nearest_row
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Exports, Request, Settings, Source, Wanted
from hostforge.planner.solver import Choice, Rule
from hostforge.planner.tables import table
from hostforge.text import without_secrets

WITNESSES = ("bin/*", "compiler/*", "lib/libLLVM*", "include/llvm-c/*.h", "lib/cmake/llvm/LLVMConfig*")
ON_PATH = Exports(path=["bin"], path_last=["compiler"])
DEFAULT_TARGETS = ("AArch64", "NVPTX", "X86")


class Llvm(Component):
    name = "llvm"
    title = "LLVM"
    queued_methods = ("conda",)
    after = ("conda", "toolchain")
    layout_revision = 2
    probe_variables = ("llvm_config", "llvm_checkout")
    build_options = ("build_type", "targets", "projects", "assertions", "cmake_options")

    def releases(self) -> Collection[str]:
        return [*table("llvm")["conda"], *(row["version"] for row in table("llvm")["archives"])]

    def probes_sudo(self, settings: Settings) -> bool:
        return bool(settings["llvm_method"] == "package")

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        if without_secrets(repository := settings["llvm_apt_repository"]) != repository:
            expected = "free of credentials, as every user of the host can read it; put them in /etc/apt/auth.conf.d"
            raise values.invalid("llvm_apt_repository", repository, expected)
        lists = {name: _names(name, settings[name]) for name in ("llvm_targets", "llvm_projects")}
        return origin.refine("llvm", settings, search) | lists

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        """An archive or a build brings the compiler that it is bound to, and a package the distribution's."""
        method = chosen.get("llvm_method")
        is_needed = method == "conda" or (method == "existing" and not context.host.gcc)
        return shared_toolchain.get_needs(context) if is_needed else []

    def choices(self, context: Context) -> list[Choice]:
        implied = "source" if self._source_only(context.settings) else context.settings["llvm_source"] and "archive"
        method = self.method_choice(context, ["conda", "archive", "source"], implied)
        likely, prefix = method.domain[0], context.settings["llvm_version"]
        on_host = {"existing": list(_found(context)), "package": llvm_packages.on_offer(context)}.get(likely, [])
        options = [*on_host, *versions.newest_first(self.releases())]
        if likely == "existing":
            still_there = context.held("llvm", "llvm_version") in on_host
            return [method, self.version_choice(context, "version", options, keep_held=still_there)]
        version = self.source_version_choice(context, options)
        if likely == "package" and prefix:
            version = replace(version, asked=[*version.asked, prefix])
        elif context.settings["llvm_source"] or context.settings["llvm_ref"]:
            # Only what was given knows its version.
            version = replace(version, options=[], asked=[prefix or versions.ANY])
        return [method, version]

    def rules(self, context: Context) -> list[Rule]:
        return [Rule(("llvm_method", "llvm_version"), partial(self._problem, context))]

    def _problem(self, context: Context, method: str, version: str) -> str | None:
        given, source_only = context.settings["llvm_source"], self._source_only(context.settings)
        if method == "source":
            is_exact = version.count(".") == 2 and versions.key(version).major >= 10
            if is_exact or origin.is_custom("llvm", context.settings):
                return None
            return f"A source build (llvm_method) needs a whole version from 10.0.0 on, not {version} (llvm_version)."
        if source_only:
            return f"Only a source build can honour {', '.join(source_only)}, and llvm_method is {method}."
        if given:
            return None if method == "archive" else f"llvm_source is an archive, and llvm_method is {method}."
        problems = {
            "conda": self._conda_problem,
            "archive": _archive_problem,
            "package": llvm_packages.problem,
            "existing": _existing_problem,
        }
        return problems[method](context, version)

    def _source_only(self, settings: Settings) -> list[str]:
        given = settings["llvm_source"]
        is_source_code = given and (not origin.is_file(given) or re.search(r"\.(src|orig)\.", origin.file_name(given)))
        return [*self.source_only_settings(settings), *(["llvm_source"] if is_source_code else [])]

    def _conda_problem(self, context: Context, version: str) -> str | None:
        known = table("llvm")["conda"]
        other_patch = version not in self.releases() and any(
            versions.matches(versions.series(version, 1), row) for row in known
        )
        if version in known or other_patch or self.is_newer_than_tables(version):
            return None
        return f"conda-forge (llvm_method) has no LLVM {version} (llvm_version)."

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        version, method = chosen["llvm_version"], chosen["llvm_method"]
        # Every method starts from this one's shape: a prefix with llvm-config, and a compiler to link with.
        wanted = replace(
            from_conda(context, "llvm", version),
            method=method,
            inputs={"llvm_version": version, "llvm_method": method},
            exports=ON_PATH,
            checks=self.warn_if_newer(version),
        )
        variants = {"archive": _from_archive, "package": _from_packages, "existing": _adopted, "source": self._built}
        wanted = variants[method](context, wanted) if method in variants else wanted
        return [share_compiler(wanted, chosen) if method in ("conda", "existing") else wanted]

    def _built(self, context: Context, wanted: Wanted) -> Wanted:
        settings, version, facts = context.settings, wanted.version, table("llvm")
        gcc = nearest_row(facts["gcc"], "99" if version == versions.ANY else version)["gcc"]
        upstream = facts["repository"] if settings["llvm_ref"] else facts["source_url"].format(version=version)
        options = {f"llvm_{name}": settings[f"llvm_{name}"] for name in self.build_options}
        options["llvm_targets"] = options["llvm_targets"] or list(DEFAULT_TARGETS)
        source_only = self._source_only(settings)
        why = f"No package can honour {', '.join(source_only)}" if source_only else f"No package of {version} fits"
        return replace(
            wanted,
            inputs={**wanted.inputs, **options},
            request=Request(conda=compiler_specs(context, gcc)),
            build=self.build(
                context,
                origin.tree("llvm", settings, upstream, "HEAD" if version == versions.ANY else f"llvmorg-{version}"),
                builds.toolchain(gcc, ["python=3.11"]),
                facts["gigabytes"][settings["llvm_build_type"]],
            ),
            why_built=why if settings["llvm_method"] == "auto" else "",
            reports=versions.ANY if origin.is_custom("llvm", settings) else version,
            disk=facts["gigabytes"][settings["llvm_build_type"]]["disk"] * 0.4e9,
        )


def from_conda(context: Context, name: str, version: str) -> Wanted:
    # Older builds link a libxml2 from before its -devel package was split off.
    is_recent = versions.key(version).major >= 18
    libraries = [spec if is_recent else spec.removesuffix("-devel") for spec in builds.LLVM_LINK_LIBRARIES]
    return Wanted(
        name=name,
        version=version,
        method="conda",
        inputs={"llvm_version": version, "llvm_method": "conda"},
        request=Request(conda=[f"llvmdev={version}", *compiler_specs(context), *libraries]),
        witnesses=WITNESSES,
        options={"compiler": compiler_links(context, ".")},
        disk=3e9,
    )


def share_compiler(wanted: Wanted, chosen: Chosen) -> Wanted:
    """`wanted` without the compiler that it brings, if the toolchain is part of the plan."""
    specs = [spec for spec in wanted.request.conda if not spec.startswith("gxx_impl_")]
    if not (uses := shared_toolchain.get_uses(chosen)) or specs == list(wanted.request.conda):
        return wanted
    request = replace(wanted.request, conda=specs)
    return replace(wanted, request=request, options={"compiler": {}}, uses=uses, alternative=wanted)


def _with_toolchain(context: Context, wanted: Wanted, files: Sequence[Source] = ()) -> Wanted:
    request = Request(conda=[*compiler_specs(context), *builds.LLVM_LINK_LIBRARIES], files=files)
    return replace(wanted, request=request, options={"compiler": compiler_links(context, "toolchain")})


def _from_archive(context: Context, wanted: Wanted) -> Wanted:
    given = context.settings["llvm_source"]
    archive = Source(given, context.settings["llvm_sha256"]) if given else _archive(context, wanted.version)
    return replace(_with_toolchain(context, wanted, [archive]), disk=14e9)


def _from_packages(context: Context, wanted: Wanted) -> Wanted:
    options = llvm_packages.options(context, wanted.version)
    keys = [Source(context.settings["llvm_apt_key"])] if "repository" in options else []
    return replace(wanted, request=Request(files=keys), options=options, disk=1.5e9)


def _adopted(context: Context, wanted: Wanted) -> Wanted:
    supplied = context.held("llvm", "own compiler") or not context.host.gcc
    inputs = {**wanted.inputs, "llvm-config": _found(context)[wanted.version], "own compiler": supplied}
    if supplied:
        return replace(_with_toolchain(context, wanted), inputs=inputs, disk=1.5e9)
    return replace(
        wanted, inputs=inputs, request=Request(), options={"compiler": compiler_links(context, None)}, disk=0
    )


def _names(variable: str, items: Sequence[Any]) -> list[str]:
    names = {name for item in items for name in values.text(variable, item).split(";")}
    if not all(re.fullmatch(r"[\w-]+", name, re.ASCII) for name in names):
        raise values.invalid(variable, items, "a list of names as LLVM's CMake spells them")
    return sorted(names)


def _found(context: Context) -> dict[str, str]:
    """The llvm-config of each version that the probe found, newest first."""
    rows = (re.fullmatch(r"([0-9.]+)\S* (/.+)", line) for line in context.host.sections.get("llvm_config", []))
    paths = {row[1]: row[2] for row in reversed(list(rows)) if row}
    return {version: paths[version] for version in versions.newest_first(paths)}


def _existing_problem(context: Context, version: str) -> str | None:
    if version in (found := _found(context)):
        return None
    there = f"has only LLVM {', '.join(found)}" if found else "has no llvm-config"
    where = f" at llvm_config, {path}" if (path := context.settings["llvm_config"]) else ""
    return f"llvm_method is existing, but this host {there}{where}."


def _archive_row(context: Context, version: str) -> Mapping[str, Any] | None:
    rows = table("llvm")["archives"]
    return next((r for r in rows if (r["version"], r["machine"]) == (version, context.host.machine)), None)


def _archive(context: Context, version: str) -> Source:
    row = _archive_row(context, version)
    assert row is not None
    return Source(table("llvm")["archive_url"].format(**row), row["sha256"])


def _archive_problem(context: Context, version: str) -> str | None:
    host = context.host
    if (row := _archive_row(context, version)) is None:
        return f"The tables have no official archive (llvm_method) of LLVM {version} for {host.machine}."
    if versions.key(host.glibc) < versions.key(row.get("glibc", "0")):
        return f"The LLVM {version} archive needs glibc {row['glibc']}, and this host has {host.glibc}."
    if "needs" in row and row["needs"] not in host.sections.get("llvm_archive_libraries", []):
        return f"The LLVM {version} archive needs {row['needs']}, which this host lacks."
    return None


COMPONENT = Llvm()
