"""A seed of each kind of fault, and of each phase. docs/faults.md has the full run."""

import pytest

from tests.faults import phases
from tests.faults.campaign import run_seeds
from tests.faults.trial import CELLS

# 457 cuts the power just after a switch, and 13612 has gc take the prefix that a switch is about to use.
SEEDS = [234, 6, 19, 32, 41, 47, 63, 94, 457, 13612]


@pytest.mark.hosts
def test_a_host_stays_proved_and_one_apply_recovers():
    records = list(run_seeds(SEEDS, lanes=2))
    assert [record for record in records if "failure" in record or not record["landed"]] == []
    assert {record["kind"] for record in records} == {kind.__name__ for kind, _ in CELLS}
    assert {record["phase"] for record in records} == set(phases.PHASES)
