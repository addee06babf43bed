"""Planning for Windows hosts, and the way in, with no Wine."""

import base64
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.hostforge.stack.plugins.module_utils import windows_environment
from ansible_collections.hostforge.stack.plugins.plugin_utils import windows
from hostforge.errors import InputError, SupplyError
from hostforge.planner.inventory import values
from hostforge.probe import Gpu
from hostforge.supply import probes
from tests.support.controller import REPOSITORY
from tests.support.planning import DEBIAN, actions, after, plan, said, versions

BARE = probes.of_platform("win-64")


def with_msvc(*toolsets, host=BARE):
    lines = [f"{toolset}.30133 C:/Program Files/Microsoft Visual Studio/{toolset}" for toolset in toolsets]
    return replace(host, sections={**host.sections, "msvc": lines})


@pytest.mark.parametrize("role", ["cann_toolkit", "graph_autofusion", "mindspore"])
def test_a_linux_role_is_refused_in_one_line(role):
    (error,) = (check for check in plan(BARE, hostforge_components=["tvm", role]).checks if check.level == "ERROR")
    assert error.message == f"{role} is for Linux hosts only."


@pytest.mark.parametrize(
    ("host", "variables", "words"),
    [
        (DEBIAN, {"hostforge_components": ["msvc"]}, "msvc is for Windows hosts only"),
        (DEBIAN, {"hostforge_components": ["cuda"], "cuda_method": "installer"}, "is for Windows hosts"),
        (replace(DEBIAN, root="C:/hostforge"), {}, "cannot be the root"),
        (replace(BARE, root="/opt/hostforge"), {}, "cannot be the root"),
        (replace(BARE, root="C:/" + "x" * 30), {}, "at most 32 characters"),
        (replace(BARE, release="9600"), {}, "Windows 10 1607"),
        (replace(BARE, machine="ARM64"), {}, "on x64"),
        (BARE, {}, "set msvc_accept_eula: true"),
        (replace(BARE, is_root=False), {"msvc_accept_eula": True}, "is no administrator"),
        (BARE, {"msvc_version": "2015"}, "Set it to 2022, 2019, 2017"),
        (BARE, {"llvm_method": "package"}, "use conda or source"),
        (BARE, {"tvm_build_type": "Debug"}, "Use RelWithDebInfo"),
        (BARE, {"tvm_cuda": True, "cuda_driver": True}, "cuda_driver is for Linux hosts"),
        (with_msvc("14.16"), {"hostforge_components": ["cuda"], "cuda_version": "10.1"}, "cuda_accept_eula"),
        (with_msvc("14.16"), {"tvm_version": "0.13"}, "not 14.16 of Visual Studio 2017"),
        (BARE, {"conda_environments": [{"name": "a", "packages": ["b"], "variables": {"C": "1\n2"}}]}, "line break"),
    ],
)
def test_refusals(host, variables, words):
    assert words in said(plan(host, **variables), "ERROR")


def test_the_real_toolset_decides_what_cuda_takes():
    wanted = {"hostforge_components": ["cuda"], "cuda_version": "12.1"}
    assert versions(plan(with_msvc("14.39"), **wanted))["msvc"] == "14.39"
    assert versions(plan(with_msvc("14.44", "14.29"), **wanted))["msvc"] == "14.29"
    assert "takes MSVC 14.10 to 14.39, not 14.40" in said(plan(with_msvc("14.40"), **wanted), "ERROR")
    beside = plan(with_msvc("14.40"), msvc_accept_eula=True, **wanted).steps["msvc"]
    assert (beside.version, beside.receipt["method"]) == ("14.29", "installer")


def test_an_open_cuda_follows_the_compiler_and_the_driver():
    assert versions(plan(with_msvc("14.16"), hostforge_components=["cuda"]))["cuda"] == "12.9"
    # Enough for CUDA 12 on Linux, but not on Windows.
    host = replace(with_msvc("14.29"), driver="526.98", gpus=(Gpu("RTX 3090", 86),))
    assert versions(plan(host, hostforge_components=["cuda"]))["cuda"] == "11.8"


