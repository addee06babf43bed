"""What the planner chooses, and what it refuses."""

from dataclasses import replace

import pytest

from hostforge.planner.tables import table
from tests.support.planning import DEBIAN, plan, said, versions, with_gpu

ARM = replace(DEBIAN, machine="aarch64")
CUDA = {"hostforge_components": ["cuda"]}
LLVM = {"hostforge_components": ["llvm"]}


def test_defaults_are_the_newest_in_the_tables():
    assert versions(plan()) == {"conda": "26.7.3", "toolchain": "14", "llvm": "22.1.2", "tvm": "0.27.0.post1"}


def test_a_prefix_takes_the_newest_match():
    chosen = versions(plan(llvm_version="18", tvm_version="0.25"))
    assert (chosen["llvm"], chosen["tvm"]) == ("18.1.8", "0.25.0.post1")


@pytest.mark.parametrize(("tvm", "ffi"), [("0.25", "0.1.12"), ("0.26", "0.1.14.post1"), ("0.27", "0.1.14.post1")])
def test_a_wheel_gets_its_own_ffi(tvm, ffi):
    assert f"apache-tvm-ffi=={ffi}" in plan(tvm_version=tvm).steps["tvm"].receipt["requested"]["wheels"]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (with_gpu("GTX 1080", 61, "580.95.05"), "12.9"),
        (with_gpu("A100", 80, "550.54.15"), "12.9"),
        (with_gpu("H100", 90, "595.45.04"), "13.2"),
    ],
)
def test_cuda_follows_the_gpu_and_the_driver(host, expected):
    assert versions(plan(host, **CUDA)) == {"toolchain": "14", "cuda": expected}


@pytest.mark.parametrize(
    ("host", "variables", "sides", "nearest"),
    [
        (with_gpu("GTX 1080", 61, "580.95"), {"cuda_version": "13"}, ["GTX 1080", "13.2"], 'cuda_version: "12.9"'),
        (with_gpu("A100", 80, "535.1"), {"cuda_version": "13.0"}, ["580", "535.1"], 'cuda_version: "12.9"'),
        (DEBIAN, {"cuda_version": "11.8", "cuda_method": "conda"}, ["conda-forge", "11.8"], 'cuda_version: "12.1"'),
        (DEBIAN, {"tvm_version": "0.13", "llvm_version": "18"}, ["0.13.0", "18.1.8"], 'llvm_version: "15.0.7"'),
        (DEBIAN, {"mindspore_version": "2.10", "mindspore_python": "3.9"}, ["2.10.0", "3.9"], 'python: "3.10"'),
        (
            DEBIAN,
            {"tvm_method": "wheel", "tvm_cuda": True, "cuda_version": "12.9"},
            ["CUDA 13", "12.9"],
            'cuda_version: "13.0"',
        ),
        (DEBIAN, {"tvm_version": "0.27", "tvm_relay_debug": True}, ["0.27", "tvm_relay_debug"], '"0.19.0"'),
        (DEBIAN, {"tvm_version": "0.20", "tvm_tvmc": True}, ["0.20.0", "tvm_tvmc"], 'tvm_version: "0.19.0"'),
        (ARM, {"llvm_method": "archive", "llvm_version": "13"}, ["aarch64", "13.0.1"], "llvm_version"),
    ],
)
def test_a_clash_names_both_sides_and_the_nearest_set(host, variables, sides, nearest):
    refused = plan(host, hostforge_components=["llvm", "cuda", "tvm", "mindspore"], **variables)
    assert refused.steps == {}
    assert all(text in said(refused, "ERROR") for text in [*sides, nearest]), refused.checks


@pytest.mark.parametrize(("variable", "version"), [("tvm", "0.31.0"), ("llvm", "25"), ("cuda", "14.0")])
def test_a_version_newer_than_the_tables_is_a_warning(variable, version):
    done = plan(hostforge_components=[variable], **{f"{variable}_version": version})
    assert versions(done)[variable] == version
    assert "newer than the tables" in said(done, "WARNING")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"disk_free": 10**9}, "Disk"),
        ({"memory": 5 * 10**8}, "Memory"),
        ({"glibc": "2.12"}, "glibc 2.12"),
        ({"glibc": ""}, "no glibc"),
        ({"machine": "riscv64"}, "riscv64"),
        ({"root_problems": ("unwritable /opt",)}, "cannot write to /opt"),
        ({"root_problems": ("noexec /opt",)}, "noexec"),
        ({"root_problems": ("foreign /opt/hostforge/env.sh",)}, "did not make it"),
        ({"root": "/home/a b/.hostforge"}, "spaces"),
    ],
)
def test_preflight_refuses(changes, expected):
    assert expected in said(plan(replace(DEBIAN, **changes)), "ERROR")


