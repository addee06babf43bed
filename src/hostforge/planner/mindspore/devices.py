"""The toolkit that MindSpore's `gpu` and `ascend` targets run on."""

from dataclasses import dataclass, field
from typing import Any

from hostforge.planner import versions
from hostforge.planner.cann import host as cann_host
from hostforge.planner.component import Chosen, nearest_row
from hostforge.planner.components import cann_toolkit, cuda
from hostforge.planner.mindspore import cuda as mindspore_cuda
from hostforge.planner.model import Context, Wanted
from hostforge.planner.solver import Rule
from hostforge.planner.tables import table


@dataclass(frozen=True)
class Device:
    inputs: dict[str, Any] = field(default_factory=dict)
    instances: list[Wanted] = field(default_factory=list)
    built_with: list[str] = field(default_factory=list)
    wheels: list[str] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    newest_gcc: int = 99


def device(context: Context, chosen: Chosen) -> Device:
    target = context.settings["mindspore_target"]
    if target == "gpu":
        own = mindspore_cuda.instance(context, built=chosen["mindspore_method"] == "source")
        return Device({"build.sh -V": own.version}, [own], [own.name], newest_gcc=cuda.newest_gcc(own.version))
    if target == "ascend":
        path = cann_toolkit.path_of(context, chosen)
        # Before 2.7 the build wants the toolkit's folder, and from then on the one above it.
        is_early = versions.key(chosen["mindspore_version"]) < versions.key("2.7")
        inputs = {"CANN": chosen["cann_toolkit_version"], "ASCEND_CUSTOM_PATH": path + "/ascend-toolkit" * is_early}
        return Device(inputs, [], ["cann_toolkit"], table("mindspore")["ascend_requires"], ["git-lfs"])
    return Device()


def rules(context: Context) -> list[Rule]:
    def fits_cann(version: str, cann: str) -> str | None:
        accepted = nearest_row(table("mindspore")["tags"], version)["cann"]
        if any(versions.matches(series, cann) for series in accepted):
            return None
        needs = f"MindSpore {version} (mindspore_version) needs CANN {' or '.join(accepted)}"
        return f"{needs}, not {cann} (cann_toolkit_version)."

    on_ascend = context.settings["mindspore_target"] == "ascend"
    return [Rule(("mindspore_version", "cann_toolkit_version"), fits_cann)] if on_ascend else []


def device_count(context: Context) -> int:
    target, host = context.settings["mindspore_target"], context.host
    return {"gpu": len(host.gpus), "ascend": cann_host.npu_count(host)}.get(target, 0)
