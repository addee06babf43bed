"""Source builds of the real apache-tvm-ffi, as the submodule of the stand-in for TVM."""

import json
import secrets
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import sides
from benchmarks.bench import DEFAULTS, IN_MEMORY, Bench
from benchmarks.fleet import Containers, Fleet
from benchmarks.measure import Command, Figures, Outcome, Side, interleave, require
from tests.hosts.test_real_ffi import download_source
from tests.lab.hosts import Host
from tests.support.build_faults import BUILD_SESSIONS
from tests.support.controller import REPOSITORY, kill_outright
from tests.support.standin_sources import mirrored

ROOT = "/opt/hostforge"
TREE = f"{ROOT}/builds/tvm/work/tree"
# The small one compiles in less time than the new prefix's environment takes to install, so it shows that cost.
EDITED = {", a small file": "src/support/libinfo.cc", "": "3rdparty/tvm-ffi/src/ffi/object.cc"}
# tvm-ffi is compiled twice, for TVM and for its own Python package, and the proof loads the package.
BARE_NINJA = f"""
set -e; . {ROOT}/builds/tvm/develop.sh; cd {TREE}
ninja; [ ! -f ffi/build.ninja ] || ninja -C ffi
python /proofs/prove_tvm.py '{{}}'
"""


def cached(bench: Bench) -> Figures:
    """TVM alone is timed: conda and LLVM are on the host already, and the toolchain is in the controller's cache."""
    directory, variables = _source(bench)
    # A patch that no earlier run had, so that no earlier build is found.
    patch = directory / "unique.patch"
    patch.write_text(f"--- /dev/null\n+++ b/unique.txt\n@@ -0,0 +1 @@\n+{secrets.token_hex()}\n")
    variables |= {"tvm_patches": [str(patch)]}

    with closing(Containers("builder", IN_MEMORY)) as containers:
        (host,) = containers.first(1)
        fleet = bench.fleet([host], DEFAULTS, **variables)
        fleet.connect()
        sides.hostforge(fleet, "apply", "conda", "llvm").run()
        host.run(f"cp -al {ROOT} /opt/without-tvm")
        # A bundle downloads the toolchain without building.
        sides.hostforge(fleet, "bundle", directory / "unused.bundle").run()
        (directory / "unused.bundle").unlink()

        def new_host() -> Command:
            """The root as it was before TVM, which takes far less time than installing conda and LLVM again."""
            host.run(f"rm -rf {ROOT}; cp -al /opt/without-tvm {ROOT}")
            return sides.hostforge(fleet, "apply")

        built = interleave({"building": Side(new_host, partial(_check, action="build"))}, repeats=1, budget=0)
        return built | bench.interleave({"new host": Side(new_host, partial(_check, action="unpack"))})


def rebuilds(bench: Bench) -> Figures:
    directory, variables = _source(bench)
    checkout = directory / "git/tvm"
    mounts = [f"--volume={checkout}:/checkout", f"--volume={REPOSITORY}/roles/tvm/files:/proofs:ro"]
    with closing(Containers("builder", [*IN_MEMORY, *mounts])) as containers:
        (host,) = containers.first(1)
        fleet = bench.fleet([host], DEFAULTS, tvm_checkout="/checkout", tvm_version="0.27.0", **variables)
        fleet.connect()
        sides.hostforge(fleet, "apply", "conda", "llvm").run()
        # This also puts the toolchain in place, so that the cold build only builds.
        figures = _while_building(host, fleet)
        figures |= interleave({"cold": _clean(host, fleet, is_cold=True)}, repeats=1, budget=0)
        figures |= bench.interleave({"warm ccache": _clean(host, fleet, is_cold=False)})
        ninja = Command(["ssh", *fleet.ssh_options(True), fleet.names[0], BARE_NINJA])
        # So that its Python has bytecode, as it would for anyone at work there.
        ninja.run()
        rebuild = sides.hostforge(fleet, "rebuild")
        for label, path in EDITED.items():
            after_an_edit = {
                f"rebuild{label}": _edit(host, checkout / path, rebuild, f"{ROOT}/current/tvm/"),
                f"Ninja{label}": _edit(host, checkout / path, ninja, TREE),
            }
            figures |= bench.interleave(after_an_edit)
        return figures


