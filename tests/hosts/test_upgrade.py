"""A host, a lock file and a bundle that the release of format 1 really wrote. The tests run in order."""

import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.acceptance import copy_programs, run_step
from tests.lab import hosts
from tests.support.controller import BIN, REPOSITORY, hostforge
from tests.support.web import serving

RELEASE = "4df8c9b"
ROOT = "/opt/hostforge"
VARIABLES = {"hostforge_components": ["conda", "llvm", "cuda", "tvm"], "tvm_cuda": True}


@pytest.fixture(scope="module")
def released(start_host, inventory_of, tmp_path_factory):
    directory = tmp_path_factory.mktemp("released")
    subprocess.run(f"git archive {RELEASE} | tar -x -C {directory}", shell=True, cwd=REPOSITORY, check=True)
    for arguments in (["venv", "--python", sys.executable], ["pip", "install", "-c", "constraints.txt", "."]):
        subprocess.run([BIN / "uv", "--quiet", "--system-certs", *arguments], cwd=directory, check=True)

    host, lock, bundle = start_host("upgrade"), directory / "released.lock", directory / "released.bundle"
    inventory = inventory_of(host, **VARIABLES)
    for arguments in (["apply"], ["lock", "-e", f"hostforge_lock_file={lock}"], ["bundle", bundle]):
        command = [directory / ".venv/bin/hostforge", *arguments, "-i", inventory]
        done = subprocess.run(command, cwd=directory, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(lock.read_text())["format"] == 1
    copy_programs(host)
    yield SimpleNamespace(host=host, inventory=inventory, lock=lock, bundle=bundle)
    shutil.rmtree(directory)


def get_ffi_version(host):
    return host.run(
        f"ls {ROOT}/current/tvm/lib/python3.12/site-packages | grep -Po 'tvm_ffi-\\K.*(?=.dist)'"
    ).stdout.strip()


def test_its_bundle_installs_a_new_host_with_no_request(released, start_host, inventory_of, tmp_path):
    host = start_host("upgrade-offline", "debian12", hosts.ROOT_IN_MEMORY)
    with serving(tmp_path) as (url, requested):
        inventory = inventory_of(host, **VARIABLES, hostforge_conda_channel=url, hostforge_pypi_index=url)
        empty_cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        result = hostforge("apply", inventory, "--bundle", released.bundle, environment=empty_cache)
    assert result.actions == dict.fromkeys(VARIABLES["hostforge_components"], "install") and not requested
    assert "The bundle has a defective tvm" in result.messages
    assert hostforge("apply", inventory, "--bundle", released.bundle).host["status"] == "ok"
    hosts.stop(host.name)
    shutil.rmtree(tmp_path / "cache")


def test_status_reports_the_defects_of_its_host(released):
    status = hostforge("status", released.inventory, expect=1).host["components"]
    assert "defective: with apache-tvm-ffi 0.1.15 or later" in status["tvm"]["reason"]
    assert (status["conda"]["action"], status["cuda"]["action"]) == ("keep", "keep")


def test_its_lock_keeps_its_packages_until_the_named_upgrade(released, tmp_path):
    lock = {"hostforge_lock_file": shutil.copy(released.lock, tmp_path)}
    plan = hostforge("plan", released.inventory, "--locked", **lock)
    assert "`hostforge lock --upgrade tvm`" in plan.messages and "install" not in plan.actions.values()

    hostforge("lock", released.inventory, **lock)
    assert "`hostforge lock --upgrade tvm`" in hostforge("status", released.inventory, expect=1, **lock).messages

    hostforge("lock", released.inventory, "--upgrade", "tvm", **lock)
    plan = hostforge("plan", released.inventory, "--locked", **lock)
    assert "apache_tvm_ffi 0.1.16 -> 0.1.14.post1" in plan.host["components"]["tvm"]["reason"]
    assert "lock --upgrade" not in plan.messages


def test_a_plain_apply_cures_its_host(released):
    assert get_ffi_version(released.host) == "0.1.16"
    result = hostforge("apply", released.inventory)
    assert result.actions == {
        "conda": "keep",
        "toolchain": "install",
        "llvm": "repair",
        "cuda": "keep",
        "tvm": "install",
    }
    for step in ("onnx_relax.py", "export_rpc.py", "cuda_kernel.py"):
        run_step(released.host, step, "stable_path")
    run_step(released.host, "llvm_config.sh", "activated")
    hostforge("status", released.inventory)


def test_the_cure_can_be_rolled_back_and_the_host_then_follows_its_lock(released):
    hostforge("rollback", released.inventory)
    assert hostforge("apply", released.inventory).host["status"] == "ok"
    hostforge("verify", released.inventory, "tvm")

    hostforge("apply", released.inventory, "--locked", "--release-hold", hostforge_lock_file=released.lock)
    assert get_ffi_version(released.host) == "0.1.16"
