"""The closing report on a terminal: checks, reasons, the hosts-by-components table, odd hosts and failures."""

import sys
from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from hostforge.display import findings, matrix, oddities
from hostforge.display.amounts import counted, duration
from hostforge.display.findings import Finding, SharedFailure
from hostforge.display.names import GENEROUS_WIDTH, USUAL_WIDTH, brief, ranges
from hostforge.report import Check, Report
from hostforge.text import printable

LABEL_STYLES = {"PASS": "green", "WARNING": "yellow", "ERROR": "bold red", "proved": "green", "odd": "magenta"}
STATUS_STYLES = {"ok": "green", "drifted": "yellow"}
LABEL_WIDTH = 8
# However many hosts differ, the summary stays about a screen or two. The record and the page hold the rest.
MOST_OF_A_LABEL = {"last run": 4}
MOST_OF_ANY_LABEL = 12
MOST_ROWS = 20
MOST_FAILURES_IN_FULL = 5
WIDTH_IN_TABLE = 32


def show(report: Report, console: Console) -> None:
    Summary(report, console).show()


class Summary:
    def __init__(self, report: Report, console: Console) -> None:
        self._report = report
        self._console = console
        self._abridged = False

    def show(self) -> None:
        report = self._report
        if report.error:
            self._check(report.error, [name for name, host in report.hosts.items() if report.error in host.checks])
            self._say("Nothing was changed.")
        else:
            self._outcome()
        for warning in report.warnings:
            self._check(warning, [])
        if report.page:
            self._say(("Report: ", "dim"), report.page)
        elif self._abridged and report.record:
            self._say(("In full: ", "dim"), report.record, ("; --report FILE.html makes a page of a run.", "dim"))

    def _outcome(self) -> None:
        report, differences = self._report, oddities.differences(self._report)
        self._findings([*findings.checks(report), *findings.details(report), *findings.last_runs(report)])
        if count := findings.build_count(report):
            self._say((count + (":" if report.builds else "."), "bold"))
        self._findings(findings.builds(report))
        if matrix.columns(report):
            self._matrix(matrix.rows(report, {name for names in differences.values() for name in names}))
        self._findings([Finding("odd", names, difference) for difference, names in differences.items()])
        failures = findings.failures(report)
        for failure in failures[:MOST_FAILURES_IN_FULL]:
            self._failure(failure)
        rest = failures[MOST_FAILURES_IN_FULL:]
        self._abridged |= bool(rest)
        self._findings([Finding(group.status.upper(), [*group.failures], group.sample.message) for group in rest])

        hosts = ", ".join(f"{count} {status}" for status, count in findings.tally(report).most_common())
        interrupted = "Interrupted. " if report.interrupted else ""
        self._say(f"{interrupted}{hosts or 'No host reached'}, in {duration(report.seconds)}.")
        for lead_in, command in findings.next_steps(report):
            self._say(f"{lead_in} ", (command, "bold"))

    def _matrix(self, rows: Sequence[matrix.Row]) -> None:
        largest = sorted(rows, key=lambda row: (-len(row.hosts), row.well))[:MOST_ROWS]
        shown, columns = [row for row in rows if row in largest], matrix.columns(self._report)
        counting = any(len(row.hosts) > 1 for row in rows)
        table = Table(box=box.SIMPLE_HEAD if self._console.is_terminal else None, pad_edge=False, show_edge=False)
        for title in ("host", *["count"] * counting, "status", *columns):
            table.add_column(_text(title), justify="right" if title == "count" else "left")
        for row in shown:
            names, count = self._names(row.hosts, WIDTH_IN_TABLE), [str(len(row.hosts))] * counting
            table.add_row(_text(names), *count, _text(*_status(row)), *map(_text, row.cells))
        self._say()
        unsqueezed = self._console.measure(table, options=self._console.options.update_width(sys.maxsize))
        if unsqueezed.maximum <= self._console.width:
            self._console.print(table)
        else:
            # Squeezed, the table would break versions across lines.
            for row in shown:
                self._say((self._names(row.hosts), "bold"), f" ({len(row.hosts)})" * counting, ": ", *_status(row))
                if had := [" ".join(pair) for pair in zip(columns, row.cells, strict=True) if pair[1] != matrix.ABSENT]:
                    self._console.print(Padding.indent(_text(", ".join(had)), 2))
        if hidden := [name for row in rows if row not in shown for name in row.hosts]:
            self._abridged = True
            self._say((f"and {counted(len(rows) - len(shown), 'more row')}, for {brief(hidden)}", "dim"))
        self._say()

    def _findings(self, found: Sequence[Finding]) -> None:
        totals, seen = Counter(finding.label for finding in found), Counter[str]()
        for finding in found:
            label = finding.label
            most = MOST_OF_A_LABEL.get(label, MOST_OF_ANY_LABEL)
            seen[label] += 1
            if seen[label] <= most:
                self._finding(finding)
            elif seen[label] == most + 1:
                self._abridged = True
                self._finding(Finding(label, [], f"and {totals[label] - most} more"))

    def _check(self, check: Check, hosts: list[str]) -> None:
        self._finding(Finding(check.level, hosts, check.message, check.fix))

    def _finding(self, finding: Finding) -> None:
        label, style = f"{finding.label} ".ljust(LABEL_WIDTH), LABEL_STYLES.get(finding.label, "cyan")
        # A lock file or a bundle is about all of its hosts.
        of_the_file = self._report.verb in matrix.FILE_VERBS and len(finding.hosts) == len(self._report.hosts)
        where = f"{self._names(finding.hosts)}: " if finding.hosts and not of_the_file else ""
        self._say((label, style), (where, "bold"), finding.text)
        if finding.fix:
            self._say((f"{'':{LABEL_WIDTH}}Try: ", "dim"), finding.fix)

    def _failure(self, group: SharedFailure) -> None:
        failure, many = group.sample, len(group.failures) > 1
        names = self._names([*group.failures], GENEROUS_WIDTH)
        count = f" ({len(group.failures)} hosts)" if many else ""
        self._say((f"{group.status.upper()} {names}{count}", "bold red"), f", at: {failure.step}" * bool(failure.step))
        self._say("  ", (f"On {group.host}: " * many, "dim"), failure.message)
        for line in failure.lines:
            self._say(("  | ", "dim"), line)
        self._say(("  Log: ", "dim"), f"{group.host}:{failure.log}" if failure.log else self._report.log)
        if failure.fix:
            self._say(("  Try: ", "dim"), failure.fix)

    def _names(self, hosts: list[str], width: int = USUAL_WIDTH) -> str:
        if (names := brief(hosts, width)) == ranges(hosts):
            return names
        if len(hosts) == len(self._report.hosts):
            return f"all {len(hosts)} hosts"
        self._abridged = True
        return names

    def _say(self, *parts: str | tuple[str, str]) -> None:
        self._console.print(_text(*parts), soft_wrap=True)


def _status(row: matrix.Row) -> list[tuple[str, str]]:
    style = STATUS_STYLES.get(row.status, "cyan" if row.well else "red")
    return [(row.status, style), (", odd" * row.odd, LABEL_STYLES["odd"])]


def _text(*parts: str | tuple[str, str]) -> Text:
    """Neither rich's markup nor a terminal's escapes mean anything in it, and no second line can pass for a first."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(text).replace("\n", "\n" + " " * LABEL_WIDTH), style) for text, style in styled))
