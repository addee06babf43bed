"""What the release tables say of a chosen set. It reads the YAML itself, and shares no code with the planner."""

import re

import yaml

from tests.support.controller import REPOSITORY

TABLES = {
    path.stem: yaml.safe_load(path.read_bytes()) for path in (REPOSITORY / "src/hostforge/planner/tables").glob("*.yml")
}
CANN, CUDA, LLVM, MINDSPORE, TVM, WINDOWS = (
    TABLES[name] for name in ("cann_toolkit", "cuda", "llvm", "mindspore", "tvm", "windows")
)


def numbers(version):
    return tuple(map(int, re.match(r"[0-9]+(\.[0-9]+)*", version)[0].split(".")))


def at_least(version, floor):
    return (*numbers(version), 0, 0) >= numbers(floor)


def between(version, lowest, highest="999"):
    return at_least(version, lowest) and numbers(version)[: len(numbers(highest))] <= numbers(highest)


def rows_up_to(rows, version):
    """Of a table whose rows hold from their key on, oldest first."""
    return [rows[first] for first in sorted(rows, key=numbers) if at_least(version, first)]


def check(host, asked, plan):

    inputs = {name: step.receipt["inputs"] for name, step in plan.steps.items()}
    chosen = {key: value for name in inputs if "." not in name for key, value in inputs[name].items()}
    for name, value in asked.items():
        if name.endswith(("_version", "_python", "_method")) and value and name in chosen:
            assert f"{chosen[name]}.".startswith(f"{value}."), name
    for name in inputs.keys() & CHECKS.keys():
        CHECKS[name](host, asked, chosen, plan)
    if host.is_windows:
        check_windows(asked, chosen, inputs)


def check_conda(host, asked, chosen, plan):
    assert chosen["conda_version"] in TABLES["conda"]["releases"]
    assert host.is_windows or at_least(host.glibc, TABLES["conda"]["glibc"])


def check_llvm(host, asked, chosen, plan):
    version, method = chosen["llvm_version"], chosen["llvm_method"]
    if method == "conda":
        assert numbers(version)[0] in [numbers(row)[0] for row in LLVM["conda"]]
    if method == "archive":
        (row,) = (row for row in LLVM["archives"] if (row["version"], row["machine"]) == (version, host.machine))
        assert at_least(host.glibc, row.get("glibc", "0"))
        assert "needs" not in row or row["needs"] in host.sections.get("llvm_archive_libraries", [])
    if method == "source":
        assert compiler(plan, "llvm") in (None, rows_up_to(LLVM["gcc"], version)[-1]["gcc"])
    assert method == "source" or not asked.get("llvm_assertions")


def check_toolkit(host, version, architectures=()):
    for number in [*architectures, *(gpu.architecture for gpu in host.gpus)]:
        row = CUDA["architectures"][number]
        assert between(version, row["first"], row.get("last", "999"))
    major = version.split(".")[0]
    floor = WINDOWS["cuda_drivers"][major] if host.is_windows else CUDA["driver_floors"][major]["driver"]
    assert not host.driver or at_least(host.driver, floor)


def check_cuda(host, asked, chosen, plan):
    version, method = chosen["cuda_version"], chosen["cuda_method"]
    check_toolkit(host, version, asked.get("cuda_architectures", []))
    repository = CUDA["repositories"].get(host.system + host.release.replace(".", ""), {})
    from_nvidia = "cuda" in repository and between(version, *repository["cuda"])
    assert {
        "conda": CUDA["releases"][version]["conda"] and not host.is_windows,
        "archive": at_least(version, CUDA["archives"]["first"]),
        "runfile": host.machine in CUDA["updates"][version]["sha256"] and not host.is_windows,
        "installer": version in WINDOWS["cuda_installers"] and host.is_windows,
        "package": (from_nvidia and (host.machine == "x86_64" or repository.get("sbsa", True)))
        or version == CUDA["distributions"].get(f"{host.system} {host.release}", {}).get("cuda"),
    }[method]
    if method in ("archive", "runfile") and not host.is_windows and not chosen.get("own compiler"):
        assert 0 < host.gcc_major <= CUDA["releases"][version]["gcc"]


