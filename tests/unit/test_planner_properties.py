"""Any set that the planner accepts fits every table, and any fix that it suggests is accepted."""

import json
import os
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from hostforge.probe import Gpu
from hostforge.supply import probes
from tests.support import oracle
from tests.support.oracle import CANN, CUDA, LLVM, MINDSPORE, TABLES, TVM
from tests.support.planning import DEBIAN, actions, after, plan, said, with_npus

CASES = int(os.environ.get("HOSTFORGE_PLANNER_CASES", "400"))
CONSENT = dict.fromkeys(["cuda_accept_eula", "cann_toolkit_accept_eula", "msvc_accept_eula"], True)
SYSTEMS = [("debian", "11", "2.31"), ("debian", "12", "2.36"), ("debian", "13", "2.41"), ("ubuntu", "18.04", "2.27")]
PYTHONS = TABLES["conda"]["pythons"]
CHOICES = {
    "conda_version": ["25", *TABLES["conda"]["releases"]],
    "llvm_version": [*map(str, range(8, 23)), *(row["version"] for row in LLVM["archives"])],
    "llvm_method": ["conda", "archive", "source", "package"],
    "llvm_assertions": [True],
    "cuda_version": ["11", "12", *CUDA["releases"]],
    "cuda_method": ["conda", "archive", "runfile", "package", "installer"],
    "cuda_architectures": [[37], [61], [86], [61, 90], [120], [35, 120]],
    "tvm_version": ["0.25", *TVM["wheels"], *TVM["tags"]],
    "tvm_method": ["wheel", "source"],
    "tvm_python": PYTHONS,
    "tvm_cuda": [True],
    "tvm_tvmc": [True, False],
    "tvm_profiler": [True, False],
    "mindspore_version": ["2.7", *MINDSPORE["wheels"], *MINDSPORE["tags"]],
    "mindspore_method": ["wheel", "source"],
    "mindspore_python": PYTHONS,
    "mindspore_target": ["gpu", "ascend"],
    "cann_toolkit_version": ["8", "8.3", *CANN["releases"]],
    "cann_toolkit_python": PYTHONS,
    "graph_autofusion_version": ["9", *CANN["releases"]],
    "graph_autofusion_python": PYTHONS,
    "msvc_version": ["2017", "2019", "2022"],
}


def with_a_gpu(random, host):
    gpu = Gpu("GPU", random.choice([37, 61, 75, 86, 90, 120]))
    return replace(host, gpus=(gpu,), driver=random.choice(["440.33", "470.256", "526.1", "535.1", "595.45"]))


def linux_host(random):
    host = DEBIAN
    if random.random() < 0.5:
        driver = random.choice([[], ["Version=24.1.rc2"], ["Version=25.0.rc1"], ["Version=25.5.0"]])
        host = with_npus(random.choice(["0xd500", "0xd802", "0xd803", "0xd806"]), npu_driver=driver, npus=["davinci0"])
    system, release, glibc = random.choice(SYSTEMS)
    host = replace(host, system=system, release=release, glibc=glibc, machine=random.choice(["x86_64", "aarch64"]))
    return replace(host, gcc="/usr/bin/g++", gcc_major=random.choice([7, 12, 14])) if random.random() < 0.5 else host


def windows_host(random):
    host, toolsets = (
        probes.of_platform("win-64"),
        random.sample(["14.16", "14.29", "14.38", "14.50"], random.randrange(3)),
    )
    return replace(host, sections={**host.sections, "msvc": [f"{name}.1 C:/VS/{name}" for name in toolsets]})


def variables_for(random, host):
    roles = ["conda", "llvm", "cuda", "tvm"]
    roles += ["msvc"] if host.is_windows else ["mindspore", "cann_toolkit", "graph_autofusion"]
    share = random.choice([0.1, 0.25, 0.5])
    variables = {name: random.choice(options) for name, options in CHOICES.items() if random.random() < share}
    variables |= {} if host.pci else {"cann_toolkit_soc": random.choice(["910b", "A3", "950"])}
    return CONSENT | variables | {"hostforge_components": random.sample(roles, random.randint(1, 4))}


