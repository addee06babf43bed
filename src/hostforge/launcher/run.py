"""One run of one playbook, with ansible-runner's unsafe defaults undone."""

import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from ansible_runner import Runner, RunnerConfig

from hostforge import progress, run_id
from hostforge.errors import InputError
from hostforge.launcher import queued, records, terminal
from hostforge.launcher.announcer import Announcer
from hostforge.launcher.command import command, environment, prompt_answers
from hostforge.launcher.events import Collector
from hostforge.launcher.options import Options
from hostforge.launcher.timeline import Timeline
from hostforge.report import Check, Report
from hostforge.text import printable

POLL_SECONDS = 0.1
SECONDS_TO_STOP = 5

terminal.install()


def run(verb: str, components: Sequence[str], options: Options, own_variables: Mapping[str, object]) -> Report:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"{verb}() takes no option {', '.join(sorted(unknown))}")
    report, started = Report(verb, run=run_id.new()), time.monotonic()
    try:
        if "report" in options:
            report.page = records.page_path(options["report"])
        # Events and variables pass through `private`, so it is in memory where possible, and short-lived.
        with (
            records.new_log(report) as log,
            tempfile.TemporaryDirectory(prefix="hostforge-", dir=_runtime_directory()) as private,
        ):
            argv = command(verb, _variables(verb, components) | dict(own_variables), options, Path(private))
            Session(report, options, Path(private), log).run(argv)
    except InputError as error:
        report.error = Check("ERROR", printable(error.message), printable(error.fix))
    except BaseException:
        report.interrupted = True
        raise
    finally:
        report.seconds = round(time.monotonic() - started, 2)
        records.keep(report)
    return report


class Session:
    def __init__(self, report: Report, options: Options, private: Path, log: TextIO) -> None:
        self._report = report
        self._options = options
        self._private = private
        self._log = log
        self._watcher = options.get("watcher")
        self._announcer = Announcer(self._watcher)
        self._collector = Collector(report, self._announcer)
        self._timeline = Timeline(report)
        self._progress = progress.ProgressReader(private / "progress")
        self._stop_by: float | None = None

    def run(self, argv: list[str]) -> None:
        config = RunnerConfig(
            private_data_dir=str(self._private),
            project_dir=os.getcwd(),
            binary=argv[0],
            envvars=environment()
            | {progress.FILE_VARIABLE: str(self._private / "progress"), run_id.VARIABLE: self._report.run},
            passwords=prompt_answers(self._options),
            fact_cache_type="memory",
            quiet=True,
        )
        config.prepare()
        config.command = argv
        config.pexpect_timeout = POLL_SECONDS
        config.suppress_output_file = True
        # Left in, this would turn host key checks off, whatever SSH's and Ansible's own settings say.
        if "ANSIBLE_HOST_KEY_CHECKING" not in os.environ:
            del config.env["ANSIBLE_HOST_KEY_CHECKING"]

        runner = Runner(config, event_handler=self._on_event, status_handler=self._on_status)
        runner.cancel_callback = self._poll
        with self._stoppable():
            runner.run()
        self._poll()
        self._collector.conclude()
        self._timeline.conclude()

    def _on_status(self, status: Mapping[str, Any], runner_config: Any) -> None:
        # ansible-runner copies the whole environment into this file, and has no switch against it.
        Path(runner_config.artifact_dir, "command").unlink(missing_ok=True)

    def _on_event(self, event: Mapping[str, Any]) -> bool:
        if output := printable(event.get("stdout", "")).strip("\n"):
            print(output, file=self._log, flush=True)
            if self._watcher and (self._options.get("verbosity") or self._collector.is_build_log(output)):
                self._watcher.output(output)
        self._relay_progress()
        for part in queued.unfolded(event):
            # A step that is over belongs on the timeline, but is not announced.
            if not (part.get("is_past") and part["event"] == "runner_on_start"):
                self._collector.handle(part)
            self._timeline.handle(part)
        return False

    def _relay_progress(self) -> None:
        for host, text, fraction in self._progress.updates():
            self._announcer.progress(printable(host), printable(text), fraction)

    def _poll(self) -> bool:
        self._announcer.tick()
        self._relay_progress()
        return self._stop_by is not None and time.monotonic() > self._stop_by

    def _stop(self, *_: object) -> None:
        """Only Ansible can end its workers, which have left its process group; so it is asked first."""
        self._report.interrupted = True
        pid = self._collector.ansible_pid
        self._stop_by = time.monotonic() + (SECONDS_TO_STOP if pid and self._stop_by is None else 0)
        if pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    @contextmanager
    def _stoppable(self) -> Iterator[None]:
        in_main_thread = threading.current_thread() is threading.main_thread()
        signals = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if in_main_thread else ()
        # Under nohup, a hang-up is to be ignored.
        heeded = [number for number in signals if signal.getsignal(number) is not signal.SIG_IGN]
        earlier = {number: signal.signal(number, self._stop) for number in heeded}
        try:
            yield
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)


def _variables(verb: str, components: Sequence[str]) -> dict[str, Any]:
    if verb == "remove" and not components:
        raise InputError("remove was given no component.", "Name them, as in: hostforge remove tvm")
    return {"hostforge_only": ",".join(components)} if components else {}


def _runtime_directory() -> str | None:
    directory = os.environ.get("XDG_RUNTIME_DIR", "")
    return directory if os.access(directory, os.W_OK) else None
