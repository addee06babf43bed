"""From bare hosts to proven ones, with nothing in the controller's cache or in theirs."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from benchmarks import sides
from benchmarks.bench import ALL_FIVE, IN_MEMORY, Bench
from benchmarks.fleet import Containers, Fleet
from benchmarks.measure import Command, Figures, Outcome, Side, require
from tests.lab.podman import podman

# Ten hosts with LLVM too would take 60 GB.
FLEET_COMPONENTS = ("conda", "toolchain", "tvm")
GIGABYTES_PER_HOST = 4


def one_host(bench: Bench) -> Figures:
    with closing(Containers("bare", IN_MEMORY)) as containers:
        row = _Row(bench, containers, ALL_FIVE)
        return bench.interleave({"hostforge": row.hostforge(1), "conda plus pip": row.peer(1, bench.peers().by_hand)})


def ten_hosts(bench: Bench) -> Figures:
    """On disk, as ten roots do not fit in memory."""
    count, peers = bench.size(10), bench.peers(FLEET_COMPONENTS)
    free = shutil.disk_usage(podman("info", "--format", "{{.Store.GraphRoot}}")).free / 1e9
    require(free > count * GIGABYTES_PER_HOST, f"Podman needs {count * GIGABYTES_PER_HOST} GB, and has {free:.0f}.")
    with closing(Containers("bare", [])) as containers:
        row = _Row(bench, containers, FLEET_COMPONENTS)
        return bench.interleave(
            {
                "hostforge, 1 host": row.hostforge(1),
                "hostforge": row.hostforge(count),
                "playbook": row.peer(count, partial(peers.playbook, connected=False)),
            }
        )


class _Row:
    def __init__(self, bench: Bench, containers: Containers, components: Sequence[str]) -> None:
        self.bench, self.containers, self.components = bench, containers, components
        self.cache = bench.scratch / "empty-cache"
        # Provisioning each side's root is what warms the mirror.
        _ = bench.provisioned_options

    def hostforge(self, count: int) -> Side:
        def prepare() -> Command:
            command = sides.hostforge(self._fleet(count), "apply", connected=False)
            return replace(command, environment={**command.environment, "XDG_CACHE_HOME": self.cache})

        def check(outcome: Outcome) -> dict[str, float]:
            sides.check_report(outcome, count, "changed", dict.fromkeys(self.components, "install"))
            shutil.rmtree(self.cache)
            return self._downloaded()

        return Side(prepare, check)

    def peer(self, count: int, command: Callable[[Fleet], Command]) -> Side:
        def check(_: Outcome) -> dict[str, float]:
            sides.check_peer_proofs(self.containers.hosts, self.components)
            return self._downloaded()

        return Side(lambda: command(self._fleet(count)), check)

    def _fleet(self, count: int) -> Fleet:
        self.bench.mirror.take_bytes()
        return self.bench.fleet(self.containers.fresh(count), self.components)

    def _downloaded(self) -> dict[str, float]:
        return {"MB downloaded": round(self.bench.mirror.take_bytes() / 1e6, 1)}