def suggested(done, lead="The nearest set that works has"):
    named = said(done, "ERROR").partition(lead)[2].partition(". ")[0]
    return {name: json.loads(value) for name, value in re.findall(r'(\w+): ("[^"]*"|false|true)', named)}


def advised(done, variables):
    """The changes that each piece of advice in words stands for."""
    error = said(done, "ERROR")
    for names in re.findall(r"Unsetting ([\w, ]+) (?:solves it|allows a wheel)", error):
        yield dict.fromkeys(names.split(", "))
    for number in map(int, re.findall(r"Taking (\d+) out of cuda_architectures", error)):
        yield {"cuda_architectures": [other for other in variables["cuda_architectures"] if other != number]}
    for name, methods in re.findall(r"(\w+) \w+ is for Linux hosts. On Windows, use ([\w, ]+)", error):
        yield {name: methods.split()[0].strip(",")}
    if "Set mindspore_target to cpu" in error:
        yield {"mindspore_target": "cpu"}


@pytest.fixture(scope="module", params=[linux_host, windows_host])
def cases(request):
    """Each is a host, what it has installed, its variables and its plan. A host often has the last accepted set."""
    found, host, installed = [], None, {}
    for seed in range(CASES):
        random = Random(seed)
        if not installed or random.random() < 0.5:
            host, installed = request.param(random), {}
            host = with_a_gpu(random, host) if random.random() < 0.4 else host
        variables = variables_for(random, host)
        found.append((host, installed, variables, done := plan(host, installed, **variables)))
        installed = installed if done.refused else after(done, installed)
    return found


def test_an_accepted_set_fits_every_table(cases):
    seen = Counter()
    for host, _, variables, done in cases:
        if not done.refused:
            oracle.check(host, variables, done)
            seen.update(done.steps.keys())
    roles = {"conda", "llvm", "cuda", "tvm", "msvc"} if cases[0][0].is_windows else oracle.CHECKS
    assert min(seen[role] for role in roles) >= 10, seen


def test_a_suggested_set_is_accepted_and_fits_every_table(cases):
    followed = 0
    for host, installed, variables, done in cases:
        assert all(check.fix for check in done.checks if check.level == "ERROR")
        if fixes := suggested(done):
            mended = plan(host, installed, **variables | fixes)
            assert not mended.refused, (variables, said(done, "ERROR"), said(mended, "ERROR"))
            oracle.check(host, variables | fixes, mended)
            followed += 1
    assert followed >= 30


def test_advice_in_words_ends_the_refusal_that_it_was_given_for(cases):
    followed = 0
    for host, installed, variables, done in cases:
        for change in advised(done, variables):
            mended = plan(host, installed, **variables | change | suggested(done, "Also set"))
            assert said(mended, "ERROR") != said(done, "ERROR"), (variables, change)
            if not mended.refused:
                oracle.check(host, variables | change | suggested(done, "Also set"), mended)
                followed += 1
    assert followed >= 10


def test_a_second_plan_keeps_everything(cases):
    for host, installed, variables, done in cases:
        # These records lack what CANN's installer would have placed.
        if not done.refused and "cann_toolkit" not in done.steps:
            second = plan(host, after(done, installed), epoch="later", **variables)
            assert set(actions(second).values()) == {"keep"}
            assert not any(step.proves for step in second.steps.values())


def test_an_open_method_follows_a_variable_that_only_another_can_honour():
    def methods(done):
        return [done.steps[name].receipt["method"] for name in ("llvm", "tvm")]

    built = plan(DEBIAN, after(plan()), llvm_assertions=True, tvm_build_type="Debug")
    assert methods(built) == ["source", "source"]
    unpacked = plan(DEBIAN, after(built), llvm_source="https://files.example/LLVM-22.1.2-Linux-X64.tar.xz")
    assert methods(unpacked) == ["archive", "source"]
