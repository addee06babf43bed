"""Runs seeds on several rigs at once, and tabulates their records."""

import os
import queue
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path

from tests.faults import mirror, phases, rig
from tests.faults.trial import CELLS, Start, Trial


def run_seeds(seeds, lanes):
    """Yields each seed's record as it ends."""
    with ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="faults-", dir="/dev/shm")))
        mirror.publish(www := directory / "www")
        names = [f"faults-{os.getpid()}-{lane}" for lane in range(lanes)]
        rigs = [stack.enter_context(rig.running(name, directory / name.rpartition("-")[2], www)) for name in names]
        start, idle = Start(rigs[0], directory / "start"), queue.SimpleQueue()
        for each in rigs:
            idle.put(each)

        def run(seed):
            taken = idle.get()
            try:
                return Trial(seed, taken, start).carry_out()
            finally:
                idle.put(taken)

        pool = ThreadPoolExecutor(lanes)
        stack.callback(pool.shutdown, cancel_futures=True)
        yield from (future.result() for future in as_completed([pool.submit(run, seed) for seed in seeds]))


def table(records):
    """Each cell is passed/landed."""
    landed = Counter((record["kind"], record["phase"]) for record in records if record["landed"])
    failed = Counter((r["kind"], r["phase"]) for r in records if r["landed"] and "failure" in r)
    rows = [["Fault", *phases.PHASES], ["---"] * (1 + len(phases.PHASES))]
    for kind in dict.fromkeys(kind.__name__ for kind, _ in CELLS):
        cells = [(kind, phase) for phase in phases.PHASES]
        counts = [f"{landed[cell] - failed[cell]}/{landed[cell]}" if landed[cell] else "-" for cell in cells]
        rows.append([kind.replace("_", " ").capitalize(), *counts])
    missed = sorted(record["seed"] for record in records if not record["landed"])
    totals = f"{landed.total()} landed, {failed.total()} of them failed; {len(missed)} missed {missed or ''}"
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", totals])
