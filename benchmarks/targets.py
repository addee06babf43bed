"""What each row's figures are held against."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from benchmarks.results import Rows

SIZES = (1, 10, 50)
Samples = list[float]


@dataclass(frozen=True)
class Line:
    wait: str
    ours: str
    against: str
    result: str
    target: str
    is_met: bool
    # For the chart: how many times as fast, and how many are wanted.
    ratio: tuple[float, float] | None = None


def spread(samples: Samples, unit: str = "s") -> str:
    """The median and, of several runs, the least and the most."""
    middle = median(samples)
    digits = 0 if middle >= 100 or all(value == int(value) for value in samples) else 1 if middle >= 3 else 2
    extremes = f" ({min(samples):.{digits}f}-{max(samples):.{digits}f})" if min(samples) != max(samples) else ""
    return f"{middle:.{digits}f} {unit}{extremes}"


def faster(wait: str, ours: Samples, peer: str, theirs: Samples, wanted: float) -> Line:
    ratio = median(theirs) / median(ours)
    against = f"{peer}: {spread(theirs)}"
    return Line(wait, spread(ours), against, f"{ratio:.2f}x", f"{wanted:.3g}x", ratio >= wanted, (ratio, wanted))


def at_most(wait: str, ours: str, against: str, value: float, limit: float, unit: str) -> Line:
    return Line(wait, ours, against, f"{round(value, 2):g}{unit}", f"at most {limit:g}{unit}", value <= limit)


def lines(rows: Rows) -> Iterator[Line]:
    def seconds(row: str) -> dict[str, Samples]:
        return {side: found["seconds"] for side, found in rows.get(row, {}).get("figures", {}).items()}

    for size in SIZES:
        if near := seconds(f"no-change-{size}"):
            yield from _no_change(size, near)
    for size in SIZES:
        if far := seconds(f"distant-{size}"):
            yield from _distant(size, far, seconds(f"no-change-{size}"), rows[f"distant-{size}"]["figures"])
    if row := seconds("bare-host"):
        yield faster("Bare host, all five", row["hostforge"], "conda plus pip", row["conda plus pip"], 2)
    if row := seconds("bare-fleet"):
        yield faster("10 bare hosts, conda and TVM", row["hostforge"], "playbook", row["playbook"], 3)
        figures = rows["bare-fleet"]["figures"]
        ten, one = (figures[side]["MB downloaded"] for side in ("hostforge", "hostforge, 1 host"))
        against = f"1 host: {spread(one, 'MB')}"
        yield at_most("Their upstream bytes", spread(ten, "MB"), against, median(ten) / median(one), 1.1, "x")
    if row := seconds("cached-build"):
        yield faster("A new host for a cached build", row["new host"], "building it", row["building"], 20)
    if row := seconds("rebuild"):
        for label in ("", ", a small file"):
            ours, ninja = row[f"rebuild{label}"], row[f"Ninja{label}"]
            against, gap = f"Ninja and the proof: {spread(ninja)}", median(ours) - median(ninja)
            yield at_most(f"`rebuild` after one edit{label}", spread(ours), against, gap, 5, " s more")
        yield faster("`rebuild --clean`, warm ccache", row["warm ccache"], "cold", row["cold"], 5)
    if row := seconds("scale"):
        large, small = row["250 hosts"], row["50 hosts"]
        per_host = (median(large) / 250) / (median(small) / 50)
        wait = "No change, 250 hosts on 50 containers"
        yield at_most(wait, spread(large), f"50 hosts: {spread(small)}", per_host, 1, "x per host")
        (peak,) = rows["scale"]["figures"]["250 hosts"]["MB at the peak"]
        yield at_most("Its controller's peak PSS", f"{peak} MB", "", peak, 1000, " MB")
    if row := seconds("rollback"):
        ours, base = row["rollback, CLI"], row["no change"]
        ratio = median(ours) / median(base)
        yield at_most("`rollback`, 10 hosts", spread(ours), f"no change: {spread(base)}", ratio, 2, "x")
    if row := seconds("startup"):
        yield at_most("`--help`", spread(row["--help"]), "", median(row["--help"]), 0.15, " s")
        error, base = row["inventory error"], row["ansible --version"]
        against = f"{median(error) / median(base):.1f}x `ansible --version`: {spread(base)}"
        yield at_most("An error in the inventory", spread(error), against, median(error), 1, " s")


def _slowest(row: dict[str, Samples], state: str) -> Samples:
    return max((row[f"{verb}, {state}"] for verb in ("apply", "plan", "status")), key=median)


def _no_change(size: int, row: dict[str, Samples]) -> Iterator[Line]:
    for state in ("open", "none"):
        wait, ours = f"No change, {_hosts(size)}, connections: {state}", _slowest(row, state)
        yield faster(wait, ours, "pyinfra", row["pyinfra"], 2)
        if size > 1:
            yield faster(wait, ours, "Mitogen", row[f"Mitogen, {state}"], 10)
    wait = f"No change, {_hosts(size)}, connections: open"
    yield faster(wait, _slowest(row, "open"), "pyinfra, guards only", row["pyinfra, guards only"], 2)


def _distant(size: int, far: dict[str, Samples], near: dict[str, Samples], figures: dict) -> Iterator[Line]:
    wait = f"No change, {_hosts(size)}, 50 ms away"
    # The lead must not shrink, so the lead with no delay is the target.
    for state in ("open", "none") if near else ():
        lead = median(near["pyinfra"]) / median(_slowest(near, state))
        yield faster(f"{wait}, connections: {state}", _slowest(far, state), "pyinfra", far["pyinfra"], lead)
    calls = max(call for found in figures.values() for call in found.get("calls per host", []))
    yield at_most(f"{wait}, remote calls", f"{calls:g} per host", "", calls, 1, "")


def _hosts(size: int) -> str:
    return "1 host" if size == 1 else f"{size} hosts"
