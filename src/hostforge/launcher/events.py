"""Builds the report from ansible-runner's events."""

import re
from collections.abc import Mapping
from typing import Any

from hostforge.launcher.announcer import Announcer
from hostforge.launcher.diagnosis import failure_of, startup_error, startup_warnings
from hostforge.progress import LOG_SEPARATOR
from hostforge.report import Check, ComponentReport, Failure, HostReport, PlannedBuild, Report, RunningBuild
from hostforge.text import printable, size

OURS = "hostforge.stack."
SURVEY = "hostforge.stack.survey"
ROLLOUT = "hostforge.stack.rollout"
SWITCH = "hostforge.stack.generation"
BUILD = "hostforge.stack.build"
CANCEL = "hostforge.stack.cancel_builds"
COLLECT_GARBAGE = "hostforge.stack.collect_garbage"
# Tasks that only choose other tasks are not steps worth showing.
SILENT_ACTIONS = re.compile(
    r"ansible\.builtin\.(include_\w+|set_fact|debug|meta)$|hostforge\.stack\.(rollout|stop|describe|pin_outcome)$"
)
SWITCHING_VERBS = ("apply", "rebuild", "remove", "rollback")
MAX_STARTUP_LINES = 200
MAX_TEXT_LENGTH = 10_000
# All that is read from the result of a user's own task, whose other keys may mean and hold anything.
FOREIGN_KEYS = ("changed", "msg", "module_stderr", "stderr", "stdout")


