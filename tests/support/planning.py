"""Plans for imaginary hosts, with no network."""

import hashlib
from dataclasses import replace
from pathlib import Path

from hostforge.planner.inventory.settings import read_settings
from hostforge.planner.model import Context, Installed
from hostforge.planner.operations import OPERATIONS
from hostforge.probe import NVIDIA, Gpu, Host, PciDevice

DEBIAN = Host(
    name="build1",
    machine="x86_64",
    glibc="2.36",
    root="/opt/hostforge",
    system="debian",
    release="12",
    codename="bookworm",
    family="Debian",
    memory=64 * 10**9,
    disk_free=10**12,
    user="root",
    is_root=True,
    can_become_root=True,
    sections={"cann_disk_free_kib": [str(10**9)]},
)


def with_gpu(name, architecture, driver):
    return replace(DEBIAN, gpus=(Gpu(name, architecture),), pci=(PciDevice(NVIDIA, 0, 0x0302),), driver=driver)


def with_npus(device, kind=0x1200, **sections):
    pci = (PciDevice(0x19E5, int(device, 16), kind),) * 2
    return replace(DEBIAN, pci=pci, sections={**DEBIAN.sections, **sections})


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


class EchoSupplier:
    """Makes one file of each spec. `epoch` stands for the day on which upstream is asked."""

    def __init__(self, epoch=""):
        self.epoch = epoch

    def file(self, source, earlier=None, refresh=False):
        if earlier and not refresh and not source.sha256:
            return earlier
        return {"filename": "file", "key": source.key, "sha256": source.sha256 or digest(source.key + self.epoch)}

    def resolve(self, request, host, earlier):
        def files(specs):
            return [{"filename": spec, "sha256": digest(spec + self.epoch)} for spec in specs]

        return {"conda": earlier["conda"] or files(request.conda), "wheels": files(request.wheels)}

    def offline_files(self, name, options, packages, host):
        return []

    def conda_channel(self):
        return "channel"


def settings(search=(Path("/nonexistent"),), **variables):
    return read_settings(variables, variables.__getitem__, search)


def plan(host=DEBIAN, installed=None, operation="apply", epoch="", **variables):
    return OPERATIONS[operation](Context(settings(**variables), host, installed or {}), EchoSupplier(epoch))


def after(done, before=None):
    """What the host has once a plan has been carried out."""
    assert not done.refused, done.checks
    return (before or {}) | {
        name: Installed(step.entry, {**step.receipt, "version": step.version}, [], [], "proved")
        for name, step in done.steps.items()
    }


def versions(done):
    assert not done.refused, done.checks
    return {name: step.version for name, step in done.steps.items()}


def actions(done):
    assert not done.refused, done.checks
    return {name: step.action for name, step in done.steps.items()}


def said(done, level):
    return " ".join(f"{check.message} {check.fix}" for check in done.checks if check.level == level)
