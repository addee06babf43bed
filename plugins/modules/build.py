from __future__ import annotations

DOCUMENTATION = """
module: build
short_description: Build from source, detached from the connection
description:
  - Starts the recipe's steps in a kept build tree, or joins the build that is running there, waits,
    and copies what the steps left in C(result/) into the prefix. Where another host has made this build, unpacks that.
  - Wheels in C(result/wheels/) are installed into the prefix's Python, in place of any of the same name.
  - Steps run in the build's C(work/) directory, with the toolchain first on PATH and ccache on.
    C(@JOBS@) and C(@LINK_JOBS@) in a command become what the host can bear.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  build: {description: "Source, toolchain and limits, from the plan.", type: dict, required: true}
  phase:
    description:
      - To have other tasks run during the build, give C(start) with the recipe, unless C(build) has C(made), and later
        C(finish) with C(known_failures). The other two are the action plugins' own.
    type: str
    choices: [start, finish, unpack, pack]
  steps:
    description: The commands, in order.
    type: list
    elements: dict
    default: []
    suboptions:
      name: {description: Shown while it runs., type: str, required: true}
      run: {description: The command., type: list, elements: str, required: true}
      when: {description: Whether this build has the step., type: bool, default: true}
      definitions: {description: CMake's -D options for it. Later ones win., type: list, elements: dict, default: []}
      once: {description: Skip it while neither it nor the environment has changed., type: bool, default: false}
      trial: {description: "As C(once), and a clean build skips it too.", type: bool, default: false}
      resets: {description: Paths to delete first if either has., type: list, elements: str, default: []}
      rejects: {description: A pattern whose match in the output fails the step., type: str}
  environment: {description: Variables for the steps and for develop.sh., type: dict, default: {}}
  path: {description: Directories for PATH after the toolchain., type: list, elements: str, default: []}
  develop: {description: More variables for develop.sh., type: dict, default: {}}
  files: {description: Names and contents of files to write under C(work/)., type: dict, default: {}}
  known_failures: {description: Each a C(pattern) and its C(fix)., type: list, elements: dict, default: []}
"""

from typing import Any

from ..module_utils.build import sharing
from ..module_utils.build.finish import finish, install_built_wheels
from ..module_utils.build.start import start
from ..module_utils.module import run_module
from ..module_utils.site import Site


def run_phase(site: Site, build: dict[str, Any], phase: str, **recipe: Any) -> dict[str, Any]:
    if phase == "start":
        return start(site, build, recipe)
    if phase == "pack":
        return sharing.pack_result(site, build)
    result = finish(site, build, recipe) if phase == "finish" else sharing.unpack_result(site, build)
    install_built_wheels(site)
    return result


if __name__ == "__main__":
    run_module(run_phase)
