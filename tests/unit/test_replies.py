"""Whatever a host says, the controller fetches only what the inventory names, and still makes its report."""

import base64
import gzip
import io
import json
import time
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import settings as effort
from hypothesis import strategies as st
from rich.console import Console

from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import RESULT_MARK, result_of
from hostforge import probe, replies
from hostforge.display import page, summary
from hostforge.errors import HostforgeError, Refusal
from hostforge.launcher.announcer import Announcer
from hostforge.launcher.events import Collector
from hostforge.planner import builds, work_order
from hostforge.planner.installed import read_installed
from hostforge.planner.lock import Lock
from hostforge.planner.model import Context
from hostforge.planner.operations import OPERATIONS
from hostforge.planner.plan_report import plan_report
from hostforge.progress import FILE_VARIABLE, ProgressReader, ProgressWriter
from hostforge.report import ComponentReport, HostReport, Report
from hostforge.supply import lockfile, pinning
from hostforge.supply.offline import dnf, system
from tests.support.planning import settings
from tests.support.replies import FACTS, MARK, SPOILT, TEXTS, Upstream, probe_output, spoilings, state_after

ENVIRONMENT = {"name": "分析", "packages": ["jq"], "pip": ["plot"], "variables": {"A": "b"}}
NVIDIA = {"hostforge_components": ["conda", "llvm", "cuda", "tvm"], "conda_environments": [ENVIRONMENT]}
NVIDIA |= {"cuda_method": "archive", "tvm_version": "0.13"}
ASCEND = {"hostforge_components": ["mindspore", "graph_autofusion"], "mindspore_target": "ascend"}
ASCEND |= {"cann_toolkit_accept_eula": True, "cann_toolkit_soc": "910b", "cann_toolkit_version": "9.0.0"}
STATUS = {"state": "running", "attempt": "1", "step": "Compile", "jobs": 2, "fraction": 0.5, "seconds_left": 9}
RESULT = {"changed": True, "component": "tvm", "proved": "tvm", "version": "1", "summary": "It ran.", "notes": ["a"]}
RESULT |= {"checks": [{"level": "PASS", "message": "a", "fix": ""}], "freed": 1, "prefixes": ["a"], "spared": ["a"]}
RESULT |= {"msg": "a", "fix": "a", "lines": ["a"], "log": "/a", "status": STATUS, "results": [{"failed": True}]}


@cache
def honest(ascend=False, damaged=False):
    state = state_after(ASCEND if ascend else NVIDIA)
    for found in state["inspected"].values():
        found["damage"] = ["a file is missing"] * damaged
    return state


def fetched_for(output, operation="apply", variables=NVIDIA):
    """Every question to upstream, and every file for the host, as text."""
    chosen, host = settings(**variables), probe.parse(output)
    context, upstream = Context(chosen, host, read_installed(host, {})), Upstream(chosen)
    plan = OPERATIONS[operation](context, upstream)
    plan_report(plan, context)
    return json.dumps([upstream.questions, work_order.work_order(plan, context, upstream, operation).get("files")])


def receipt_of(state, name):
    return state["inspected"][state["components"][name]["prefix"]]["receipt"]


@pytest.mark.parametrize("ascend", [False, True])
def test_an_honest_host_is_believed(ascend):
    assert probe.parse(probe_output(honest(ascend))).state == honest(ascend)


@effort(max_examples=150)
@given(st.booleans().flatmap(lambda damaged: spoilings(honest(damaged=damaged))), st.sampled_from([*OPERATIONS]))
def test_a_spoilt_state_names_nothing_to_fetch(state, operation):
    for verb in {"apply", operation}:
        try:
            assert MARK not in fetched_for(probe_output(state), verb)
        except HostforgeError:
            pass
        except KeyError as error:
            # Which inputs a receipt must have is each component's affair. That host's task fails.
            assert any(error.args[0] in found["receipt"]["inputs"] for found in honest()["inspected"].values())


SECTIONS = [*FACTS, "gpus", "pci", "gcc", "gcc_version", "llvm_config", "cann", "cann_path", "npus", "npu_driver"]
LINES = st.lists(st.sampled_from([text for text in SPOILT if isinstance(text, str)]), min_size=1, max_size=3)


@given(st.dictionaries(st.sampled_from(SECTIONS), LINES.map(" ".join), max_size=2), st.sampled_from([NVIDIA, ASCEND]))
@example({"glibc": "glibc 2." + "9" * 5000}, NVIDIA)
@example({"gpus": "9" * 5000 + ".1, 8.6, A10"}, NVIDIA)
def test_spoilt_facts_are_planned_for_or_refused_and_name_nothing_to_fetch(sections, variables):
    with suppress(HostforgeError):
        assert MARK not in fetched_for(probe_output(**sections), variables=variables)


@pytest.mark.parametrize("kind", ["tree", "patches", "files", "conda", "other"])
@pytest.mark.parametrize("name", ["llvm", "cuda"])
def test_a_receipt_cannot_have_a_repair_fetch_from_a_place_of_its_own(name, kind):
    state = json.loads(json.dumps(honest(damaged=True)))
    packages = receipt_of(state, name)["packages"]
    planted = {"filename": "source.tar.gz", "sha256": "0" * 64, "kind": "git", "commit": "0" * 40}
    packages[kind] = [file | {"location": f"/{MARK}"} for file in packages.get(kind) or [planted]]
    assert MARK not in fetched_for(probe_output(state))