def test_a_gpu_with_no_driver_is_not_passed_over():
    assert "driver" in said(plan(replace(DEBIAN, pci=with_gpu("", 90, "").pci), **CUDA), "ERROR")
    assert "No GPU" in said(plan(replace(DEBIAN, pci=with_gpu("", 90, "").pci, in_container=True), **CUDA), "PASS")


def test_a_gpu_is_always_in_the_proof():
    done = plan(with_gpu("H100", 90, "595.45.04"), cuda_architectures=[80], **CUDA)
    assert done.steps["cuda"].entry["proved_for"] == {"architectures": [80], "gpus": 1, "gpu_architectures": [90]}


def test_packages_need_root():
    host = replace(DEBIAN, user="me", is_root=False, can_become_root=False)
    assert "needs root" in said(plan(host, llvm_method="package", **LLVM), "ERROR")


def test_apt_llvm_org_is_used_only_for_a_major_that_the_distribution_lacks():
    def options(version):
        return plan(llvm_method="package", llvm_version=version, **LLVM).steps["llvm"].options

    assert "repository" not in options("16")
    assert options("18")["repository"]["suite"] == "llvm-toolchain-bookworm-18"


def test_the_redhat_family_uses_dnf():
    host = replace(ARM, system="openeuler", release="24.03", family="RedHat")
    options = plan(host, llvm_method="package", llvm_version="17", **LLVM).steps["llvm"].options
    assert (options["manager"], options["packages"][0]) == ("dnf", "llvm-devel-17*")


def test_an_archive_that_needs_a_missing_library_is_refused():
    assert "libtinfo.so.5" in said(plan(llvm_method="archive", llvm_version="18", **LLVM), "ERROR")


@pytest.mark.parametrize(
    ("variables", "version", "why"),
    [
        ({"tvm_version": "0.13"}, "0.13.0", "has no wheel"),
        ({"tvm_build_type": "debug"}, "0.27.0", "tvm_build_type"),
        ({"tvm_tvmc": True}, "0.19.0", "has no wheel"),
        ({"tvm_cuda": True, "cuda_architectures": [61]}, "0.27.0", "CUDA 13 runtime"),
        ({"tvm_version": "main"}, "0.28.dev0", "tvm_ref"),
    ],
)
def test_auto_builds_when_no_wheel_will_do_and_says_why(variables, version, why):
    step = plan(**variables).steps["tvm"]
    assert (step.action, step.version) == ("build", version)
    assert why in step.reason


def test_mindspores_toolchain_does_not_bind_tvms():
    done = plan(hostforge_components=["tvm", "mindspore"], tvm_method="source", mindspore_method="source")
    assert (versions(done)["llvm"], versions(done)["llvm.mindspore"]) == ("22.1.2", "12.0.1")
    assert "gcc=11" in done.steps["mindspore"].receipt["requested"]["toolchain_conda"]
    assert "gcc=13" in done.steps["tvm"].receipt["requested"]["toolchain_conda"]
    assert done.steps["llvm.mindspore"].entry["exports"] == {}


def test_mindspores_cuda_does_not_bind_tvms():
    host = replace(DEBIAN, sections={"mindspore_nvcc": ["11.6 /usr/local/cuda-11.6/bin/nvcc"]})
    variables = {"hostforge_components": ["tvm", "mindspore"], "tvm_cuda": True, "mindspore_target": "gpu"}
    done = plan(host, cuda_architectures=[120], **variables)
    assert (versions(done)["cuda"], versions(done)["cuda.mindspore"]) == ("13.2", "11.6")
    assert done.steps["cuda.mindspore"].entry["proved_for"]["architectures"] == [75]


def test_a_first_mindspore_build_needs_over_50_gb():
    host = replace(DEBIAN, disk_free=50 * 10**9)
    assert "Disk" in said(plan(host, hostforge_components=["mindspore"], mindspore_method="source"), "ERROR")


@pytest.mark.parametrize(
    ("name", "section"),
    [
        ("conda", "releases"),
        *(("cuda", section) for section in ("releases", "driver_floors", "architectures", "updates")),
        *(("cuda", section) for section in ("repositories", "distributions", "generations")),
        *(("llvm", section) for section in ("conda", "archives", "distributions", "gcc")),
        *(("tvm", section) for section in ("wheels", "eras")),
        *(("mindspore", section) for section in ("wheels", "tags")),
    ],
)
def test_every_row_names_its_source(name, section):
    rows = table(name)[section]
    assert all(row["source"] for row in (rows.values() if isinstance(rows, dict) else rows))
