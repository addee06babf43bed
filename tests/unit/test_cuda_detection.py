"""The real probe on sysfs trees and nvidia-smi output of each GPU generation, and what `plan` makes of them."""

import subprocess
from dataclasses import replace

import pytest

from hostforge import probe
from hostforge.planner.components import COMPONENTS
from hostforge.planner.cuda import gpus as cuda_gpus
from tests.support.planning import DEBIAN, plan, said, versions

CUDA = {"hostforge_components": ["cuda"], "cuda_accept_eula": True}
# Device id, name, compute capability, then the driver, its modules and the toolkit that a bare host gets.
CARDS = [
    ("13f2", "Tesla M60", "5.2", "580", "proprietary", "12.9"),
    ("15f8", "Tesla P100-PCIE-16GB", "6.0", "580", "proprietary", "12.9"),
    ("1b80", "NVIDIA GeForce GTX 1080", "6.1", "580", "proprietary", "12.9"),
    ("1db5", "Tesla V100-SXM2-32GB", "7.0", "580", "proprietary", "12.9"),
    ("1eb8", "Tesla T4", "7.5", "595", "open", "13.2"),
    ("20b2", "NVIDIA A100-SXM4-80GB", "8.0", "595", "open", "13.2"),
    ("2204", "NVIDIA GeForce RTX 3090", "8.6", "595", "open", "13.2"),
    ("2684", "NVIDIA GeForce RTX 4090", "8.9", "595", "open", "13.2"),
    ("2330", "NVIDIA H100 80GB HBM3", "9.0", "595", "open", "13.2"),
    ("2901", "NVIDIA B200", "10.0", "595", "open", "13.2"),
    ("2b85", "NVIDIA GeForce RTX 5090", "12.0", "595", "open", "13.2"),
]
NO_DRIVER = 'echo "NVIDIA-SMI has failed because it couldn\'t communicate with the NVIDIA driver."; exit 9'
# A card's sound function, and the BMC's display.
OTHER_DEVICES = ["0x10de 0x1aef 0x040300", "0x1a03 0x2000 0x030000"]


@pytest.fixture
def probed(tmp_path):
    def run(devices, smi=NO_DRIVER):
        for slot, ids in enumerate([*(f"0x10de 0x{device} 0x030200" for device in devices), *OTHER_DEVICES]):
            folder = tmp_path / f"sys/bus/pci/devices/0000:{slot:02x}:00.0"
            folder.mkdir(parents=True, exist_ok=True)
            for name, value in zip(("vendor", "device", "class"), ids.split(), strict=True):
                (folder / name).write_text(value + "\n")
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{smi}\n")
        (tmp_path / "nvidia-smi").chmod(0o755)
        variables = {name: "" for component in COMPONENTS.values() for name in component.probe_variables}
        script = probe.script(variables | {"root": str(tmp_path), "cuda_driver_modules": "auto"}, [])
        for folder in ("/sys/bus", "/sys/firmware", "/proc/driver", "/var/lib/hostforge"):
            script = script.replace(folder, f"{tmp_path}{folder}")
        environment = {"PATH": f"{tmp_path}:/usr/bin:/bin", "HOME": str(tmp_path)}
        found = probe.parse(
            subprocess.run(["sh"], input=script, env=environment, capture_output=True, text=True).stdout
        )
        return replace(DEBIAN, pci=found.pci, gpus=found.gpus, driver=found.driver, sections=found.sections)

    return run


def smi_of(driver, capability, name):
    return f'case $2 in --query-gpu=*) echo "{driver}, {capability}, {name}" ;; esac'


@pytest.mark.parametrize(("device", "name", "capability", "driver", "modules", "toolkit"), CARDS)
def test_the_bus_and_the_driver_agree_on_each_generation(probed, device, name, capability, driver, modules, toolkit):
    bare, running = probed([device]), probed([device], smi_of("580.95.05", capability, name))
    assert cuda_gpus.architectures(bare) == cuda_gpus.architectures(running) == [int(capability.replace(".", ""))]
    assert (len(cuda_gpus.gpus(bare)), running.gpus[0].name) == (1, name)

    done = plan(bare, cuda_driver=True, **CUDA)
    step = done.drivers["cuda.driver"]
    assert (step.version, step.options["modules"], versions(done)["cuda"]) == (driver, modules, toolkit)


def test_a_driver_too_old_to_state_the_architecture_leaves_that_to_the_bus(probed):
    smi = "case $2 in *compute_cap*) echo 'Field \"compute_cap\" is not a valid field to query.'; exit 2 ;; esac\n"
    host = probed(["102d"], smi + 'case $2 in --query-gpu=*) echo "470.256.02, Tesla K80" ;; esac')
    done = plan(host, **CUDA)
    assert (versions(done)["cuda"], done.steps["cuda"].entry["proved_for"]["architectures"]) == ("11.8", [37])


@pytest.mark.parametrize("has_driver", [True, False], ids=["nvidia-smi", "PCI ids alone"])
@pytest.mark.parametrize(
    ("card", "driver", "toolkit", "cause", "fix"),
    [
        (CARDS[2], "580.95.05", "13", "needs CUDA 8.0 to 12.9", 'cuda_version: "12.9"'),
        (CARDS[6], "580.95.05", "10.1", "needs CUDA 11.1 or later", 'cuda_version: "12.1"'),
        (CARDS[5], "570.124.06", "13.0", "needs driver 580 or newer", 'cuda_version: "12.9"'),
    ],
    ids=["GTX 1080 with 13", "RTX 3090 with 10.1", "driver too old"],
)
def test_plan_refuses_with_the_fix(probed, has_driver, card, driver, toolkit, cause, fix):
    device, name, capability, *_ = card
    host = probed([device], smi_of(driver, capability, name) if has_driver else NO_DRIVER)
    variables = CUDA | ({} if has_driver else {"cuda_driver": True, "cuda_driver_version": driver})
    refused = said(plan(host, cuda_version=toolkit, **variables), "ERROR")
    assert cause in refused and fix in refused
    assert not plan(host, cuda_version=fix.split('"')[1], **variables).refused


def test_a_gpu_with_no_driver_is_named_with_the_way_to_get_one(probed):
    refused = said(plan(probed(["2330"]), **CUDA), "ERROR")
    assert "Hopper GH100" in refused and "cuda_driver" in refused
