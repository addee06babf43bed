"""Runs a few trials of meta_schedule, which train XGBoost, and checks the best schedule."""

import matmul
import tvm
from tvm.s_tir import meta_schedule

TRIAL_COUNT = 4

if __name__ == "__main__":
    target = tvm.target.Target({"kind": "llvm", "num-cores": 2})
    function = matmul.create_function()
    database = meta_schedule.tune_tir(
        function,
        target,
        "tuning",
        TRIAL_COUNT,
        num_trials_per_iter=TRIAL_COUNT,
        # Each worker first imports TVM's tensor intrinsics, which alone can take the default 30 seconds.
        builder=meta_schedule.builder.LocalBuilder(max_workers=1, timeout_sec=300),
        strategy=meta_schedule.search_strategy.EvolutionarySearch(
            population_size=16, init_min_unmeasured=4, genetic_num_iters=1
        ),
    )
    # A trial that could not be built or run is recorded with 1e10 seconds.
    seconds = [float(record.run_secs[0]) for record in database.get_all_tuning_records()]
    assert len(seconds) == TRIAL_COUNT and max(seconds) < 1, seconds
    schedule = meta_schedule.tir_integration.compile_tir(database, function, target)
    matmul.check_result(tvm.compile(schedule.mod, target=target), tvm.cpu())
    print("passed")
