"""What the terminal says about made-up fleets."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostforge import Check, ComponentReport, Failure, HostReport, PlannedBuild, Report
from hostforge.display import findings, oddities
from hostforge.display.names import brief, ranges
from tests.support import reports
from tests.support.reports import CPU, GPU, NPU, RUN, fleet, host, shown


def expanded(text):
    for part in text.split(", "):
        before, inner, after = re.fullmatch(r"([^[]*)(?:\[(.*)\])?(.*)", part).groups()
        for run in inner.split(",") if inner else ():
            first, last = run.split("-")[0], run.split("-")[-1]
            yield from (f"{before}{number:0{len(first)}}{after}" for number in range(int(first), int(last) + 1))
        yield from [] if inner else [before]


@pytest.mark.parametrize(
    ("names", "text"),
    [
        ([f"gpu{n:03}" for n in range(1, 121)], "gpu[001-120]"),
        (["gpu10", "gpu9", "gpu", "gpu12", "login"], "gpu, gpu[9-10,12], login"),
        (["r1n07-ib0", "r1n08-ib0", "r1n09-ib0", "r2n07-ib0"], "r1n[07-09]-ib0, r2n07-ib0"),
        (["192.0.2.9", "192.0.2.10"], "192.0.2.[9-10]"),
    ],
)
def test_names_become_ranges(names, text):
    assert ranges(names) == text


@given(st.sets(st.from_regex(r"[ab]?[019]{0,3}(-[01]{1,2})?x?", fullmatch=True).filter(bool), min_size=1, max_size=20))
def test_ranges_name_every_host_once_and_no_other(names):
    assert sorted(expanded(ranges(names))) == sorted(names)
    listed, more = re.fullmatch(r"(.*?)(?: and (\d+) more)?", brief(names, 30)).groups()
    assert len(names & set(expanded(listed))) + int(more or 0) == len(names)


def test_250_equal_hosts_take_a_row_for_each_kind_and_none_is_odd():
    text = shown(fleet("status"))
    assert re.search(r"^gpu\[001-160\] +160 +ok +26.9.1 +22.1.8 +12.9 +0.27.0", text, re.MULTILINE)
    assert "last run cpu[1-20], gpu[001-160], npu[01-70]: 20261224-090000-77aa" in text
    assert len(text.splitlines()) <= 8 and "odd" not in text


def test_status_points_at_the_odd_hosts_among_100_unreachable():
    report = reports.troubled_status()
    text = shown(report)
    assert [line.removeprefix("odd     ") for line in text.splitlines() if line.startswith("odd")] == [
        "gpu017: tvm 0.26.0, where 93 peers have 0.27.0",
        'gpu042: "7 GPU(s): H100, driver 580.65", where 93 peers report "8 GPU(s): H100, driver 580.65"',
        "npu09: scipy added by hand to mindspore, where 43 peers have nothing added",
        "cpu3: no tvm, where 11 peers have 0.27.0",
    ]
    (named,) = re.findall(r"UNREACHABLE (.*) \(100 hosts\)", text)
    assert set(expanded(named)) == {name for name, one in report.hosts.items() if one.failure}
    assert len(text.splitlines()) <= 26


@pytest.mark.parametrize(
    ("hosts", "odd"),
    [
        ({"ada": GPU, "bob": GPU, "eve": GPU | {"llvm": "18"}}, ["eve"]),
        ({"a1": GPU, "a2": GPU | {"llvm": "18"}}, []),
        ({f"n{n}": GPU if n < 12 else NPU if n < 22 else CPU for n in range(26)}, []),
        ({f"{kind}{n}": GPU | {"llvm": kind} for kind, count in (("new", 30), ("old", 3)) for n in range(count)}, []),
    ],
)
def test_a_kind_of_host_is_not_odd_and_two_have_no_majority(hosts, odd):
    report = Report("status", {name: host(versions) for name, versions in hosts.items()})
    assert [name for names in oddities.differences(report).values() for name in names] == odd


def test_100_failures_of_one_cause_are_told_once_and_another_cause_apart():
    text = shown(reports.troubled_apply())
    assert text.count(reports.COMPILER_ERROR) == 1 and "FAILED gpu[060-159] (100 hosts)" in text
    assert "FAILED gpu160" in text and "Killed signal" in text
    assert "gpu[002-059]: tvm 0.28.0, unpacked from a shared build: compiled" in text
    assert "gpu001: tvm: 412 tests passed" in text
    assert f"switched 59 hosts. To undo it, with the same -i and -b: hostforge rollback --run {RUN}" in text


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Could not resolve hostname x.lan: unknown", "Could not resolve hostname y.lan: unknown", True),
        ("me@fe80::1: Permission denied (publickey).", "me@h.lan: Permission denied (publickey).", True),
        ("connect to host x port 22: Connection refused", "connect to host x port 22: No route to host", False),
        ("CUDA error 35", "CUDA error 100", False),
        ("driver 535.1 is too old", "driver 470.2 is too old", False),
    ],
)
def test_failures_are_alike_only_if_their_cause_is(one, other, alike):
    hosts = {name: HostReport("failed", failure=Failure("", text)) for name, text in (("h1", one), ("h2", other))}
    assert len(findings.failures(Report("apply", hosts))) == (1 if alike else 2)


def test_250_hosts_that_all_differ_still_fit_and_the_record_is_named():
    report = fleet("status")
    for number, one in enumerate(report.hosts.values()):
        one.components["conda"].installed, one.last_run = f"1.{number}", f"2026-{number}"
        one.checks.append(Check("WARNING", f"error {number}"))
        one.status, one.failure = "failed", Failure("Prove", f"exit status {number}")
    text = shown(report)
    assert len(text.splitlines()) < 80 and "and 230 more rows" in text and report.record in text


def test_a_narrow_terminal_breaks_no_version():
    text = shown(fleet("status"), width=60)
    assert "gpu[001-160] (160): ok\n  conda 26.9.1, llvm 22.1.8, cuda 12.9, tvm 0.27.0" in text


def test_a_plan_counts_its_builds_and_says_where_for_whom_and_why():
    report = fleet("plan")
    for number, (name, one) in enumerate(report.hosts.items()):
        one.checks.append(Check("PASS", f"Disk: about 900 MB needed, {number + 10}.0 GB available"))
        if name.startswith("gpu"):
            one.status = "changed"
            one.components["tvm"] = ComponentReport("unpack" if number else "build", "0.28.0", "tvm_ref changed")
    report.builds = [PlannedBuild("tvm", "gpu001", [name for name in report.hosts if "gpu" in name], "one fingerprint")]
    report.builds += [PlannedBuild("llvm", f"cpu{n}", [f"cpu{n}"], "a checkout") for n in range(1, 21)]
    text = shown(report)
    assert "21 builds for 180 hosts:\nbuilder gpu001: tvm, for gpu[001-160] (160 hosts): one fingerprint\n" in text
    assert "builder cpu[1-20]: llvm, for its own use: a checkout" in text
    assert "unpack  gpu[002-160]: tvm 0.28.0: tvm_ref changed" in text and "0.28.0 (unpack)" in text
    assert "Disk: about 900 MB needed, 10.0 GB to 259.0 GB available" in text


def changed(verb, outcome, **fields):
    one = host(CPU, status="changed", **fields)
    one.components["tvm"] = ComponentReport("install", "0.28.0", "tvm_version changed", installed="0.27.0")
    one.checks.append(Check("PASS", outcome))
    return shown(Report(verb, {"cpu1": one}, run=RUN))


def test_what_is_only_staged_is_not_offered_for_use_or_rollback():
    text = changed("apply", "Staged tvm 0.28.0")
    assert "cpu1: Staged tvm 0.28.0" in text and "0.28.0 (staged)" in text and "1 staged" in text
    assert "To use it" not in text and "rollback" not in text and "glibc" not in text


def test_rollback_tells_its_outcome_and_the_way_forward():
    text = changed("rollback", "Back on generation 3", switched=True)
    assert "cpu1: Back on generation 3" in text and "1 rolled back" in text and "--release-hold" in text
    assert "To undo it" not in text


@pytest.mark.parametrize("verb", ["lock", "bundle"])
def test_lock_and_bundle_tell_of_their_file_and_of_no_change_to_a_host(verb):
    text = changed(verb, "Wrote the file")
    assert "PASS    Wrote the file" in text and "changed" not in text and "0.28.0" not in text


def test_a_hosts_text_is_neither_markup_nor_an_escape():
    hostile = "[/bold][link=x]\x1b]0;title\x07\x1b[2J"
    one = host({hostile: hostile}, status="failed", failure=Failure(hostile, hostile, hostile, lines=[hostile]))
    text = shown(Report("apply", {hostile: one}))
    assert text.count("[/bold][link=x]") == 8 and "\x1b" not in text and "\x07" not in text
