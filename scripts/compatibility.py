"""Writes docs/compatibility.md from the planner's release tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hostforge.planner import versions
from hostforge.planner.components.tvm import era
from hostforge.planner.cuda import driver as cuda_driver
from hostforge.planner.tables import table

PAGE = Path(__file__).parents[1] / "docs" / "compatibility.md"
# The tables' ways of saying that there is no bound.
NO_FIRST, NO_LAST = "0", ("", "99", "999", "14.99")
TEMPLATE = """\
<!-- Written by scripts/compatibility.py from src/hostforge/planner/tables. -->
# Compatibility

What the planner accepts. You need not work it out yourself: `plan` [fills in what you leave open](versions.md).
These bounds come from upstream's files and guides, and most have [not been run](coverage.md). A † marks a row with a
bound that could not be confirmed; [the tables](../src/hostforge/planner/tables) name each row's source.

## TVM

As a wheel, with its own LLVM:

{tvm_wheels}

From source. hostforge brings the GCC.

{tvm_sources}

## MindSpore

Each can be built from source, with LLVM {mindspore_llvm}. The `gpu` target runs on CUDA {mindspore_cuda}.

{mindspore}

## LLVM

{llvm}

## CUDA

A driver older than the one released with the toolkit runs its binaries, but may reject its PTX.

{cuda}

{gpus}

What `cuda_method: package` and `cuda_driver` can install. Arm servers take NVIDIA's `sbsa` repository, which starts
later on some systems.

{cuda_packages}

## CANN

graph-autofusion carries CANN's version, from {autofusion} on. {first_for_soc}.

{cann}

## Windows

{studios}

{toolsets}
"""


def page() -> str:
    cann = table("cann_toolkit")
    return TEMPLATE.format(
        tvm_wheels=tvm_wheels(),
        tvm_sources=tvm_sources(),
        mindspore=mindspore(),
        mindspore_llvm=table("mindspore")["llvm"],
        mindspore_cuda=" or ".join(table("mindspore")["cuda"]),
        llvm=llvm(),
        cuda=cuda(),
        gpus=gpus(),
        cuda_packages=cuda_packages(),
        autofusion=table("graph_autofusion")["oldest_cann"],
        first_for_soc="; ".join(
            f"{soc} needs CANN {first} or later" for soc, first in cann["first_release_for"].items()
        ),
        cann=cann_releases(),
        studios=studios(),
        toolsets=toolsets(),
    )


def tvm_wheels() -> str:
    rows = (
        (marked(version, row["source"]), row["ffi"], span(*row["python"]), span(row["glibc"]), row["cuda"])
        for version, row in table("tvm")["wheels"].items()
    )
    return grid("TVM | apache-tvm-ffi | Python | glibc | CUDA", rows)


def tvm_sources() -> str:
    facts = table("tvm")
    releases: dict[str, list[str]] = {first: [] for first in facts["eras"]}
    for tag in reversed([facts["main"], *facts["tags"]]):
        first = max((first for first in releases if versions.key(first) <= versions.key(tag)), key=versions.key)
        releases[first].append("main" if tag == facts["main"] else versions.series(tag, 2))
    rows = []
    for first, names in reversed(releases.items()):
        row = era(first)
        llvm = span(*row["llvm"]) + "".join(f", not {major}" for major in row.get("avoid_llvm", []))
        name = marked(span(names[0], names[-1]), row["source"])
        rows.append((name, span(*row["python"]), llvm, span(*row["cuda"]), row["gcc"][1], tick(row["tvmc"])))
    return grid("TVM | Python | LLVM | CUDA | GCC | `tvmc`", rows)


def mindspore() -> str:
    facts = table("mindspore")
    rows = (
        (version, tick(version in facts["wheels"]), span(*row["python"]), row["gcc"], ", ".join(row["cann"]))
        for version, row in facts["tags"].items()
    )
    return grid("MindSpore | Wheel | Python | GCC | CANN, for `ascend`", rows)


def llvm() -> str:
    facts = table("llvm")
    rows = [("`conda`", ", ".join(facts["conda"]))]
    for machine in sorted({archive["machine"] for archive in facts["archives"]}):
        releases = dict.fromkeys(archive["version"] for archive in facts["archives"] if archive["machine"] == machine)
        rows.append((f"`archive`, {machine}", ", ".join(releases)))
    rows += [(f"`package`, {name}'s own", ", ".join(row["majors"])) for name, row in facts["distributions"].items()]
    return grid("`llvm_method` | Releases", rows)


def cuda() -> str:
    rows = (
        (
            marked(version, row["source"] + table("cuda")["driver_floors"][versions.series(version, 1)]["source"]),
            cuda_driver.floor(version),
            row["driver"],
            row["gcc"],
            tick(row["conda"]),
        )
        for version, row in table("cuda")["releases"].items()
    )
    return grid("CUDA | Oldest Linux driver | Released with | Newest GCC | On conda-forge", rows)


def gpus() -> str:
    facts = table("cuda")
    alike: dict[tuple[str, ...], list[str]] = {}
    for architecture, row in facts["architectures"].items():
        kind = facts["generations"][max(first for first in facts["generations"] if first <= architecture)]
        fit = (
            kind["name"],
            span(row["first"], row.get("last", "")),
            span(*kind["drivers"]),
            ", ".join(kind["modules"]),
        )
        alike.setdefault(fit, []).append(str(architecture))
    rows = ((", ".join(architectures), *fit) for fit, architectures in reversed(alike.items()))
    return grid("`cuda_architectures` | Generation | CUDA | Driver | Kernel modules", rows)


def cuda_packages() -> str:
    own = {name.replace(" ", ""): row["cuda"] for name, row in table("cuda")["distributions"].items()}
    rows = (
        (
            marked(name if row.get("sbsa", True) else f"{name}, x86_64", row["source"]),
            span(*row["cuda"]),
            span(*row["drivers"]) if "drivers" in row else "",
            own.get(name, ""),
        )
        for name, row in table("cuda")["repositories"].items()
    )
    return grid("System | NVIDIA's toolkits | NVIDIA's drivers | The distribution's toolkit", rows)


def cann_releases() -> str:
    rows = (
        (marked(version, row["source"]), span(*row["python"]), row.get("numpy", ""), row.get("driver", ""))
        for version, row in table("cann_toolkit")["releases"].items()
    )
    return grid("CANN | Python | NumPy | Oldest driver", rows)


def studios() -> str:
    rows = ((year, span(*row["toolsets"])) for year, row in table("msvc")["studios"].items())
    return grid("Visual Studio | MSVC", rows)


def toolsets() -> str:
    rows = (
        (marked(f"`{role}` {first}", row["source"]), span(*row["toolsets"]))
        for role, releases in table("windows")["msvc"].items()
        for first, row in releases.items()
    )
    return grid("From | MSVC", rows)


def span(first: object, last: object = "") -> str:
    if str(last) in NO_LAST:
        return "any" if str(first) == NO_FIRST else f"{first} or later"
    if str(first) == NO_FIRST:
        return f"{last} or earlier"
    return str(first) if first == last else f"{first} to {last}"


def marked(name: str, source: str) -> str:
    return f"{name} †" if "unconfirmed" in source else name


def tick(holds: bool) -> str:
    return "yes" if holds else ""


def grid(heading: str, rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {heading} |", "|---" * (heading.count("|") + 1) + "|"]
    return "\n".join(lines + ["| " + " | ".join(map(str, row)) + " |" for row in rows])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