def _source(bench: Bench) -> tuple[Path, dict[str, object]]:
    directory = Path(tempfile.mkdtemp(dir=bench.scratch))
    ffi = None if bench.is_trial else download_source(directory)
    variables = mirrored("tvm", directory / "git", "0.27.0", ffi_source=ffi)
    return directory, variables | {"tvm_method": "source", "llvm_version": "22"}


def _check(outcome: Outcome, action: str) -> None:
    sides.check_report(outcome, 1, "changed", {"tvm": action})


def _clean(host: Host, fleet: Fleet, is_cold: bool) -> Side:
    def ccache(option: str) -> str:
        return host.run(f". {ROOT}/builds/tvm/develop.sh; ccache {option}").stdout

    def prepare() -> Command:
        ccache("--clear --zero-stats" if is_cold else "--zero-stats")
        if is_cold:
            # With all else that a clean build keeps.
            host.run(f"rm -rf {ROOT}/builds/tvm/work")
        return sides.hostforge(fleet, "rebuild", "tvm", "--clean")

    def check(outcome: Outcome) -> dict[str, float]:
        _check(outcome, "build")
        counts = dict(line.split("\t") for line in ccache("--print-stats").splitlines())
        hits, misses = (
            int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]),
            int(counts["cache_miss"]),
        )
        require(misses if is_cold else hits, f"ccache had {hits} hits and {misses} misses.")
        return {"ccache hits": hits, "ccache misses": misses}

    return Side(prepare, check)


def _edit(host: Host, file: Path, command: Command, result: str) -> Side:
    markers = []

    def prepare() -> Command:
        markers.append(f"edit_{secrets.token_hex(8)}")
        with file.open("a") as source:
            source.write(f'extern "C" __attribute__((visibility("default"))) void {markers[-1]}() {{}}\n')
        return command

    def check(outcome: Outcome) -> None:
        require("and ran it" in outcome.stdout, "The proof did not run.")
        found = host.run(f"grep -rl --include='*.so' {markers[-1]} {result}", check=False)
        require(found.stdout, f"No library under {result} has the edit.")

    return Side(prepare, check)


def _while_building(host: Host, fleet: Fleet) -> Figures:
    """`logs` and `cancel`, once by each route, each on a build that is running."""

    def check_logs(outcome: Outcome) -> None:
        # The API prints nothing, and names the file that has it.
        shown = Path(json.loads(outcome.stdout)["log"]).read_text() if outcome.stdout[:1] == "{" else outcome.stdout
        require("== Try linking LLVM" in shown or "== Configure" in shown, f"No log was shown:\n{shown[-1500:]}")

    def check_cancel(_: Outcome) -> None:
        require(not _is_building(host), "The build goes on.")

    def prepare(route: str, verb: str) -> Command:
        if not _is_building(host):
            _start_building(host, fleet)
        return sides.through(route, fleet, verb)

    checks = {"logs": check_logs, "cancel": check_cancel}
    contenders = {
        f"{verb}, {route}": Side(partial(prepare, route, verb), check)
        for route in sides.ROUTES
        for verb, check in checks.items()
    }
    return interleave(contenders, repeats=1, budget=0)


def _is_building(host: Host) -> bool:
    return bool(host.run(BUILD_SESSIONS).stdout.split())


def _start_building(host: Host, fleet: Fleet) -> None:
    with sides.hostforge(fleet, "rebuild", "tvm", "--clean").start() as controller:
        while not _is_building(host):
            require(controller.poll() is None, "`hostforge rebuild` ended before its build was seen.")
            time.sleep(0.5)
        # The build goes on without it.
        kill_outright(controller)