def test_the_installer_is_not_run_over_a_toolkit_that_is_there():
    host, wanted = with_msvc("14.16"), {"hostforge_components": ["cuda"], "cuda_version": "10.1"}
    assert "nvcc_10.1" in plan(host, cuda_accept_eula=True, **wanted).steps["cuda"].options["subpackages"]
    nvcc = ["10.1 C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v10.1/bin/nvcc.exe"]
    done = plan(replace(host, sections={**host.sections, "nvcc": nvcc}), **wanted)
    assert not done.refused and done.steps["cuda"].options["subpackages"] == []


def test_the_build_tools_are_installed_once_and_an_update_is_followed():
    installed = after(plan(BARE, msvc_accept_eula=True))
    assert set(actions(plan(with_msvc("14.44"), installed, msvc_accept_eula=True)).values()) == {"keep"}
    updated = actions(plan(with_msvc("14.45"), installed))
    assert updated == {"msvc": "install", "conda": "keep", "llvm": "install", "tvm": "keep"}


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("conda", {"msvc": "14.44", "llvm": "15.0.7", "cuda": "12.9", "tvm": "0.13.0"}),
        ("llvm", {"msvc": "14.16", "llvm": "9.0.0", "cuda": "10.1", "tvm": "0.7.0"}),
    ],
)
def test_the_tutorials_are_planned(example, expected):
    variables = yaml.safe_load((REPOSITORY / f"inventory/examples/tvm-windows-{example}.yml").read_text())["all"][
        "vars"
    ]
    done = plan(BARE, **variables | {"msvc_accept_eula": True, "cuda_accept_eula": True})
    assert expected.items() <= versions(done).items()
    asked = [spec for step in done.steps.values() for specs in step.receipt["requested"].values() for spec in specs]
    assert not [spec for spec in asked if spec.startswith(("gcc", "gxx", "libgcc", "ncurses", "uv"))]


def test_a_linux_plan_imports_nothing_of_windows():
    program = (
        "import sys; from tests.support.planning import plan; plan(); print([m for m in sys.modules if 'windows' in m])"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=REPOSITORY, capture_output=True, text=True)
    assert done.stdout == "[]\n"


@given(st.text(r"aB./\ %&'中-", max_size=12))
def test_a_path_is_clean_or_refused(rest):
    try:
        clean = values.host_path("hostforge_root", "d:\\" + rest)
    except InputError:
        return
    assert clean.startswith("D:/") and set(clean[3:]) <= set("aB./-") and "./" not in clean + "/"


@given(st.text(), st.text("ab \r\n"))
def test_a_reply_arrives_whole_or_fails(text, noise):
    line = f"@@hostforge powershell 0 {base64.b64encode(text.encode()).decode()}\r\n"
    assert windows.read_reply({"rc": 0, "stdout": f"{noise}\n{line}", "stderr": noise})["stdout"] == text
    assert windows.read_reply({"rc": 0, "stdout": noise, "stderr": ""})["rc"] == 1


def test_a_missing_winrm_library_is_named_with_its_command(monkeypatch):
    monkeypatch.setattr(windows, "find_spec", lambda name: None)
    with pytest.raises(SupplyError) as raised:
        windows.PowerShell(SimpleNamespace(_connection=SimpleNamespace(transport="winrm")))
    assert raised.value.fix.endswith("-m pip install pywinrm")


def test_scripts_name_their_encoding_only_for_text_that_needs_it():
    plain, chinese = (windows_environment.scripts("env", {"A": text}) for text in ("a", "中"))
    assert plain == {"env.bat": "@set A=a\n", "env.ps1": "${env:A} = 'a'\n"}
    assert "chcp 65001" in chinese["env.bat"] and chinese["env.ps1"].startswith("\ufeff")
