"""The part of env.sh that sets aside whatever in a user's shell would load another copy of what was proved.

LD_LIBRARY_PATH stays: conda's programs have an RPATH, which comes before it.
"""

from __future__ import annotations

from pathlib import Path
from shlex import quote
from typing import Any, Mapping

# By the package that obeys each.
OVERRIDING_VARIABLES = {"conda": "PYTHONHOME", "tvm": "TVM_LIBRARY_PATH"}
# Some wheels ship these by mistake, and any project has them.
COMMON_NAMES = {"test", "tests", "docs", "examples"}

UNSET = """\
if [ -n "${{{name}-}}" ]; then
    printf 'hostforge: unset %s, as it would change what %s loads.\\n' {name} {package} >&2
    unset {name}
fi
"""
# CANN's folder has a tvm of its own beside tbe. Its tools need it, and the tvm environment ignores it.
FILTER = """\
_hostforge_without_copies() {{
    _hostforge_rest=$1: _hostforge_kept=
    while [ -n "$_hostforge_rest" ]; do
        _hostforge_entry=${{_hostforge_rest%%:*}} _hostforge_rest=${{_hostforge_rest#*:}}
        [ -z "$_hostforge_entry" ] || [ -d "$_hostforge_entry/tbe" ] || for _hostforge_name in {names}; do
            [ -f "$_hostforge_entry/$_hostforge_name/__init__.py" ] || continue
            printf 'hostforge: took %s off PYTHONPATH, as it has another %s.\\n' \\
                "$_hostforge_entry" "$_hostforge_name" >&2
            continue 2
        done
        _hostforge_kept=$_hostforge_kept:$_hostforge_entry
    done
    printf %s "${{_hostforge_kept#:}}"
}}
[ -z "${{PYTHONPATH-}}" ] || PYTHONPATH=$(_hostforge_without_copies "$PYTHONPATH")
unset -f _hostforge_without_copies
"""


def unhiding(root: str, entries: Mapping[str, Any]) -> str:
    names = sorted({"conda"} & entries.keys())
    # An instance with a dot in its name is a user's own environment, or a helper.
    for name, entry in entries.items():
        if "conda_name" in entry["exports"] and "." not in name:
            packages = Path(root, "prefixes", entry["prefix"]).glob("lib/python3.*/site-packages/*/__init__.py")
            names += [name, *sorted({package.parent.name for package in packages} - COMMON_NAMES)]
    if not names:
        return ""
    overrides = (UNSET.format(name=name, package=by) for by, name in OVERRIDING_VARIABLES.items() if by in entries)
    return "".join(overrides) + FILTER.format(names=" ".join(map(quote, dict.fromkeys(names))))
