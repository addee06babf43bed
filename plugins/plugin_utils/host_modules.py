"""Runs one of this collection's modules on a host.

They need only the standard library, so they are piped to Python as source. Ansible's own wrapper would have the
host compile all of `module_utils.basic` for each task, which takes longer than most of the tasks.
"""

import json
import shlex
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ansible_collections.hostforge.stack.plugins.plugin_utils.controller import HostforgeAction

# isort: split
from hostforge import replies
from hostforge.errors import HostforgeError
from hostforge.text import printable

PLUGINS = Path(__file__).parents[1]
BOOTSTRAP = "import sys,json;request=json.loads(sys.stdin.buffer.readline());exec(request['loader'])"
RESULT_MARK = "@@hostforge result "


@cache
def _sources() -> dict[str, str]:
    utilities = PLUGINS.glob("module_utils/**/*.py")
    return {".".join(path.relative_to(PLUGINS).with_suffix("").parts): path.read_text() for path in utilities}


@cache
def _loader() -> str:
    return (PLUGINS / "module_utils/loader.py").read_text()


def argument_spec(source: str) -> dict[str, Any]:
    """A module's documentation is the one description of its options."""
    documentation = source.split('DOCUMENTATION = """', 1)[1].split('"""', 1)[0]
    return _spec(yaml.load(documentation, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))["options"])


def _spec(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: {key: value for key, value in option.items() if key not in ("description", "suboptions")}
        | ({"options": _spec(option["suboptions"])} if "suboptions" in option else {})
        for name, option in options.items()
    }


def checked_call(name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    source = (PLUGINS / "modules" / f"{name}.py").read_text()
    checked = ArgumentSpecValidator(argument_spec(source)).validate(dict(arguments))
    if checked.error_messages:
        raise HostforgeError(f"{name}: {checked.error_messages[0]}", "Correct that task.")
    return {"module": source, "arguments": checked.validated_parameters}


# Read once here, before Ansible forks a worker for each task.
_sources()
_loader()


class ModuleAction(HostforgeAction):
    def call_module(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        request = {
            "loader": _loader(),
            "sources": _sources(),
            **checked_call(name, arguments),
            # On standard input, as a proxy's password must not be on a command line.
            "environment": {name: str(value) for name, value in environment.items()},
            "mark": RESULT_MARK,
        }
        python = self.get_planned_python() or self._templar.resolve_variable_expression("ansible_python_interpreter")
        if powershell := self.powershell():
            return result_of(name, powershell.python(python, BOOTSTRAP, request))
        reply = self.shell(shlex.join([python, "-IS", "-Xutf8", "-c", BOOTSTRAP]), json.dumps(request).encode() + b"\n")
        return result_of(name, reply)


def result_of(name: str, reply: Mapping[str, Any]) -> dict[str, Any]:
    if (result := replies.module_result(reply["stdout"].rpartition(RESULT_MARK)[2].partition("\n")[0])) is not None:
        return result
    message = f"The step {name} ended with status {reply['rc']}, and no result."
    return {"failed": True, "msg": message, "stderr": printable(reply["stderr"])[-4000:], "host_at_fault": True}
