"""MindSpore."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hostforge.errors import InputError
from hostforge.planner import builds, origin, shared_toolchain, versions
from hostforge.planner.component import Chosen, nearest_row
from hostforge.planner.components import cuda, llvm
from hostforge.planner.inventory import values
from hostforge.planner.mindspore import cuda as mindspore_cuda
from hostforge.planner.mindspore import devices as mindspore_devices
from hostforge.planner.model import Context, Exports, Settings, Wanted
from hostforge.planner.python_component import PythonComponent, site_files
from hostforge.planner.solver import Rule
from hostforge.planner.tables import table
from hostforge.report import Check

BUILD_VARIABLES = ("mindspore_build_type", "mindspore_definitions")
GLOG_VARIABLES = ("v", "logtostderr", "log_dir", "stderrthreshold")


class MindSpore(PythonComponent):
    name = "mindspore"
    title = "MindSpore"
    project = "mindspore"
    after = ("conda", "toolchain", "llvm", "cuda", "tvm", "cann_toolkit", "graph_autofusion")
    probe_variables = ("mindspore_checkout", "mindspore_target", "mindspore_cuda_home")
    build_options = ("build_type", "definitions")

    def source_row(self, version: str) -> Mapping[str, Any]:
        return dict(nearest_row(table("mindspore")["tags"], version))

    def refine(self, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
        if settings["mindspore_glog_logtostderr"] is False and not settings["mindspore_glog_log_dir"]:
            raise InputError(
                "mindspore_glog_logtostderr is false, and MindSpore then fails to import with no log directory.",
                "Set mindspore_glog_log_dir.",
            )
        log_directory = settings["mindspore_glog_log_dir"]
        if log_directory and not re.fullmatch(r"[\w/@.:-]+", log_directory, re.ASCII):
            expected = "a path of ASCII letters, digits and / @ . : _ -, or MindSpore fails to import"
            raise values.invalid("mindspore_glog_log_dir", log_directory, expected)
        if " " in (checkout := settings["mindspore_checkout"] or ""):
            raise values.invalid("mindspore_checkout", checkout, "free of spaces, as its build.sh runs in that place")
        definitions = [_definition(item) for item in settings["mindspore_definitions"]]
        return super().refine(settings, search) | {"mindspore_definitions": definitions}

    def needs(self, context: Context, chosen: Chosen) -> list[str]:
        on_ascend = context.settings["mindspore_target"] == "ascend"
        return [*super().needs(context, chosen), *(["cann_toolkit"] if on_ascend else [])]

    def rules(self, context: Context) -> list[Rule]:
        if context.settings["mindspore_target"] == "gpu":
            # Refuses an unfit host now, before a fix is suggested for something else.
            mindspore_cuda.instance(context, built=False)
        return [*super().rules(context), *mindspore_devices.rules(context)]

    def proof(self, context: Context, inputs: Mapping[str, Any]) -> dict[str, Any]:
        devices = mindspore_devices.device_count(context)
        return {"devices": devices} if devices else {}

    def host_checks(self, context: Context) -> list[Check]:
        before = (
            context.installed["mindspore"].entry["proved_for"].get("devices", 0)
            if "mindspore" in context.installed
            else 0
        )
        target = context.settings["mindspore_target"]
        if target == context.held("mindspore", "mindspore_target") and mindspore_devices.device_count(context) < before:
            message = f"MindSpore was proved with {before} device(s) here, and there are fewer now."
            return [Check("ERROR", message, "Check the driver. If they are gone for good, remove mindspore and apply.")]
        return cuda.COMPONENT.host_checks(context) if target == "gpu" else []

    def instances(self, context: Context, chosen: Chosen) -> list[Wanted]:
        settings, version, facts = context.settings, chosen["mindspore_version"], table("mindspore")
        device = mindspore_devices.device(context, chosen)
        wanted = Wanted(
            name="mindspore",
            version=version,
            method=chosen["mindspore_method"],
            inputs=self.inputs(context, chosen) | {"mindspore_target": settings["mindspore_target"]} | device.inputs,
            request=self.environment(context, chosen, [facts["numpy"], *device.wheels]),
            exports=Exports(variables=_glog(settings), conda_name="mindspore"),
            witnesses=["bin/python", *site_files("mindspore")],
            built_with=device.built_with,
            uses=shared_toolchain.get_uses(chosen),
            checks=self.get_checks(context, chosen, [facts["numpy"]]),
            disk=4e9,
            memory=2e9,
        )
        if wanted.method == "wheel":
            return [*device.instances, wanted]

        requires = [facts["numpy"], *facts["requires"], *device.wheels]
        request = self.environment(context, chosen, requires, ["libstdcxx", "libgcc", "libgomp", "libnuma"])
        toolchain = builds.toolchain(
            min(self.source_row(version)["gcc"], device.newest_gcc),
            [*request.conda, *facts["tools"], *device.tools, *builds.LLVM_LINK_LIBRARIES],
            [*requires, *facts["build_requires"]],
        )
        tree = origin.tree("mindspore", settings, facts["repository"], f"v{version}", facts["submodules"])
        wants_llvm = settings["mindspore_llvm"] and settings["mindspore_target"] != "ascend"
        # An instance of its own, off PATH, so that TVM's choice of LLVM is free.
        own_llvm = [llvm.from_conda(context, "llvm.mindspore", facts["llvm"])] if wants_llvm else []
        built = replace(
            wanted,
            inputs={**wanted.inputs, **{name: settings[name] for name in BUILD_VARIABLES}},
            request=request,
            built_with=[*wanted.built_with, *(instance.name for instance in own_llvm)],
            options={"gitee": settings["mindspore_gitee"]},
            build=self.build(context, tree, toolchain, facts["gigabytes"][settings["mindspore_build_type"]]),
            why_built=self.why_built(context, chosen),
            reports=versions.ANY if origin.is_custom("mindspore", settings) else version,
        )
        return [*device.instances, *(llvm.share_compiler(instance, chosen) for instance in own_llvm), built]


def _definition(item: Any) -> str:
    # build.sh and CMake pass these on unquoted.
    definition = values.text("mindspore_definitions", item).removeprefix("-D")
    if not re.fullmatch(r"[A-Za-z_]\w*(=[\w.+-]*)?", definition, re.ASCII):
        raise values.invalid("An item of mindspore_definitions", item, "NAME or NAME=VALUE, with no spaces or quotes")
    return definition


def _glog(settings: Settings) -> dict[str, str]:
    given = {name: settings[f"mindspore_glog_{name}"] for name in GLOG_VARIABLES}
    return {
        f"GLOG_{name}": str(int(value) if isinstance(value, bool) else value)
        for name, value in given.items()
        if value is not None
    }


COMPONENT = MindSpore()
