"""How each toolkit is got, for users and for the components that need one."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge.errors import InputError, SupplyError
from hostforge.planner.model import Source
from hostforge.supply import manifests, mirrors
from tests.support.planning import DEBIAN, actions, after, plan, said, settings, with_gpu

UBUNTU = replace(DEBIAN, system="ubuntu", release="22.04", machine="aarch64")
RHEL = replace(DEBIAN, system="almalinux", release="8.10", family="RedHat")
MINDSPORE = {"hostforge_components": ["mindspore"], "mindspore_target": "gpu"}
MANIFEST = {"filename": "redistrib.json", "location": "https://mirror/redist/redistrib.json", "sha256": "1" * 64}
NVCC = Source(MANIFEST["location"], kind="listed", ref="cuda_nvcc/linux-sbsa")


def toolkit(host=DEBIAN, **variables):
    done = plan(host, hostforge_components=["cuda"], cuda_accept_eula=True, **variables)
    assert not done.refused, done.checks
    return done.steps["cuda"]


def keys(step):
    return [file["key"] for file in step.receipt["packages"]["files"]]


@pytest.mark.parametrize(
    ("version", "method"),
    [("12.1", "conda"), ("12.0", "archive"), ("11", "archive"), ("11.1", "runfile"), ("10.1", "runfile")],
)
def test_auto_takes_the_fastest_that_has_the_release(version, method):
    assert toolkit(cuda_version=version).receipt["method"] == method


def test_consent_is_needed_to_run_a_runfile_but_not_to_keep_its_toolkit():
    variables = {"hostforge_components": ["cuda"], "cuda_version": "10.1"}
    assert "cuda_accept_eula" in said(plan(**variables), "ERROR")
    assert actions(plan(installed=after(plan(cuda_accept_eula=True, **variables)), **variables))["cuda"] == "keep"


def test_arm_servers_take_sbsa():
    assert keys(toolkit(UBUNTU, cuda_version="11.1"))[0].endswith(
        "/11.1.1/local_installers/cuda_11.1.1_455.32.00_linux_sbsa.run"
    )
    assert keys(toolkit(UBUNTU, cuda_version="11.8"))[0].endswith("/redist/redistrib_11.8.0.json cuda_nvcc/linux-sbsa")
    assert toolkit(UBUNTU, cuda_method="package").options["repository"]["uri"].endswith("/repos/ubuntu2204/sbsa/")
    assert plan(UBUNTU, hostforge_components=["cuda"], cuda_version="10.1", cuda_accept_eula=True).refused


def test_a_mirror_serves_the_files_and_the_hosts_but_names_no_source():
    step = toolkit(cuda_method="package", cuda_mirror="https://mirror/cuda/")
    assert step.options["repository"]["uri"] == "https://mirror/cuda/repos/debian12/x86_64/"
    assert keys(step) == keys(toolkit(cuda_method="package"))
    places = mirrors.rewritten(settings(cuda_mirror="https://mirror/cuda"), keys(step)[0])
    assert list(places) == ["https://mirror/cuda/repos/debian12/x86_64/3bf863cc.pub"]


def test_a_mindspore_build_gets_a_compiler_too():
    step = plan(mindspore_method="source", **MINDSPORE).steps["cuda.mindspore"]
    assert keys(step)[0].endswith("redistrib_11.6.2.json cuda_nvcc/linux-x86_64")


def test_cuda_13_has_its_compiler_in_three_archives():
    def parts(version):
        return {key.split()[1].partition("/")[0] for key in keys(toolkit(cuda_method="archive", cuda_version=version))}

    assert parts("13.0") - parts("12.9") == {"cuda_crt", "libnvvm"}


@pytest.mark.parametrize(
    ("host", "version", "package"),
    [
        (DEBIAN, "12.8", "cuda-cudart-dev-12-8"),
        (DEBIAN, "11.8", "nvidia-cuda-toolkit"),
        (RHEL, "11.1", "cuda-cudart-devel-11-1"),
        (RHEL, "10.1", "cuda-cudart-dev-10-1"),
    ],
)
def test_packages_by_their_names(host, version, package):
    assert package in toolkit(host, cuda_method="package", cuda_version=version).options["packages"]


def test_packages_that_cannot_be_had_are_refused():
    variables = {"hostforge_components": ["cuda"], "cuda_method": "package"}
    assert "11.8 and 12.3 or later from NVIDIA" in said(plan(cuda_version="11.6", **variables), "ERROR")
    assert "needs root" in said(plan(replace(DEBIAN, is_root=False, can_become_root=False), **variables), "ERROR")


@pytest.mark.parametrize(
    ("changes", "version", "compiler"),
    [({}, "12.4", None), ({}, "11.8", "<12"), ({}, "10.1", "<9"), ({"glibc": "2.41"}, "12.4", "<14")],
)
def test_a_compiler_comes_where_the_hosts_does_not_fit(changes, version, compiler):
    host = replace(DEBIAN, gcc="/usr/bin/g++", gcc_major=12, **changes)
    specs = toolkit(host, cuda_method="runfile", cuda_version=version).receipt["requested"]["conda"]
    assert [spec for spec in specs if "gxx" in spec] == ([f"gxx_impl_linux-64{compiler}"] if compiler else [])


def test_a_source_says_the_method_and_the_release():
    clean = settings(cuda_source="https://mirror/cuda_11.7.1_515.65.01_linux.run")
    assert (clean["cuda_method"], clean["cuda_version"]) == ("runfile", "11.7")


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"cuda_source": "https://mirror/cuda.deb"}, "a .run"),
        ({"cuda_source": "https://mirror/cuda.run"}, "does not say"),
        ({"cuda_source": "https://mirror/redistrib_11.8.0.json", "cuda_version": "12"}, "cuda_version is 12"),
        ({"cuda_mirror": "https://me:secret@mirror/cuda"}, "no password"),
        ({"cuda_mirror": "https://mirror/\nTrusted: yes"}, "cuda_mirror"),
        ({"cuda_driver_version": "latest"}, "a branch"),
        ({"cuda_key_fingerprint": "3bf863cc"}, "40 hexadecimal"),
    ],
)
def test_bad_input_is_named(variables, expected):
    with pytest.raises(InputError) as caught:
        settings(**variables)
    text = f"{caught.value.message} {caught.value.fix}"
    assert expected in text and "secret" not in text


@pytest.mark.parametrize(
    ("variables", "package", "directories"),
    [
        ({"cuda_version": "10.1"}, "cudatoolkit=10.1", []),
        ({"cuda_version": "11.8"}, "cudatoolkit=11.8", []),
        ({"cuda_version": "12.0"}, "cuda-cudart", []),
        ({"cuda_version": "12.8", "cuda_method": "package"}, "zlib", ["/usr/local/cuda-12.8/lib64"]),
    ],
)
def test_a_built_tvm_finds_the_runtime(variables, package, directories):
    step = plan(tvm_version="0.13", tvm_cuda=True, cuda_accept_eula=True, **variables).steps["tvm"]
    assert package in step.receipt["requested"]["conda"] and step.options["library_path"] == directories


def test_mindspore_gets_its_own_cuda_and_keeps_it():
    first = plan(**MINDSPORE)
    assert first.steps["cuda.mindspore"].receipt["requested"]["conda"] == ["cudatoolkit=11.6", "cudnn=8"]
    later = replace(DEBIAN, sections={"mindspore_nvcc": ["11.6 /usr/local/cuda-11.6/bin/nvcc"]})
    assert set(actions(plan(later, after(first), **MINDSPORE)).values()) == {"keep"}


@pytest.mark.parametrize(
    ("host", "variables", "expected"),
    [
        (with_gpu("H100", 90, "595.45.04"), {}, "needs CUDA 11.8 or later"),
        (with_gpu("T4", 75, "418.87.00"), {}, "needs driver 450"),
        (DEBIAN, {"mindspore_cuda_home": "/opt/cuda"}, "/opt/cuda has no nvcc"),
    ],
)
def test_mindspore_is_refused_where_its_cuda_cannot_work(host, variables, expected):
    assert expected in said(plan(host, **MINDSPORE, **variables), "ERROR")


def test_a_manifest_gives_the_place_and_the_digest():
    row = {"relative_path": "cuda_nvcc/linux-sbsa/nvcc.tar.xz", "sha256": "a" * 64}
    content = json.dumps({"cuda_nvcc": {"linux-sbsa": row}}).encode("utf-8-sig")
    file = manifests.listed_file(MANIFEST, content, NVCC)
    assert (file["location"], file["sha256"]) == ("https://mirror/redist/cuda_nvcc/linux-sbsa/nvcc.tar.xz", "a" * 64)


PATHS = st.sampled_from(["../nvcc.tar.xz", "/etc/passwd", "a/../../b", "https://other/a", "a?b", "", 7, None])
ROWS = st.fixed_dictionaries({"relative_path": PATHS, "sha256": st.just("a" * 64)}) | st.lists(st.none()) | st.text()


@given(st.binary() | ROWS.map(lambda row: json.dumps({"cuda_nvcc": {"linux-sbsa": row}}).encode()))
def test_any_other_manifest_is_a_plain_error(content):
    with pytest.raises(SupplyError):
        manifests.listed_file(MANIFEST, content, NVCC)
