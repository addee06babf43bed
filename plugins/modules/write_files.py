from __future__ import annotations

DOCUMENTATION = """
module: write_files
short_description: Write text files in a prefix
description:
  - One call for many files. Paths are relative to the prefix. A file that begins with C(#!) is made executable.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  files: {description: Each path and its content., type: dict, required: true}
  directory: {description: Where in the prefix they go., type: str, default: .}
  wraps:
    description: For a path in C(files), the new path of the file that it wraps. With no such file, it is not written.
    type: dict
    default: {}
"""

from typing import Any

from ..module_utils.files import write_text
from ..module_utils.module import run_module
from ..module_utils.site import Site


def write(site: Site, files: dict[str, str], directory: str, wraps: dict[str, str]) -> dict[str, Any]:
    for name, content in files.items():
        path = site.prefix / directory / name
        if name in wraps:
            if not path.exists():
                continue
            path.rename(site.prefix / directory / wraps[name])
        write_text(path, content.rstrip("\n") + "\n")
        path.chmod(0o755 if content.startswith("#!") else 0o644)
    return {}


if __name__ == "__main__":
    run_module(write)
