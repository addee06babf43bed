"""Runs that find nothing to do, on hosts that have all five components."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from benchmarks import sides
from benchmarks.bench import ALL_FIVE, Bench
from benchmarks.delay import delayed
from benchmarks.fleet import Fleet, connected
from benchmarks.measure import Command, Figures, Outcome, Side

VERBS = ("apply", "plan", "status")
CONNECTIONS = {"open": True, "none": False}
ROUND_TRIP = 0.05
MOST_CONTAINERS = 50
# No target names the ordinary playbook here, and it takes a minute for 50.
MOST_FOR_THE_PLAYBOOK = 10


def check_unchanged(outcome: Outcome, count: int) -> None:
    sides.check_report(outcome, count, "ok", dict.fromkeys(ALL_FIVE, "keep"))


def compare(bench: Bench, hosts: int, is_distant: bool = False) -> Figures:
    ports = [host.port for host in bench.provisioned.first(bench.size(hosts))]
    peers, contenders = bench.peers(), {}
    with ExitStack() as stack:
        ports = stack.enter_context(delayed(ports, ROUND_TRIP)) if is_distant else ports
        fleet = stack.enter_context(connected(bench.fleet_at(ports)))
        stack.callback(fleet.disconnect, False)
        for state, is_open in CONNECTIONS.items():
            for verb in VERBS:
                command = sides.hostforge(fleet, verb, connected=is_open)
                contenders[f"{verb}, {state}"] = _side(fleet, command, check_unchanged)
            # The lead at a distance is measured against the fastest peer alone.
            if not is_distant:
                command = peers.playbook(fleet, is_open, mitogen=True)
                contenders[f"Mitogen, {state}"] = _side(fleet, command, sides.check_recap_unchanged)
            if hosts <= MOST_FOR_THE_PLAYBOOK and not is_distant:
                command = peers.playbook(fleet, is_open)
                contenders[f"playbook, {state}"] = _side(fleet, command, sides.check_recap_unchanged)
        # It cannot keep a connection between runs.
        contenders["pyinfra"] = _side(fleet, peers.pyinfra(fleet), sides.check_pyinfra_unchanged)
        guards = peers.pyinfra(fleet, "guards.py")
        contenders["pyinfra, guards only"] = _side(fleet, guards, sides.check_pyinfra_unchanged)
        calls = {verb: _calls_per_host(fleet, verb) for verb in (VERBS if is_distant else VERBS[:1])}
        figures = bench.interleave(contenders)
    for verb, count in calls.items():
        figures[f"{verb}, open"]["calls per host"] = [count]
    return figures


def scale(bench: Bench) -> Figures:
    """250 names, five to a container."""
    ports = [host.port for host in bench.provisioned.first(bench.size(MOST_CONTAINERS))]
    with connected(bench.fleet_at(ports)) as small, connected(bench.fleet_at(ports * 5)) as large:
        # A run of its own, as reading the memory takes time from the others.
        watched = sides.hostforge(large, "apply").run(watches_memory=True)
        check_unchanged(watched, len(large.names))
        fleets = {"50 hosts": small, "250 hosts": large}
        figures = bench.interleave(
            {name: _side(fleet, sides.hostforge(fleet, "apply"), check_unchanged) for name, fleet in fleets.items()}
        )
    figures["250 hosts"]["MB at the peak"] = [round(watched.peak_bytes / 1e6)]
    return figures


def _side(fleet: Fleet, command: Command, check: Callable[[Outcome, int], None]) -> Side:
    def prepare() -> Command:
        fleet.disconnect(False)
        return command

    return Side(prepare, partial(check, count=len(fleet.names)))


def _calls_per_host(fleet: Fleet, verb: str) -> float:
    """An untimed run, which also warms the page cache."""
    counter, calls = fleet.directory / "counting-ssh", fleet.directory / "calls"
    counter.write_text(f'#!/bin/sh\necho >> {calls}\nexec ssh "$@"\n')
    counter.chmod(0o755)
    calls.write_text("")
    command = sides.hostforge(fleet, verb)
    counted = replace(command, environment={**command.environment, "ANSIBLE_SSH_EXECUTABLE": counter})
    check_unchanged(counted.run(), len(fleet.names))
    return len(calls.read_text()) / len(fleet.names)
