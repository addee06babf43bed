"""hostforge's own Python requirements, the user's, and an environment's variables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from hostforge.errors import InputError
from tests.support.planning import plan, said

BOUNDS = st.builds(
    "{}{}.{}".format, st.sampled_from(["==", "<", "<=", ">", ">=", "!="]), st.integers(1, 3), st.integers(0, 9)
)


def get_requested_wheels(done, name="tvm"):
    assert not done.refused, done.checks
    return done.steps[name].receipt["requested"]["wheels"]


@pytest.mark.parametrize("method", ["wheel", "source"])
def test_tvm_gets_what_its_features_import_and_no_gpu_library(method):
    wheels = get_requested_wheels(plan(tvm_method=method))
    assert {"cloudpickle", "onnx", "psutil", "pytest", "tornado", "xgboost-cpu", "numpy<2.6"} <= set(wheels)
    assert "xgboost" not in wheels


def test_the_users_xgboost_replaces_ours():
    assert "xgboost-cpu" not in get_requested_wheels(plan(tvm_packages=["XGBoost"]))


@pytest.mark.parametrize(
    ("name", "listed", "ours"),
    [("tvm", "apache_tvm_ffi==0.1.13.post3", "apache-tvm-ffi==0.1.14.post1"), ("mindspore", "numpy>=2", "numpy<2")],
)
def test_the_users_pin_wins_with_a_warning(name, listed, ours):
    done = plan(hostforge_components=[name], **{f"{name}_packages": [listed]})
    assert listed in get_requested_wheels(done, name) and ours not in get_requested_wheels(done, name)
    assert f"overrides hostforge's {ours}" in said(done, "WARNING")


def test_a_pin_for_another_platform_overrides_nothing():
    done = plan(tvm_packages=["apache-tvm-ffi==0.1.12; sys_platform == 'win32'"])
    assert "apache-tvm-ffi==0.1.14.post1" in get_requested_wheels(done) and not said(done, "WARNING")


@given(BOUNDS)
def test_our_bound_stays_exactly_where_some_version_meets_both(bound):
    wheels = get_requested_wheels(plan(tvm_packages=[f"numpy{bound}"]))
    candidates = [f"{major}.{minor}{patch}" for major in range(5) for minor in range(10) for patch in ("", ".1")]
    both = Requirement(f"numpy{bound},<2.6").specifier
    assert ("numpy<2.6" in wheels) == (any(both.filter(candidates)) or bound == "<2.6")


def plan_with_variables(**variables):
    return plan(conda_environments=[{"name": "work", "packages": ["jq"], "variables": variables}])


@pytest.mark.parametrize(
    "variables",
    [
        {"PATH": "/x:$PATH"},
        {"PATH": "/x"},
        {"LD_LIBRARY_PATH": "/x:${LD_LIBRARY_PATH}"},
        {"LIB": "C:/x;%LIB%"},
        {"flags": "$flags -g"},
    ],
)
def test_a_variable_that_extends_itself_is_refused(variables):
    with pytest.raises(InputError, match="values are literal"):
        plan_with_variables(**variables)


def test_a_reference_to_another_variable_gets_a_warning():
    assert "values are literal" in said(plan_with_variables(DATA="$HOME/data"), "WARNING")
    assert not said(plan_with_variables(PRICE="5$ or 10%"), "WARNING")
