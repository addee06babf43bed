from __future__ import annotations

DOCUMENTATION = """
module: wheels
short_description: Install delivered wheels into a prefix
description:
  - Works offline with the prefix's own uv, and resolves nothing.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  wheels: {description: Wheels from the plan., type: list, elements: dict, default: []}
  subdirectory: {description: Where in the prefix the environment is., type: str, default: .}
"""

from typing import Any

from ..module_utils.installers import install_wheels
from ..module_utils.module import run_module
from ..module_utils.site import Site


def install(site: Site, wheels: list[dict[str, str]], subdirectory: str) -> dict[str, Any]:
    if wheels:
        install_wheels(site, list(map(site.download, wheels)), site.prefix / subdirectory)
    return {}


if __name__ == "__main__":
    run_module(install)
