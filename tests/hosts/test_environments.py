"""The user's own environments and packages, with real conda packages and wheels. The tests run in order."""

import pytest

from tests.acceptance import copy_programs, run_step
from tests.lab.hosts import ROOT_IN_MEMORY
from tests.support.controller import hostforge

ROOT = "/opt/hostforge"
ENVIRONMENTS = [
    {"name": "arrays", "packages": ["python=3.12", "numpy=1.26"], "pip": ["h5py"], "variables": {"A": "in", "B": "in"}},
    {"name": "vision", "pip": ["opencv-python", "six"]},
]


@pytest.fixture(scope="module")
def host(start_host):
    return start_host("environments", "debian13-no-python", ROOT_IN_MEMORY)


@pytest.fixture(scope="module")
def inventory(host, inventory_of):
    return inventory_of(host, hostforge_components=["conda"], conda_environments=ENVIRONMENTS)


@pytest.fixture(scope="module")
def applied(inventory):
    return hostforge("apply", inventory)


def test_a_listed_package_that_cannot_be_imported_gets_a_warning(applied):
    (warning,) = (check["message"] for check in applied.host["checks"] if check["level"] == "WARNING")
    assert warning.startswith("conda.vision: opencv-python is installed, but `import cv2` fails: ImportError: lib")


def test_a_wheel_does_not_replace_condas_numpy(host, applied):
    script = f"{ROOT}/current/conda.arrays/bin/python -c 'import h5py, numpy; print(numpy.__version__)'"
    assert host.run(script, "plain").stdout.startswith("1.26.")


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_deactivation_restores_the_earlier_variables(host, applied, shell):
    show = 'echo "$A/${B-unset}"'
    script = f"export A=\"a  'b'\"; . {ROOT}/env.sh; conda activate arrays\n"
    script += f". {ROOT}/env.sh; {show}; conda deactivate; {show}"
    output = host.run(f"{shell} -eu <<'END'\n{script}\nEND", "plain").stdout
    assert output.splitlines() == ["in/in", "a  'b'/unset"]


def test_a_discovery_mode_in_an_extra_variable_is_no_interpreter(inventory, applied):
    result = hostforge("verify", inventory, "conda.arrays", ansible_python_interpreter="auto_silent")
    assert result.host["components"]["conda.arrays"]["proof"]


def test_tvm_exports_with_no_llvm_component(host, inventory, applied):
    hostforge("apply", inventory, "tvm")
    copy_programs(host)
    run_step(host, "export_rpc.py", "activated")


def test_the_proof_decides_on_the_users_pin(inventory, applied):
    result = hostforge("apply", inventory, "tvm", tvm_packages=["apache-tvm-ffi==0.1.16"], expect=1)
    assert "overrides hostforge's" in result.messages and "SIGSEGV" in result.host["failure"]["message"]
    result = hostforge("apply", inventory, "tvm", tvm_packages=["apache-tvm-ffi==0.1.14.post0"])
    assert "overrides hostforge's" in result.messages and result.host["components"]["tvm"]["proof"]


@pytest.mark.slow
def test_pytorch_from_conda_is_not_installed_again_from_pypi(host, inventory):
    environment = {"name": "torch", "packages": ["python=3.12", "pytorch-cpu"], "pip": ["torchmetrics"]}
    result = hostforge("apply", inventory, conda_environments=[environment])
    assert "conda.torch: " not in result.messages
    site = f"{ROOT}/current/conda.torch/lib/python3.12/site-packages"
    assert host.run(f"cat {site}/torch-*/INSTALLER").stdout.strip() == "conda"
    assert "nvidia" not in host.run(f"ls {site}").stdout
