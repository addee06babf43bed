from __future__ import annotations

DOCUMENTATION = """
module: proof
short_description: Run a proof, and record its result
description:
  - The program must exit with 0 after printing C(PROVED VERSION) and a colon and what it showed.
  - A line that begins with C(PROOF WARNING:) is passed on as a warning.
options:
  site: {description: "Where the instance lives, from the plan.", type: dict, required: true}
  program: {description: The text of a Python program., type: str, required: true}
  python: {description: Its interpreter; by default the one that runs modules., type: str}
  arguments: {description: Its arguments., type: list, elements: str, default: []}
  files: {description: Names and contents of files to put beside it., type: dict, default: {}}
  activates: {description: Run hostforge's activation script of the prefix first., type: bool, default: false}
  version: {description: The version it must report; a beginning is enough., type: str, required: true}
  fix: {description: What to try when it fails for no known cause., type: str, required: true}
"""

import json
import re
import sys
from pathlib import Path
from shlex import quote
from typing import Any

from ..module_utils.failures import StepFailed
from ..module_utils.files import write_link, write_record
from ..module_utils.module import run_module
from ..module_utils.shell_environment import activation
from ..module_utils.site import Site
from ..module_utils.state import WINDOWS, proof_path, read_record

ACTIVATION = "etc/conda/activate.d/hostforge.sh"


def prove(site: Site, **proof: Any) -> dict[str, Any]:
    path = proof_path(str(site.root), site.host, site.prefix.name)
    scope = {"proved_for": site.fields["environment"][site.name]["proved_for"]}
    try:
        result, warnings = _run(site, **proof)
    except StepFailed as failure:
        # Neither a full disk nor failing at something new says anything against what was proved before.
        if (
            not failure.host_at_fault
            and read_record(path).get("proved_for", scope["proved_for"]) == scope["proved_for"]
        ):
            write_record(Path(path), {"failed": True, **scope})
        raise
    write_record(Path(path), {**result, **scope})
    checks = [{"level": "WARNING", "message": f"{site.name}: {warning}", "fix": ""} for warning in warnings]
    return {"changed": False, "proved": site.name, "checks": checks, **result}


def _run(
    site: Site,
    program: str,
    python: str | None,
    arguments: list[str],
    files: dict[str, str],
    activates: bool,
    version: str,
    fix: str,
) -> tuple[dict[str, str], list[str]]:
    with site.scratch() as scratch:
        for name, content in {**files, "proof.py": program}.items():
            (scratch / name).write_text(content + "\n", encoding="utf-8")
        # The same environment as env.sh gives, so that the proof speaks for what users will get.
        shell, variables = _environment(site, scratch, activates)
        command = [*shell, python or sys.executable, "proof.py", *arguments]
        output = site.run(command, scratch, variables, fix=fix, title=f"The proof of {site.name}")
    verdict = re.search(r"^PROVED ?(\S*): (.+)$", output, re.MULTILINE)
    if not verdict:
        raise StepFailed(f"The proof of {site.name} ended without a result.", fix, output)
    if version not in ("", "any") and not f"{verdict[1]}.".startswith(f"{version}."):
        raise StepFailed(
            f"{site.name} {version} was planned, but {verdict[1]} is what runs.",
            f"Set {site.name}_version to what the source or package really holds.",
        )
    return {"version": verdict[1], "summary": verdict[2]}, re.findall(r"^PROOF WARNING: (.+)$", output, re.MULTILINE)


def _environment(site: Site, scratch: Path, activates: bool) -> tuple[list[str], dict[str, str]]:
    """As a command to run the proof through, or as variables."""
    if WINDOWS:
        from ..module_utils.windows_environment import activated

        return [], activated(site, scratch, site.fields["environment"])
    entries, generation = site.fields["environment"], scratch / "generation"
    # nvcc and the Pythons find their compiler through a generation, and the real one is made only after the proofs.
    for name, entry in entries.items():
        write_link(generation / name, str(site.root / "prefixes" / entry["prefix"]))
    (generation / "generation.json").write_text(json.dumps({"components": entries}))
    script = activation(str(site.root), entries)
    if activates:
        script += f"PATH={quote(str(site.prefix))}/bin:$PATH\n. {quote(str(site.prefix / ACTIVATION))}\n"
    return ["bash" if activates else "sh", "-c", script + 'exec "$@"', "sh"], {"HOSTFORGE_GENERATION": str(generation)}


if __name__ == "__main__":
    run_module(prove)
