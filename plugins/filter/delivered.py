DOCUMENTATION = """
name: delivered
short_description: Where a file of the plan is on the host
description:
  - The C(deliver) task has put it there, and checked its digest.
options:
  _input: {description: A file from the plan., type: dict, required: true}
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
"""

from collections.abc import Callable, Mapping
from typing import Any


def delivered(file: Mapping[str, Any], site: Mapping[str, Any]) -> str:
    return f"{site['root']}/downloads/{file['sha256']}/{file['filename']}"


class FilterModule:
    def filters(self) -> dict[str, Callable[..., str]]:
        return {"delivered": delivered}
