"""The program that ansible-runner starts: ansible-playbook, with a quicker start and end."""

import gc
import io
import os
import signal
import sys
import sysconfig
from typing import Any

import yaml

from hostforge.static_yaml import parsed

# Start-up makes many objects and little garbage.
OBJECTS_BETWEEN_COLLECTIONS = 200_000

_load = yaml.load


def _load_remembering(stream: Any, Loader: Any) -> Any:
    """Ansible's list of settings and its plugin routing take a fifth of its start. Neither holds a user's data."""
    if isinstance(stream, bytes) and Loader.__name__.endswith("BaseLoader") and b"plugin_routing:" in stream:
        return parsed(stream, Loader)
    if isinstance(stream, io.BufferedReader) and os.fsdecode(stream.name).endswith("/ansible/config/base.yml"):
        return parsed(stream.read(), Loader)
    return _load(stream, Loader)


def main() -> None:
    # Its terminal is the wrapper's own, so a hang-up means that the wrapper is dead. Only SIGTERM ends the workers too.
    signal.signal(signal.SIGHUP, lambda *_: os.kill(os.getpid(), signal.SIGTERM))
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    yaml.load = _load_remembering
    # Ansible looks beside it for `ansible`, which gives ssh its password, and else on PATH.
    sys.argv[0] = os.path.join(sysconfig.get_path("scripts"), "ansible-playbook")
    from ansible.cli import playbook

    from hostforge.launcher import ansible_output

    ansible_output.install()
    try:
        playbook.main()
    finally:
        # Or Python would walk every object once more as it exits.
        gc.freeze()


if __name__ == "__main__":
    main()
