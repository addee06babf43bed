"""The acceptance suite, on hosts that root has provisioned and another user works on."""

import pytest

from hostforge.planner.tables import table
from tests.acceptance import ENTRY_POINTS, STEPS, copy_programs, run_step
from tests.lab import hosts
from tests.support.controller import hostforge

ROOT = "/opt/hostforge"
COMPONENTS = ["conda", "llvm", "cuda", "tvm", "mindspore"]
INSTALL_GCC = "apt-get update -qq; apt-get install -qq --yes --no-install-recommends g++ make"


@pytest.fixture(scope="module", params=["bare", pytest.param("with-gcc", marks=pytest.mark.slow)])
def host(request, start_host, inventory_of):
    host = start_host(f"acceptance-{request.param}", "debian12", hosts.ROOT_IN_MEMORY)
    if request.param == "with-gcc":
        host.run(INSTALL_GCC)
    copy_programs(host)
    hostforge("apply", inventory_of(host, hostforge_components=COMPONENTS, tvm_cuda=True))
    yield host
    hosts.stop(host.name)


@pytest.mark.parametrize(
    ("step", "entry_point"),
    [
        # Tuning takes a minute, and test_installation.py runs it activated.
        pytest.param(step, entry, marks=[pytest.mark.slow] * ((step, entry) == ("tuning.py", "activated")))
        for steps in STEPS.values()
        for step in steps
        for entry in ENTRY_POINTS
    ],
)
def test_step(host, step, entry_point):
    run_step(host, step, entry_point)


def test_one_toolchain_is_on_path_behind_the_hosts_own(host):
    script = f". {ROOT}/env.sh; command -v g++ make ar ld nm strip cmake ninja"
    directories = [path.rpartition("/")[0] for path in host.run(script, "plain").stdout.split()]
    toolchain = host.run(f"realpath {ROOT}/current/toolchain/bin").stdout.strip()
    assert directories == ["/usr/bin" if host.name.endswith("gcc") else toolchain] * 6 + [toolchain] * 2


def test_mindspore_is_imported_quietly_beside_cuda(host):
    show = "import mindspore, os; print(os.environ['CUDA_HOME'])"
    done = host.run(f'. {ROOT}/env.sh; conda activate mindspore; python -c "{show}"', "plain")
    assert done.stderr == "" and "/prefixes/cuda-" in done.stdout


@pytest.mark.parametrize("subshell", ["bash -i", "bash -li", "zsh -i"])
def test_a_subshell_keeps_the_activated_environment(host, subshell):
    host.run(f"echo '. {ROOT}/env.sh' | tee ~/.bashrc ~/.zshrc", "guarded")
    inner = "which python; conda deactivate; which python || echo gone"
    script = f". {ROOT}/env.sh; conda activate tvm; echo $CONDA_PREFIX; {subshell} -c '{inner}' </dev/null"
    prefix, python, *_, deactivated = host.run(script, "guarded").stdout.splitlines()
    assert (python, deactivated) == (f"{prefix}/bin/python", "gone")


@pytest.mark.slow
@pytest.mark.parametrize("version", table("tvm")["wheels"])
def test_every_tvm_wheel(start_host, inventory_of, version):
    host = start_host(f"wheel-{version.replace('.', '-')}", "debian12", hosts.ROOT_IN_MEMORY)
    copy_programs(host)
    variables = {"hostforge_components": ["tvm"], "tvm_version": version, "tvm_cuda": True}
    hostforge("apply", inventory_of(host, **variables))
    for step in STEPS["tvm"]:
        run_step(host, step, "stable_path")
    hosts.stop(host.name)
