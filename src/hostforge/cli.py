"""The command line."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import click

from hostforge import api, scaffold
from hostforge.errors import InputError
from hostforge.launcher.options import Options
from hostforge.report import Check, Report

Verb = Callable[..., Report]
UNBOUNDED_WIDTH = 10_000


def _complete_component(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    # By file name: importing the planner would make every Tab slow.
    names = sorted(path.stem for path in (Path(__file__).parent / "planner" / "components").glob("[a-z]*.py"))
    return [name for name in names if name.startswith(begun)]


# Checks nothing, and lets a shell complete it.
ANY_PATH = click.Path(readable=False)
COMPONENTS = click.Argument(["components"], nargs=-1, metavar="[COMPONENT]...", shell_complete=_complete_component)
RUN_PARAMETERS = [
    click.Option(
        ["-i", "--inventory"],
        multiple=True,
        type=ANY_PATH,
        help="Inventory file, directory or list. [default: Ansible's, else localhost]",
    ),
    click.Option(["-l", "--limit"], metavar="PATTERN", help="Only these hosts."),
    click.Option(["-e", "--extra-vars"], multiple=True, metavar="KEY=VALUE|@FILE", help="Set variables."),
    click.Option(["-u", "--user"], help="Connect as this user."),
    click.Option(["--private-key"], metavar="FILE", type=ANY_PATH, help="Connect with this key."),
    click.Option(["-k", "--ask-pass"], is_flag=True, help="Ask for the SSH password."),
    click.Option(["-b", "--become"], is_flag=True, help="Run as root, through sudo."),
    click.Option(["-K", "--ask-become-pass"], is_flag=True, help="Ask for the sudo password."),
    click.Option(["-f", "--forks"], type=click.IntRange(1), help="Hosts at a time. [default: 20]"),
    click.Option(["--vault-id", "vault_ids"], multiple=True, metavar="[LABEL@]SOURCE", help="A vault identity."),
    click.Option(
        ["--vault-password-file", "--vault-pass-file", "vault_password_files"],
        multiple=True,
        metavar="FILE",
        type=ANY_PATH,
        help="A file with a vault password.",
    ),
    click.Option(["-J", "--ask-vault-pass", "--ask-vault-password"], is_flag=True, help="Ask for the vault password."),
    click.Option(["-v", "--verbose", "verbosity"], count=True, help="Show Ansible's own output."),
    click.Option(["--json", "as_json"], is_flag=True, help="Print the report as one JSON object."),
    click.Option(["--report"], metavar="FILE.html", type=ANY_PATH, help="Write the report as one page too."),
]


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="hostforge")
def hostforge() -> None:
    """Turn fresh servers into proven build hosts for ML compilers.

    Exit status: 0 all hosts well; 1 a host failed, was unreachable or has drifted;
    2 bad input or a refused plan; 130 interrupted.
    """


@hostforge.command()
@click.argument("directory")
@click.option(
    "--example",
    default=scaffold.DEFAULT_EXAMPLE,
    help=f"One of: {', '.join(scaffold.examples())}.",
    shell_complete=lambda context, parameter, begun: [name for name in scaffold.examples() if name.startswith(begun)],
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
def init(directory: str, example: str, as_json: bool) -> int:
    """Writes a commented inventory, DIRECTORY/hosts.yml."""
    path = scaffold.init(directory, example)
    if as_json:
        print(json.dumps(Report("init").as_json() | {"ok": True, "inventory": str(path)}))
    else:
        print(f"Wrote {path}. Edit it, then run: hostforge plan -i {path}")
    return 0


def _add_verb(verb: Verb, *parameters: click.Parameter) -> None:
    def callback(as_json: bool, components: tuple[str, ...] = (), file: str | None = None, **given: Any) -> int:
        own = {p.name: given.pop(p.name) for p in parameters if p.name and isinstance(p, click.Option)}
        for name in (name for name, value in {**own, "file": file}.items() if value == ""):
            raise InputError(f"{name.upper()} is empty, as an unset shell variable would be.", "Give it a value.")
        arguments = (file, *components) if file else components
        # The progress of a `status` in a pipe would bury its result under two lines a host.
        steps = verb is not api.status
        return _present(_run_watched(partial(verb, **own), arguments, _options(given), as_json, steps), as_json)

    command = click.Command(verb.__name__, callback=callback, params=[*parameters, *RUN_PARAMETERS], help=verb.__doc__)
    hostforge.add_command(command)


def _flag(name: str, text: str) -> click.Option:
    return click.Option([name], is_flag=True, help=text)


def _path(name: str, metavar: str, text: str) -> click.Option:
    return click.Option([name], metavar=metavar, type=ANY_PATH, help=text)


PINNED = (_flag("--locked", "Fail if the lock file is stale."), _path("--bundle", "FILE", "Take every file from it."))
UNREACHED = (
    click.Option(["--platform", "platforms"], multiple=True, help="Plan for it, and probe no host."),
    _path("--probes", "DIRECTORY", "Plan from saved probes, and probe no host."),
)

for _verb in (api.status, api.verify, api.cancel, api.remove):
    _add_verb(_verb, COMPONENTS)
_add_verb(api.plan, COMPONENTS, *PINNED, _path("--save-probes", "DIRECTORY", "Save the probes, for lock and bundle."))
_add_verb(
    api.apply,
    COMPONENTS,
    *PINNED,
    _flag("--stage", "Install and prove, but leave the switch to a later apply."),
    _flag("--release-hold", "Go forward again to what rollback undid."),
)
_add_verb(api.rebuild, COMPONENTS, _flag("--clean", "Start from an empty build tree."))
_add_verb(api.rollback, click.Option(["--run"], metavar="ID", help="The run to undo. [default: the last]"))
_add_verb(api.gc, _flag("--dry-run", "Only say what would go."))
_add_verb(api.logs, COMPONENTS, _flag("--follow", "Go on until the build ends."))
_add_verb(api.lock, COMPONENTS, *UNREACHED, _flag("--upgrade", "Ask upstream again, for COMPONENT or for all."))
_add_verb(api.bundle, click.Argument(["file"], type=ANY_PATH), COMPONENTS, *UNREACHED)


def _options(given: dict[str, Any]) -> Options:
    def ask(prompt: str) -> str:
        return str(click.prompt(prompt, hide_input=True, err=True))

    if given.pop("ask_pass"):
        given["connection_password"] = ask("SSH password")
    if given.pop("ask_become_pass"):
        given["become_password"] = ask("BECOME password")
    prompted = [source for source in given["vault_ids"] if source.rpartition("@")[2] == "prompt"]
    labels = [source.rpartition("@")[0] or "default" for source in prompted]
    labels += ["default"] if given.pop("ask_vault_pass") else []
    given["vault_passwords"] = {label: ask(f"Vault password ({label})") for label in labels}
    given["vault_ids"] = [source for source in given["vault_ids"] if source not in prompted]
    # An empty -l, as an unset shell variable gives, would select every host.
    if given["limit"] == "":
        raise InputError("-l was given an empty pattern.", "Name hosts, or leave -l out.")
    if given["report"] == "":
        raise InputError("--report was given an empty name.", "Write --report FILE.html.")
    return cast(Options, {name: value for name, value in given.items() if value})


def _run_watched(verb: Verb, components: tuple[str, ...], options: Options, as_json: bool, steps: bool) -> Report:
    stream = sys.stderr if as_json else sys.stdout
    if not stream.isatty():
        from hostforge.display.plain import PlainWatcher

        return verb(*components, **options, watcher=PlainWatcher(stream, steps))

    from rich.console import Console

    from hostforge.display.live import LiveWatcher

    watcher = LiveWatcher(Console(file=stream))
    with watcher.live:
        return verb(*components, **options, watcher=watcher)


def _present(report: Report, as_json: bool) -> int:
    if as_json:
        print(json.dumps(report.as_json()))
    else:
        from rich.console import Console

        from hostforge.display import summary

        stream = sys.stderr if report.error else sys.stdout
        summary.show(report, Console(file=stream, width=None if stream.isatty() else UNBOUNDED_WIDTH))
    return report.exit_status


def main() -> None:
    try:
        sys.exit(hostforge.main(prog_name="hostforge", standalone_mode=False))
    except click.Abort:
        report = Report("", interrupted=True)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.UsageError as error:
        report = Report("", error=Check("ERROR", error.format_message(), "See hostforge --help."))
    except InputError as error:
        report = Report("", error=Check("ERROR", error.message, error.fix))
    sys.exit(_present(report, "--json" in sys.argv))
