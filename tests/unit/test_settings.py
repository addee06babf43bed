"""Variables as people type them."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge.errors import InputError
from hostforge.planner.inventory.settings import read_settings
from hostforge.planner.inventory.specs import variable_specs
from tests.support.planning import settings

ENVIRONMENT = "name: work\nchannels:\n  - conda-forge\ndependencies:\n  - python=3.10\n  - pip:\n      - six\n"
# Its name is a list of 2**40 items.
ALIASES = f"prefix: [&0 x, {', '.join(f'&{n + 1} [*{n}, *{n}]' for n in range(40))}]\nname: *40\n"
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=30)
ANYTHING = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner)
)


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("tvm_version", "v0.13.0", "0.13.0"),
        ("tvm_version", 0.27, "0.27"),
        ("tvm_version", 0.9, "0.9"),
        ("llvm_version", 18, "18"),
        ("llvm_version", " 18.x ", "18"),
        ("cuda_version", 12.9, "12.9"),
        ("cuda_version", 13.0, "13.0"),
        ("cuda_version", "12.4.1", "12.4"),
        ("tvm_python", 3.11, "3.11"),
        ("tvm_cuda", "Yes", True),
        ("tvm_cuda", "false", False),
        ("tvm_build_type", "debug", "Debug"),
        ("hostforge_components", "TVM, llvm", ["tvm", "llvm"]),
        ("hostforge_components", "[conda,tvm]", ["conda", "tvm"]),
        ("cuda_architectures", ["sm_86", 8.6, "6.1", 120], [61, 86, 120]),
        ("cuda_architectures", (86, 89), [86, 89]),
        ("cuda_architectures", 86, [86]),
        ("tvm_packages", "scipy>=1,<2, ray[data,tune]", ["ray[data,tune]", "scipy<2,>=1"]),
        ("tvm_cmake_options", {"USE_RPC": False, "A": [1, 2]}, {"A": "1;2", "USE_RPC": "OFF"}),
        ("hostforge_root", "~/工具/", "~/工具"),
        ("mindspore_glog_v", "0", 0),
        ("hostforge_components", "graph-autofusion\u3001conda\ntvm", ["graph_autofusion", "conda", "tvm"]),
        ("cuda_architectures", "8.0;8.6 9.0", [80, 86, 90]),
        ("cann_toolkit_soc", "Ascend910B3", "910b"),
        ("cann_toolkit_soc", 91093, "A3"),
        ("tvm_packages", "six; python_version > '3'", ['six; python_version > "3"']),
        ("tvm_checkout", "~/我的 代码/tvm/", "~/我的 代码/tvm"),
        ("cuda_home", "/opt/CUDA 12/", "/opt/CUDA 12"),
        ("hostforge_cache_directory", "run #2", "/nonexistent/run #2"),
        ("tvm_version", " ", None),
    ],
)
def test_clean_forms(name, typed, clean):
    assert settings(**{name: typed})[name] == clean


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"tvm_version": 0.2}, '"0.20"'),
        ({"mindspore_version": 2.1}, '"2.10"'),
        ({"tvm_cmake_options": {"PYTHON_VERSION": 3.1}}, "lost a final 0"),
        ({"conda_environments": [{"name": "a", "packages": ["jq"], "variables": {"V": 3.1}}]}, "lost a final 0"),
        ({"tvm_version": "\u201c0.13\u201d"}, "type them in ASCII"),
        ({"tvm_version": "0.13\u200b"}, "invisible"),
        ({"\uff54\uff56\uff4d_version": "0.13"}, "Did you mean tvm_version"),
        ({"hostforge_cache_directory": "/data/cache  # 缓存"}, "a line of its own"),
        ({"cuda_architectures": 860}, "one of 30"),
        ({"cuda_home": "cuda-12"}, "begins with /"),
        ({"mindspore_checkout": "/my code"}, "free of spaces"),
        ({"tvm_source": "~nobody-at-all/x.whl"}, "not found"),
        ({"tvm_source": "x" * 300}, "not found"),
        ({"tvm_log_debug": "x" * 4097}, "at most 4,096"),
        ({"tvm_cmake_options": {f"A{n}": 1 for n in range(2001)}}, "limit is 2,000"),
        ({"conda_environments": ["env.yml"] * 101}, "limit is 100"),
        ({"llvm_patches": [f"https://files.example/patch?id={n}" for n in (1, 2)]}, "only in their query"),
        ({"tvm_python": 3.1}, '"3.10"'),
        ({"tvm_verison": "0.27"}, "Did you mean tvm_version"),
        ({"tmv_version": "0.27"}, "Did you mean tvm_version"),
        ({"LLVM_VERSION": "18"}, "Did you mean llvm_version"),
        ({"hostforge_components": ["tmv"]}, "tmv is not a component"),
        ({"llvm_method": "binary"}, "one of auto, conda"),
        ({"llvm_apt_repository": "https://me:secret@mirror.example"}, "auth.conf.d"),
        ({"mindspore_glog_log_dir": "/tmp/my logs"}, "fails to import"),
        ({"cuda_architectures": [85]}, "cuda_architectures"),
        ({"hostforge_root": "/opt/my tools"}, "spaces"),
        ({"hostforge_root": "/"}, "below /"),
        ({"tvm_packages": ["--index-url=x"]}, "a requirement"),
        ({"tvm_packages": ["six"] * 2001}, "limit is 2,000"),
        ({"tvm_source": "missing.whl"}, "not found"),
        ({"tvm_ref": "--upload-pack=x", "tvm_version": "0.13"}, "a branch, tag or commit"),
        ({"tvm_ref": "my-branch"}, "Set tvm_version"),
        ({"tvm_checkout": "/src/tvm", "tvm_ref": "main"}, "built as it stands"),
        ({"tvm_cmake_options": {"USE_CUDA": "ON"}}, "Use tvm_cuda"),
        ({"mindspore_definitions": ["A=$(id)"]}, "no spaces or quotes"),
        ({"mindspore_glog_logtostderr": False}, "mindspore_glog_log_dir"),
        ({"conda_environments": [{"name": "tvm", "packages": ["jq"]}]}, "none of"),
        ({"conda_environments": [{"name": "a", "package": ["jq"]}]}, "Did you mean packages"),
        ({"conda_environments": [{"name": "a", "packages": ["pytorch::pytorch"]}]}, "conda-forge package"),
    ],
)
def test_bad_input_names_its_cause(variables, expected):
    with pytest.raises(InputError, match=expected):
        settings(**variables)


def test_other_peoples_variables_are_let_through():
    assert settings(lvm_version=2, cuda_visible=1, hostforge_foreign_variables=["cuda_visible"])
    variables = {"tvm_result": 1}
    assert read_settings(variables, variables.get, [], strict=False)


@pytest.mark.parametrize(
    "content",
    [
        ENVIRONMENT.replace("\n", "\r\n").encode("utf-8-sig"),
        ("# 我的环境\n" + ENVIRONMENT + "prefix: /home/me/envs/work\n").encode("utf-16"),
        ENVIRONMENT.replace("python=", "conda-forge::python=").encode(),
    ],
)
def test_an_environment_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "env.yml").write_bytes(content)
    (environment,) = settings([tmp_path], conda_environments="env.yml")["conda_environments"]
    assert (environment.name, environment.packages, environment.pip) == ("work", ["python=3.10"], ["six"])


def test_an_environment_file_with_another_channel_is_refused(tmp_path):
    (tmp_path / "env.yml").write_text(ENVIRONMENT.replace("conda-forge", "pytorch"))
    with pytest.raises(InputError, match="pytorch"):
        settings([tmp_path], conda_environments="env.yml")


@pytest.mark.parametrize(
    ("variable", "content", "expected"),
    [
        ("llvm_patches", b"\r\n", "is empty"),
        ("llvm_patches", "--- a/x".encode("utf-16"), "is UTF-16"),
        ("conda_environments", b"", "is empty"),
        ("conda_environments", b"dependencies: [jq]", "has no name"),
        ("conda_environments", b"#" * 250_001, "the limit is 250,000"),
        ("conda_environments", b"[" * 1000, "not valid YAML"),
        ("conda_environments", ALIASES.encode(), "It must be text"),
    ],
    ids=itertools.count(),
)
def test_a_bad_file_names_its_cause(tmp_path, variable, content, expected):
    (tmp_path / "文 件").write_bytes(content)
    with pytest.raises(InputError, match=expected):
        settings(**{variable: (tmp_path / "文 件").as_uri()})


def test_a_relative_path_that_could_mean_two_files_is_refused(tmp_path):
    for base in ("a", "b"):
        (tmp_path / base).mkdir()
        (tmp_path / base / "fix.patch").write_text("--- a/x")
    with pytest.raises(InputError, match="could be"):
        settings([tmp_path / "a", tmp_path / "b"], tvm_patches=["fix.patch"])


@pytest.mark.parametrize("name", variable_specs())
@given(value=ANYTHING)
def test_any_value_is_read_or_refused_with_a_fix(name, value):
    try:
        assert name in settings(**{name: value})
    except InputError as error:
        assert error.fix