class Collector:
    def __init__(self, report: Report, announcer: Announcer) -> None:
        self.report = report
        self.ansible_pid: int | None = None
        self._announcer = announcer
        self._startup_output: list[str] = []
        self._completed = False
        # Hosts whose plan has work in it.
        self._working: set[str] = set()
        self._switched: set[str] = set()
        self._failed_items: dict[str, Mapping[str, Any]] = {}

    def handle(self, event: Mapping[str, Any]) -> None:
        kind, data = event.get("event", ""), event.get("event_data", {})
        self.ansible_pid = self.ansible_pid or event.get("pid")
        if kind in ("verbose", "error", "warning", "deprecated") and len(self._startup_output) < MAX_STARTUP_LINES:
            self._startup_output.append(event.get("stdout", ""))
        elif kind == "playbook_on_stats":
            self._completed = True
        elif kind == "runner_item_on_failed":
            self._failed_items.setdefault(printable(data["host"]), data.get("res") or {})
        elif kind.startswith("runner_on_"):
            self._on_task(kind.removeprefix("runner_on_"), printable(data["host"]), data)

    def is_build_log(self, output: str) -> bool:
        host, separator, _ = output.partition(LOG_SEPARATOR.rstrip())
        return self.report.verb == "logs" and bool(separator) and host in self.report.hosts

    def conclude(self) -> None:
        report = self.report
        report.warnings += startup_warnings("\n".join(self._startup_output))
        if not report.hosts and not report.interrupted:
            report.error = startup_error("\n".join(self._startup_output), self._completed)
        for name, host in report.hosts.items():
            unfinished = name in self._working or not host.root
            unswitched = report.verb in SWITCHING_VERBS and name not in self._switched
            if host.well and unfinished and (unswitched or not self._completed):
                message = "The run ended before this host was done. It is on its earlier generation."
                host.status = "refused" if report.error else "failed"
                host.failure = None if report.error else Failure("", message, "Run the command again.")
            if name in self._working:
                self._finish(name)

    def _on_task(self, outcome: str, name: str, data: Mapping[str, Any]) -> None:
        host = self.report.hosts.setdefault(name, HostReport())
        action, result = data.get("task_action", ""), data.get("res") or {}
        # A loop's own result says only that an item failed. The item's has the loop variable among its keys.
        if item := self._failed_items.pop(name, None):
            result = {key: value for key, value in item.items() if key != item.get("ansible_loop_var")}
        if not action.startswith(OURS):
            result = {key: result[key] for key in FOREIGN_KEYS if key in result}
        if outcome != "start":
            self._announcer.ended(name, outcome == "skipped", name in self._working and len(self._working) > 1)
        elif host.well and not SILENT_ACTIONS.match(action):
            self._announcer.started(name, data["task"])
        if action == BUILD and outcome == "start":
            unproved = (title for title, component in host.components.items() if not component.proof)
            host.builds = [RunningBuild(next(unproved, ""))]
        elif action in (BUILD, CANCEL) and outcome in ("ok", "failed") and not result.get("running"):
            host.builds = []
        if "report" in result:
            _take_plan(host, result["report"])
        host.checks += [Check(**check) for check in _printable(result.get("checks", []))]
        if result.get("component") in host.components:
            host.components[result["component"]].notes += _printable(result.get("notes", []))

        if outcome == "ok":
            self._on_success(name, action, result)
        elif (
            outcome in ("failed", "unreachable")
            and not data.get("ignore_errors")
            and host.status not in ("failed", "refused")
        ):
            self._on_failure(host, outcome, data["task"], result)
            self._finish(name)

    def _on_success(self, name: str, action: str, result: Mapping[str, Any]) -> None:
        host = self.report.hosts[name]
        if result.get("changed") and host.status == "ok" and self.report.verb != "verify":
            host.status = "changed"
        if result.get("proved") in host.components:
            component = host.components[result["proved"]]
            component.version, component.proof = _printable([result.get("version", ""), result.get("summary", "")])
        if action == SWITCH:
            self._switched.add(name)
        if action == COLLECT_GARBAGE:
            host.checks += _garbage_checks(result)
        if action == ROLLOUT:
            self._on_rollout(result)
        if action == SURVEY and result.get("order") and self.report.verb != "plan":
            self._working.add(name)
        elif action == SURVEY:
            self._finish(name)

    def _on_rollout(self, result: Mapping[str, Any]) -> None:
        if "reports" in result:
            for name, planned in result["reports"].items():
                _take_plan(self.report.hosts[printable(name)], planned)
            for name in self._working - {printable(member["name"]) for member in result["members"]}:
                self._finish(name)
        for build in (PlannedBuild(**fields) for fields in _printable(result.get("builds", []))):
            self.report.builds.append(build)
            for name in set(build.hosts) - {build.builder}:
                component = self.report.hosts[name].components[build.component]
                component.action = "unpack" if component.action == "build" else component.action

    def _on_failure(self, host: HostReport, outcome: str, task: str, result: Mapping[str, Any]) -> None:
        cause = result.get("cause")
        failure = failure_of(task, _printable(result), unreachable=outcome == "unreachable")
        if cause == "Drift":
            host.status = "changed"
        elif cause in ("InputError", "Refusal") or self.report.error:
            host.status = "refused"
            error = Check("ERROR", "\n".join([failure.message, *failure.lines]), failure.fix)
            if "report" not in result and cause and error not in host.checks:
                host.checks.append(error)
            if cause == "InputError":
                self.report.error = self.report.error or error
        else:
            host.status = "unreachable" if outcome == "unreachable" else "failed"
            host.failure = host.failure or failure

    def _finish(self, name: str) -> None:
        self._working.discard(name)
        self._announcer.finished(name, self.report.hosts[name])


def _garbage_checks(result: Mapping[str, Any]) -> list[Check]:
    freed, prefixes = result.get("freed"), ", ".join(result.get("prefixes", []))
    outcome = f"{'Freed' if result.get('changed') else 'Would free'} {size(freed)}" if freed else "Nothing to free"
    spared = (Check("WARNING", f"Spared: {reason}.") for reason in _printable(result.get("spared", [])))
    return [Check("PASS", _printable(f"{outcome}, with {prefixes}" if freed and prefixes else outcome)), *spared]


def _take_plan(host: HostReport, planned: Mapping[str, Any]) -> None:
    planned = _printable(planned)
    host.root, host.drifted = planned["root"], planned["drifted"]
    host.builds = [RunningBuild(**build) for build in planned["builds"]]
    host.checks = [Check(**check) for check in planned["checks"]]
    # A host is planned again after a change of driver, which that plan no longer shows.
    host.components |= {name: ComponentReport(**fields) for name, fields in planned["components"].items()}
    host.last_run = planned.get("last_run", "")


def _printable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {_printable(key): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_printable, value))
    return printable(value)[:MAX_TEXT_LENGTH] if isinstance(value, str) else value
