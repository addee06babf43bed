"""Passes all that Ansible prints through `printable`, inside Ansible's own process.

ansible-runner's events travel as terminal escapes in the same stream, so a host's raw text could forge one.
"""

import re
from functools import wraps
from typing import Any

from ansible.utils.display import Display

from hostforge.text import printable

# Under the place of an error Ansible quotes that file or value, with any password in it.
EXCERPT = re.compile(r"^(Origin: .*)\n\n(?!<<<)(?:.+\n?)+", re.MULTILINE)


def install() -> None:
    display = Display.display

    @wraps(display)
    def display_printable(self: Display, msg: str, *arguments: Any, **keywords: Any) -> None:
        display(self, printable(EXCERPT.sub(r"\1\n", msg)), *arguments, **keywords)

    Display.display = display_printable
