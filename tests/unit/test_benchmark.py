"""The benchmark's instruments: a wrong one would give wrong figures quietly."""

import json
import socket
import sys
import time
from xml.etree import ElementTree

import httpx
import pytest

from benchmarks import report, results, sides, targets
from benchmarks.delay import delayed
from benchmarks.measure import Command, NotDone, Outcome, Side, interleave
from benchmarks.mirror import mirroring
from tests.support.web import serving

CIRCUMSTANCES = {"date": "2027-01-02", "commit": "abc1234", "hardware": "2 cores", "versions": {"pyinfra": "3"}}


def row(**seconds):
    return CIRCUMSTANCES | {"figures": {name.replace("_", " "): {"seconds": each} for name, each in seconds.items()}}


def recording(order, name):
    return Side(lambda: order.append(name) or Command(["true"]), lambda _: None)


def test_sides_take_turns_until_their_budget_is_spent():
    order = []
    slow = Side(lambda: order.append("slow") or Command(["sleep", "1"]), lambda _: {"calls": 1})
    figures = interleave({"a": recording(order, "a"), "slow": slow, "b": recording(order, "b")}, repeats=2, budget=1)
    assert order == ["a", "slow", "b", "a", "b"]
    assert figures["slow"]["seconds"][0] >= 1 and figures["slow"]["calls"] == [1]


def test_a_run_that_reached_upstream_is_made_again():
    order, answers = [], iter([False, True, False, False])
    figures = interleave({"a": recording(order, "a")}, repeats=1, budget=0, spoiled=lambda: next(answers))
    assert (order, len(figures["a"]["seconds"])) == (["a", "a"], 1)


def test_a_failed_command_gives_no_figure():
    with pytest.raises(NotDone, match="exited with 1"):
        interleave({"a": Side(lambda: Command(["false"]), lambda _: None)}, repeats=1, budget=0)


def test_memory_counts_the_children():
    holder = "import time; held = b'x' * 80_000_000; time.sleep(0.5)"
    outcome = Command(["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", holder]).run(watches_memory=True)
    assert 80e6 < outcome.peak_bytes < 130e6


@pytest.mark.parametrize(
    ("count", "status", "action", "proof"),
    [(2, "ok", "keep", "ran"), (1, "changed", "keep", "ran"), (1, "ok", "repair", "ran"), (1, "ok", "keep", "")],
)
def test_a_report_of_other_work_is_refused(count, status, action, proof):
    host = {"status": status, "components": {"tvm": {"action": action, "proof": proof}}}
    with pytest.raises(NotDone):
        sides.check_report(Outcome(1, json.dumps({"hosts": {"a": host}}), ""), count, "ok", {"tvm": "keep"})


def test_a_peer_that_changed_something_is_refused():
    recap = "a   : ok=2    changed=0    unreachable=0    failed=0    skipped=0\n"
    sides.check_recap_unchanged(Outcome(1, recap, ""), 1)
    with pytest.raises(NotDone):
        sides.check_recap_unchanged(Outcome(1, recap.replace("changed=0", "changed=1"), ""), 1)
    with pytest.raises(NotDone):
        sides.check_pyinfra_unchanged(Outcome(1, "", "[a] Ready: deploy.py\n    [a] Success"), 1)


def test_the_mirror_asks_once_and_counts_every_byte(tmp_path):
    (tmp_path / "www/simple/plot").mkdir(parents=True)
    (tmp_path / "www/plot.whl").write_bytes(b"0123456789")
    with (
        serving(tmp_path / "www") as (url, requested),
        mirroring(tmp_path / "kept", {"simple": f"{url}/simple", "files": url}) as mirror,
        httpx.Client(base_url=mirror.url) as client,
    ):
        (tmp_path / "www/simple/plot/index.html").write_text(f'<a href="{url}/plot.whl">')
        assert client.get("/simple/plot/").text == '<a href="/files/plot.whl">'
        assert client.get("/files/none.whl").status_code == 404
        mirror.take_bytes()
        assert client.get("/files/plot.whl").text == "0123456789" and mirror.take_missed()
        assert client.get("/files/plot.whl", headers={"Range": "bytes=7-"}).text == "789"
        assert client.get("/files/none.whl").status_code == client.get("/other/plot.whl").status_code == 404
        assert (mirror.take_bytes(), mirror.take_missed(), len(requested)) == (13, False, 3)


def test_the_proxy_delays_both_ways_and_keeps_the_order():
    sent = b"".join(b"%06d" % number for number in range(500))
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        delayed([server.getsockname()[1]], 0.1) as (port,),
        socket.create_connection(("127.0.0.1", port), timeout=5) as near,
        server.accept()[0] as far,
    ):
        started = time.monotonic()
        for start in range(0, len(sent), 6):
            near.sendall(sent[start : start + 6])
        far.sendall(far.recv(len(sent), socket.MSG_WAITALL))
        near.settimeout(None)
        assert near.recv(len(sent), socket.MSG_WAITALL) == sent
        assert time.monotonic() - started >= 0.1


def test_targets_use_medians_and_tell_a_miss():
    rows = {
        "bare-host": row(hostforge=[10, 30, 90], conda_plus_pip=[57]),
        "cached-build": row(new_host=[5], building=[100]),
    }
    missed, met = targets.lines(rows)
    assert (missed.ours, missed.result, missed.is_met) == ("30 s (10-90)", "1.90x", False)
    assert (met.result, met.is_met) == ("20.00x", True)


def test_the_report_keeps_the_prose_and_the_other_rows(tmp_path):
    stored, page = tmp_path / "results.json", tmp_path / "performance.md"
    results.merge(stored, "bare-host", row(hostforge=[10], conda_plus_pip=[30]))
    results.merge(stored, "cached-build", row(new_host=[50], building=[100]))
    results.merge(stored, "cached-build", row(new_host=[4], building=[100]))
    page.write_text(f"Above\n{report.BEGIN}\nstale\n{report.END}\nBelow\n")

    report.write(results.load(stored), page)

    text = page.read_text()
    assert text.startswith("Above\n") and text.endswith("\nBelow\n") and "stale" not in text
    assert "| 3.00x |" in text and "| 25.00x |" in text and "| 2.00x |" not in text
    assert "25.00x" in "".join(ElementTree.parse(tmp_path / "performance.svg").getroot().itertext())
    page.write_text("Only prose\n")
    with pytest.raises(SystemExit, match="no place for the tables"):
        report.write(results.load(stored), page)