def test_a_receipt_of_the_wrong_shape_is_damage():
    state = json.loads(json.dumps(honest()))
    receipt_of(state, "llvm")["packages"] = ["a"]
    installed = read_installed(probe.parse(probe_output(state)), {})
    assert [name for name, found in installed.items() if found.damage] == ["llvm"]


def test_one_hosts_impossible_receipt_costs_only_its_own_part_of_a_lock(tmp_path, monkeypatch):
    for name in ("Resolver", "OfflineResolver"):
        monkeypatch.setattr(pinning, name, Upstream)
    state = json.loads(json.dumps(honest(ascend=True)))
    (tree,) = receipt_of(state, "graph_autofusion")["packages"]["tree"]
    del tree["kind"], tree["commit"]
    hosts = {"odd": probe_output(state), "well": probe_output(honest(ascend=True))}
    targets = [pinning.Target(name, settings(**ASCEND), probe.parse(output)) for name, output in hosts.items()]

    (locking := pinning.Pinning(Lock(tmp_path), targets, upgrades=False)).run()

    assert [bool(target.error) for target in targets] == [True, False]
    assert lockfile.from_data(lockfile.as_data(locking.lock), tmp_path).platforms


def shown(action, outcome, result):
    report = Report("apply", {"gpu1": HostReport(components={"tvm": ComponentReport("install", "1", "new")})})
    data = {"host": "gpu1", "task": "A step", "task_action": action, "res": result}
    Collector(report, Announcer(None)).handle({"event": f"runner_on_{outcome}", "event_data": data})
    summary.show(report, Console(file=(terminal := io.StringIO())))
    assert b"<script" not in page.render(report).encode()
    text = terminal.getvalue().encode().decode()
    assert not set(text) & set("\x1b\x07\u202e")
    assert len(json.dumps(report.as_json(), allow_nan=False)) < 100_000
    return text


@effort(max_examples=40)
@given(spoilings(RESULT), st.sampled_from(["proof", "collect_garbage"]), st.sampled_from(["ok", "failed"]))
@example(RESULT | {"checks": [{"level": "PASS"}]}, "proof", "ok")
@example(RESULT | {"checks": [{"level": "PASS", "message": "a", "fix": "", "more": 1}]}, "proof", "ok")
@example(RESULT | {"msg": "a" * 1_000_000}, "proof", "failed")
@example({}, "collect_garbage", "ok")
def test_a_spoilt_result_is_still_reported(result, module, outcome):
    reply = {"rc": 0, "stdout": RESULT_MARK + json.dumps(result), "stderr": ""}
    shown(f"hostforge.stack.{module}", outcome, result_of(module, reply))


def test_a_users_own_task_may_give_any_result():
    result = {"results": ["Installed: slurm"], "checks": 3, "report": "all well", "lines": 2, "msg": "It is busy."}
    assert "It is busy." in shown("ansible.builtin.dnf", "failed", result)


def test_a_second_line_cannot_pass_for_a_finding():
    text = shown("hostforge.stack.proof", "ok", {"proved": "tvm", "summary": "It ran.\nERROR   gpu2: burnt"})
    assert "gpu2: burnt" in text and "\nERROR" not in text


@pytest.mark.parametrize("key", ["ansible_facts", "_ansible_no_log", "add_host", "warnings", "skipped", "queued_steps"])
def test_a_result_cannot_instruct_ansible(key):
    assert replies.module_result(json.dumps({"changed": True, key: ["a"]})) == {"changed": True}


@given(spoilings(STATUS))
def test_a_spoilt_build_status_gives_one_line_of_progress_or_none(tmp_path_factory, spoilt):
    if status := replies.parsed(json.dumps(spoilt), replies.BUILD_STATUS):
        reader = ProgressReader(path := tmp_path_factory.mktemp("progress") / "file")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(FILE_VARIABLE, str(path))
            ProgressWriter("gpu1").update(builds.describe(status), status.get("fraction"))
        ((_, text, fraction),) = reader.updates()
        assert text.isprintable() and len(text) <= 300 and 0 <= (fraction or 0) <= 1


def test_a_long_reply_is_read_quickly():
    started = time.process_time()
    with pytest.raises(Refusal):
        probe.parse(probe_output(gpus="1\n" * 5_000_000))
    assert len(probe.parse(probe_output(name="a" * 5_000_000)).name) == probe.MAX_LINE_LENGTH
    assert time.process_time() - started < 2


@pytest.mark.parametrize("line", ["sources", "sources a /a", "sources YWJj /a", "sources BOMB /a"])
def test_spoilt_package_settings_are_refused(line):
    bomb = base64.b64encode(gzip.compress(bytes(system.MAX_UNPACKED_BYTES + 1), 1)).decode() if "BOMB" in line else ""
    with pytest.raises(Refusal, match="cannot be read"):
        system.package_files(probe.parse(probe_output(package_files=line.replace("BOMB", bomb))))


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_a_hosts_repositories_name_no_file_or_directory_on_the_controller(text):
    given_text = (
        "[base]\nbaseurl=http://a/\n  http://b/\ncachedir=/etc\ngpgkey=file:///a\n  file:///b\rsslclientkey=/k\n"
    )
    given_text += f"[../{text}]\nenabled=0\n"
    assert dnf.harmless(given_text) == "[base]\nbaseurl=http://a/ http://b/\n"
