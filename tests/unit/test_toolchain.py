"""One toolchain for the host: who shares it, and whose tools come first."""

from dataclasses import replace

import pytest

from tests.support.planning import DEBIAN, actions, after, plan, said

EVERYTHING = {"hostforge_components": ["conda", "llvm", "cuda", "tvm", "mindspore"], "tvm_cuda": True}


def with_tools(gcc=0, cmake="", **facts):
    sections = {"cmake_version": [f"cmake version {cmake}"]} if cmake else {}
    return replace(DEBIAN, gcc="/usr/bin/g++" if gcc else "", gcc_major=gcc, sections=sections, **facts)


def list_compiler_owners(done):
    requests = {name: " ".join(step.receipt["requested"]["conda"]) + " " for name, step in done.steps.items()}
    return [name for name, specs in requests.items() if "gxx_impl" in specs or "cuda-nvcc " in specs]


@pytest.mark.parametrize("components", [["conda", "tvm"], ["llvm"], ["cuda"], ["mindspore"]])
def test_whatever_compiles_brings_the_toolchain(components):
    assert list_compiler_owners(plan(hostforge_components=components)) == ["toolchain"]


def test_a_cuda_whose_bound_excludes_the_toolchain_has_its_own_compiler():
    cuda = {"hostforge_components": ["cuda"], "cuda_version": "12.4"}
    assert list_compiler_owners(plan(**cuda)) == ["toolchain", "cuda"]
    assert list_compiler_owners(plan(toolchain_version="13", **cuda)) == ["toolchain"]
    assert list_compiler_owners(plan(with_tools(gcc=12), **cuda)) == ["toolchain"]


@pytest.mark.parametrize(
    ("host", "variables", "first"),
    [
        (with_tools(), {}, []),
        (with_tools(12, "3.25.1"), EVERYTHING, []),
        (with_tools(7, "3.22.1"), {}, ["compiler", "cmake"]),
        (with_tools(16, "4.1.0-rc1"), {}, []),
        (with_tools(16), EVERYTHING, ["compiler"]),
    ],
)
def test_the_hosts_own_tools_come_first_where_they_fit(host, variables, first):
    exports = plan(host, **variables).steps["toolchain"].entry["exports"]
    assert (exports.get("path", []), exports["path_last"]) == (first, ["bin"])


def test_a_new_toolchain_is_proved_with_what_uses_it_and_rebuilds_nothing():
    variables = EVERYTHING | {"tvm_method": "source"}
    done = plan(installed=after(plan(**variables)), toolchain_version="15", hostforge_only=["toolchain"], **variables)
    assert [name for name, step in done.steps.items() if step.installs] == ["toolchain"]
    assert {name for name, step in done.steps.items() if step.proves} == {
        "toolchain",
        "llvm",
        "cuda",
        "tvm",
        "mindspore",
    }


def test_a_compiler_that_appears_on_the_host_changes_nothing():
    assert set(actions(plan(with_tools(12), after(plan(**EVERYTHING)), **EVERYTHING)).values()) == {"keep"}


def test_it_cannot_be_removed_from_under_its_users():
    refusal = said(plan(installed=after(plan()), operation="remove", hostforge_only=["toolchain"]), "ERROR")
    assert "tvm needs toolchain" in refusal


def test_a_narrowed_run_leaves_an_adopted_cuda_with_the_compiler_that_it_has():
    host = replace(with_tools(16), sections={"nvcc": ["13.0 /usr/local/cuda/bin/nvcc"]})
    variables = EVERYTHING | {"cuda_method": "existing"}
    done = plan(host, after(plan(host, **variables)), hostforge_only=["cuda"], **variables)
    assert actions(done) == {"toolchain": "keep", "cuda": "keep"}
    assert list(plan(replace(host, gcc_major=12), hostforge_only=["cuda"], **variables).steps) == ["cuda"]
