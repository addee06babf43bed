"""Injects one fault for each seed, and prints the results by kind and phase. Run it as root."""

import argparse
import json
import signal
import sys
from pathlib import Path

from tests.faults.campaign import run_seeds, table

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument("--count", type=int, default=240, help="run the seeds below this number")
parser.add_argument("--seeds", type=int, nargs="+", help="run only these, even if they have passed")
parser.add_argument("--lanes", type=int, default=2, help="how many hosts to use at once")
parser.add_argument("--results", type=Path, help="a file to add records to; seeds that passed in it are not run again")
arguments = parser.parse_args()
# So that the hosts are stopped, and the disks unmounted.
signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

lines = arguments.results.read_text().splitlines() if arguments.results and arguments.results.exists() else []
records = {record["seed"]: record for record in map(json.loads, lines)}
passed = {seed for seed, record in records.items() if record["landed"] and "failure" not in record}
seeds = arguments.seeds or [seed for seed in range(arguments.count) if seed not in passed]
for record in run_seeds(seeds, arguments.lanes) if seeds else []:
    records[record["seed"]] = record
    print(json.dumps(record), file=sys.stderr, flush=True)
    if arguments.results:
        with arguments.results.open("a") as results:
            print(json.dumps(record), file=results)
print(table(records.values()))
sys.exit(any("failure" in record for record in records.values()))
