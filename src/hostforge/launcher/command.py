"""The ansible-playbook command line and environment for a run. No secret goes into either."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hostforge.directories import COLLECTION, COLLECTIONS
from hostforge.launcher import arguments
from hostforge.launcher.configuration import Configuration
from hostforge.launcher.options import Options

PLAYBOOKS = {"apply": "site"}
PREFERENCES = {"ANSIBLE_PIPELINING": "true", "ANSIBLE_FORKS": "20"}
ANSIBLES_INVENTORY_PLUGINS = "host_list,script,auto,yaml,ini,toml"
OWN_INVENTORY_PLUGINS = {"yaml": "hostforge.stack.yaml", "ini": "hostforge.stack.ini"}


def command(verb: str, variables: Mapping[str, Any], options: Options, private: Path) -> list[str]:
    # `-m` uses this Python's Ansible, whatever PATH holds; `-P` keeps the working directory from shadowing it.
    argv = [sys.executable, "-P", "-m", "hostforge.launcher.playbook"]
    argv.append(str(COLLECTION / "playbooks" / f"{PLAYBOOKS.get(verb, verb)}.yml"))
    argv += [f"--inventory={source}" for source in arguments.inventories(options)]
    given = options.get("extra_vars", [])
    for number, item in enumerate([*([given] if isinstance(given, Mapping | str) else given), variables]):
        argv.append(f"--extra-vars=@{arguments.variables_file(item, private / f'variables-{number}.yml')}")
    valued = {"limit": "limit", "user": "user", "private_key": "private-key", "forks": "forks"}
    argv += [f"--{flag}={options.get(name)}" for name, flag in valued.items() if name in options]
    argv += [f"--vault-id={source}" for source in options.get("vault_ids", [])]
    argv += [f"--vault-id={label}@prompt" for label in options.get("vault_passwords", {})]
    argv += [f"--vault-password-file={path}" for path in options.get("vault_password_files", [])]
    flags = {
        "become": "--become",
        "become_password": "--ask-become-pass",
        "connection_password": "--ask-pass",
    }
    argv += [flag for name, flag in flags.items() if options.get(name)]
    return argv + ["-v"] * options.get("verbosity", 0)


def prompt_answers(options: Options) -> dict[str, str]:
    """Passwords travel over Ansible's terminal, and so reach neither a file nor the process list."""
    answers = {
        r"BECOME password[^\n]*:\s*\Z": options.get("become_password", ""),
        r"SSH password:\s*\Z": options.get("connection_password", ""),
    }
    for label, password in options.get("vault_passwords", {}).items():
        answers[rf"Vault password \({re.escape(label)}\):\s*\Z"] = password
    # Any other prompt would wait for ever; an empty answer makes Ansible say what it lacks.
    return answers | {r"Vault password[^\n]*:\s*\Z": ""}


def environment() -> dict[str, str]:
    """What this checkout's ansible.cfg sets, where the user's own settings do not say otherwise."""
    configuration = Configuration()
    return {name: value for name, value in PREFERENCES.items() if configuration.get(name) is None} | {
        "ANSIBLE_COLLECTIONS_PATH": os.pathsep.join([str(COLLECTIONS), *_collection_paths(configuration)]),
        "ANSIBLE_INVENTORY_ENABLED": ",".join(_inventory_plugins(configuration)),
        "ANSIBLE_INVENTORY_UNPARSED_FAILED": "true",
        "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true",
        "ANSIBLE_HOST_PATTERN_MISMATCH": "error",
        # Ansible refuses to start in a locale that is not UTF-8, or not installed.
        "LC_ALL": "C.UTF-8",
        # ansible-runner would drop a large result, such as a big fleet's rollout.
        "MAX_EVENT_RES": str(10**9),
        "ANSIBLE_NOCOLOR": "true",
        "ANSIBLE_FORCE_COLOR": "false",
    }


def _collection_paths(configuration: Configuration) -> list[str]:
    home = next(iter(configuration.paths("ANSIBLE_HOME")), "~/.ansible")
    return configuration.paths("ANSIBLE_COLLECTIONS_PATH") or [f"{home}/collections", "/usr/share/ansible/collections"]


def _inventory_plugins(configuration: Configuration) -> list[str]:
    enabled = (configuration.get("ANSIBLE_INVENTORY_ENABLED") or ANSIBLES_INVENTORY_PLUGINS).split(",")
    # The default inventory is YAML.
    names = [*(name.strip(" \t\n\"'") for name in enabled), "yaml"]
    return [*dict.fromkeys(OWN_INVENTORY_PLUGINS.get(name.removeprefix("ansible.builtin."), name) for name in names)]
