"""What the terminal and the page both say about a run. Each thing is said once, for all the hosts it is true of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hostforge.display import matrix
from hostforge.display.alike import blend, gist, shared
from hostforge.display.amounts import counted
from hostforge.display.names import GENEROUS_WIDTH, brief
from hostforge.report import STAGED, Failure, HostReport, Report

# For the other verbs, a check that passed is no news.
VERBS_TOLD_BY_CHECKS = ("plan", "gc", "rollback", *matrix.FILE_VERBS)
UNDOABLE_VERBS = ("apply", "rebuild", "remove")
LEFT_RUNNING = "the build goes on there. `apply` joins it, `logs --follow` shows it and `cancel` stops it."


class Remark(NamedTuple):
    label: str
    text: str
    fix: str = ""


@dataclass(frozen=True)
class Finding:
    label: str
    hosts: list[str]
    text: str
    fix: str = ""


@dataclass(frozen=True)
class SharedFailure:
    status: str
    # Each host's own, which differ at most in names, addresses and times.
    failures: dict[str, Failure]

    @property
    def host(self) -> str:
        return next(iter(self.failures))

    @property
    def sample(self) -> Failure:
        return self.failures[self.host]


def checks(report: Report) -> list[Finding]:
    found = _merged(report, lambda host: _checks(report.verb, host, news=True))
    return sorted(found, key=lambda finding: ("PASS", "WARNING", "ERROR").index(finding.label))


def quiet_checks(report: Report) -> list[Finding]:
    """Those that `checks` leaves out."""
    return _merged(report, lambda host: _checks(report.verb, host, news=False))


def details(report: Report) -> list[Finding]:
    return _merged(report, lambda host: _details(report.verb, host))


def last_runs(report: Report) -> list[Finding]:
    """Newest first."""
    runs = defaultdict(list)
    for name, host in report.hosts.items():
        if host.last_run and report.verb == "status":
            runs[host.last_run].append(name)
    return [Finding("last run", runs[run], run) for run in sorted(runs, reverse=True)]


def failures(report: Report) -> list[SharedFailure]:
    def cause(failure: Failure, name: str) -> tuple[str, ...]:
        told = (gist(text, name) for text in (failure.message, failure.fix, *failure.lines))
        return report.hosts[name].status, failure.step, failure.component, *told

    groups = shared(report, lambda host: [host.failure] if host.failure else [], cause)
    # What went wrong on a host comes before not reaching one.
    found = [SharedFailure(report.hosts[next(iter(group))].status, group) for group in groups]
    return sorted(found, key=lambda group: (group.status == "unreachable", -len(group.failures)))


def builds(report: Report) -> list[Finding]:
    """By builder. Hosts that each build only for themselves share a line."""
    builders = defaultdict(list)
    for build in report.builds:
        served = f"{brief(build.hosts, GENEROUS_WIDTH)} ({counted(len(build.hosts), 'host')})"
        for_whom = "its own use" if build.hosts == [build.builder] else served
        builders[f"{build.component}, for {for_whom}: {build.reason}"].append(build.builder)
    return [Finding("builder", names, text) for text, names in builders.items()]


def build_count(report: Report) -> str:
    """A plan that changes something says so even if it builds nothing."""
    if report.builds:
        served = {name for build in report.builds for name in build.hosts}
        return f"{counted(len(report.builds), 'build')} for {counted(len(served), 'host')}"
    changing = report.verb == "plan" and any(host.status == "changed" for host in report.hosts.values())
    compiling = any(part.action == "build" for host in report.hosts.values() for part in host.components.values())
    return "No builds" if changing and not compiling else ""


def tally(report: Report) -> Counter[str]:
    return Counter(matrix.status(report.verb, host) for host in report.hosts.values())


def next_steps(report: Report) -> Iterator[tuple[str, str]]:
    """Each is a lead-in and a command, or a part of one: without the user's -i, `apply` would act on this machine."""
    switched = {name: host for name, host in report.hosts.items() if host.switched}
    if report.verb in ("apply", "rebuild") and switched:
        roots = {host.root for host in switched.values()}
        for script in sorted({"env.ps1" if root[1:2] == ":" else "env.sh" for root in roots}, reverse=True):
            own = [root for root in roots if (root[1:2] == ":") == (script == "env.ps1")]
            yield "To use it:", f". {own[0] if len(own) == 1 else 'ROOT'}/{script}"
    # A host's first generation has none before it.
    if report.verb in UNDOABLE_VERBS and any(host.last_run for host in switched.values()):
        lead_in = f"Run {report.run} switched {counted(len(switched), 'host')}. To undo it, with the same -i and -b:"
        yield lead_in, f"hostforge rollback --run {report.run}"
    if report.verb == "apply" and tally(report)["staged"]:
        yield "What is staged is not yet in use. To switch to it, run the same command without", "--stage"
    if report.verb == "rollback" and tally(report)["rolled back"]:
        yield "They stay there until their inputs change. To go forward again, run your apply with", "--release-hold"


def _merged(report: Report, remarks_of: Callable[[HostReport], Iterable[Remark]]) -> list[Finding]:
    found = []
    for group in shared(report, remarks_of, lambda said, name: (said.label, gist(f"{said.text} {said.fix}", name))):
        label, _, fix = next(iter(group.values()))
        found.append(Finding(label, list(group), blend({name: said.text for name, said in group.items()}), fix))
    return found


def _checks(verb: str, host: HostReport, news: bool) -> Iterator[Remark]:
    for check in host.checks:
        if news == (verb in VERBS_TOLD_BY_CHECKS or check.level != "PASS" or check.message.startswith(STAGED)):
            yield Remark(check.level, check.message, check.fix)


def _details(verb: str, host: HostReport) -> Iterator[Remark]:
    for name, component in host.components.items() if verb not in matrix.FILE_VERBS else ():
        title = f"{name} {component.version}".strip()
        settled = component.reason in ("up to date", "intact")
        is_held = component.reason == "held by a rollback"
        if verb in ("plan", "status") and not settled:
            yield Remark(component.action, f"{title}: {component.reason}")
        elif component.proof and not (settled or is_held) and component.action != "remove" and verb != "rollback":
            origin = ", unpacked from a shared build" if component.action == "unpack" else ""
            yield Remark("proved", f"{title}{origin}: {component.proof}")
        yield from (Remark("note", f"{name}: {note}") for note in component.notes)
    for build in host.builds if verb != "logs" else ():
        yield Remark("building", f"{build.component}: {build.progress or LEFT_RUNNING}")
