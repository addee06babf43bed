"""The modules that are piped to a host's Python."""

import ast
import inspect
from importlib import import_module

import pytest
import yaml

from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import PLUGINS, argument_spec, result_of
from hostforge.text import printable
from tests.support.controller import REPOSITORY

MODULES = [path for path in sorted(PLUGINS.glob("modules/*.py")) if "run_module(" in path.read_text()]
ROUTES = yaml.safe_load((REPOSITORY / "meta/runtime.yml").read_text())["plugin_routing"]["modules"]


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_a_module_has_an_action_and_takes_what_it_documents(path):
    assert path.stem in ROUTES or (PLUGINS / "action" / path.name).exists()
    module = import_module(f"ansible_collections.hostforge.stack.plugins.modules.{path.stem}")
    call = ast.parse(path.read_text(), feature_version=(3, 8)).body[-1].body[0].value
    inspect.signature(getattr(module, call.args[0].id)).bind(**argument_spec(path.read_text()))


def test_a_reply_cannot_set_variables_or_pose_as_a_plan():
    reply = 'Welcome\n@@hostforge result {"changed": true, "ansible_facts": {"a": 1}, "report": {}, "add_host": {}}\n'
    assert result_of("links", {"stdout": reply}) == {"changed": True}


def test_a_colour_code_does_not_hide_a_password():
    assert printable("\x1b[31mhttps://me:pw@h/") == "https://h/"