def check_tvm(host, asked, chosen, plan):
    version, toolkit = chosen["tvm_version"], chosen["cuda_version"] if asked.get("tvm_cuda") else None
    assert bool(chosen.get("tvm_cuda")) == bool(toolkit)
    if chosen["tvm_method"] == "wheel":
        row = TVM["wheels"][version]
        assert host.is_windows or at_least(host.glibc, row["glibc"])
        assert not toolkit or between(toolkit, row["cuda"], row["cuda"])
        assert not asked.get("tvm_tvmc") and not asked.get("tvm_profiler")
    else:
        row = {name: value for era in rows_up_to(TVM["eras"], version) for name, value in era.items()}
        # A whole version that the tables lack is looked for in git.
        assert version in (*TVM["tags"], asked.get("tvm_version"))
        assert between(chosen["llvm_version"], *row["llvm"])
        assert chosen["llvm_version"].split(".")[0] not in row.get("avoid_llvm", [])
        assert not toolkit or between(toolkit, *row["cuda"])
        assert row["tvmc"] or not asked.get("tvm_tvmc")
        assert "profiler" in row["options"] or not asked.get("tvm_profiler")
        if gcc := compiler(plan, "tvm"):
            assert row["gcc"][0] <= gcc <= row["gcc"][1]
            assert not toolkit or gcc <= CUDA["releases"][toolkit]["gcc"]
    assert between(chosen["tvm_python"], *row["python"])


def check_mindspore(host, asked, chosen, plan):
    version, target = chosen["mindspore_version"], asked.get("mindspore_target", "cpu")
    tag = MINDSPORE["tags"][".".join(version.split(".")[:3])]
    row = MINDSPORE["wheels"][version] if chosen["mindspore_method"] == "wheel" else tag
    assert between(chosen["mindspore_python"], *row["python"])
    assert (compiler(plan, "mindspore") or 0) <= tag["gcc"]
    if target == "ascend":
        assert ".".join(chosen["cann_toolkit_version"].split(".")[:2]) in tag["cann"]
    if target == "gpu":
        assert plan.steps["cuda.mindspore"].version in MINDSPORE["cuda"]
        check_toolkit(host, plan.steps["cuda.mindspore"].version)
    if "llvm.mindspore" in plan.steps:
        assert plan.steps["llvm.mindspore"].version == MINDSPORE["llvm"]


def check_cann(host, asked, chosen, plan):
    version = chosen["cann_toolkit_version"]
    row = CANN["releases"][version]
    assert between(chosen["cann_toolkit_python"], *row["python"])
    for line in host.sections.get("npu_driver", []):
        driver = plan.drivers["cann_toolkit"].version if plan.drivers else line.removeprefix("Version=")
        assert at_least(driver, row.get("driver", "0"))
    socs = {CANN["socs"][device.device] for device in host.pci if device.vendor == 0x19E5}
    for soc in socs or [chosen["cann_toolkit_soc"]]:
        assert at_least(version, CANN["first_release_for"].get(soc, "0"))
        assert chosen["cann_toolkit_soc"] == soc


def check_autofusion(host, asked, chosen, plan):
    cann = chosen["cann_toolkit_version"]
    assert plan.steps["graph_autofusion"].version == cann
    assert f"{cann}.".startswith(f"{asked.get('graph_autofusion_version') or cann}.")
    assert at_least(cann, TABLES["graph_autofusion"]["oldest_cann"])
    assert between(chosen["graph_autofusion_python"], *CANN["releases"][cann]["python"])


def check_windows(asked, chosen, inputs):
    assert not inputs.keys() & {"mindspore", "cann_toolkit", "graph_autofusion"}
    for role in inputs.keys() & WINDOWS["msvc"].keys():
        if chosen[f"{role}_method"] != "wheel":
            row = rows_up_to(WINDOWS["msvc"][role], chosen[f"{role}_version"])[-1]
            assert between(chosen["toolset"], *row["toolsets"]), role
    if "msvc" in inputs and (wanted := asked.get("msvc_version")):
        studio = TABLES["msvc"]["studios"].get(wanted, {"toolsets": [wanted, wanted]})
        assert between(chosen["toolset"], *studio["toolsets"])


def compiler(plan, name):
    """The major of the GCC that a new build is given, if it has one."""
    files = (plan.steps[name].build or {}).get("toolchain_conda", [])
    return next((int(file["filename"][4:]) for file in files if file["filename"].startswith("gcc=")), None)


CHECKS = {
    "conda": check_conda,
    "llvm": check_llvm,
    "cuda": check_cuda,
    "tvm": check_tvm,
    "mindspore": check_mindspore,
    "cann_toolkit": check_cann,
    "graph_autofusion": check_autofusion,
}
