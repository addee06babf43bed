"""Writes the shell text that puts a set of prefixes to use, for env.sh and for the proofs alike."""

from __future__ import annotations

import posixpath
from shlex import quote
from typing import Any, Iterator, Mapping

from .hidden_packages import unhiding
from .state import WINDOWS

if WINDOWS:
    from . import windows_environment

ENTRY_POINT = """\
# Written by hostforge. Source it from sh, bash or zsh to use this host's current generation.
_hostforge_generation={root}/hosts/$(uname -n)/current
[ -e "$_hostforge_generation" ] || _hostforge_generation={root}/current
. "$_hostforge_generation/env.sh"
unset _hostforge_generation
"""

# Sourcing twice, or after a switch, must not leave an earlier generation behind.
PREAMBLE = """\
_hostforge_outside_root() {{
    _hostforge_rest=$1: _hostforge_kept=
    while [ -n "$_hostforge_rest" ]; do
        case ${{_hostforge_rest%%:*}} in
            {root}/prefixes/* | {root}/hosts/* | {root}/envs | "") ;;
            *) case :${{_hostforge_active-}} in
                *:"${{_hostforge_rest%%:*}}":*) ;;
                *) _hostforge_kept=$_hostforge_kept:${{_hostforge_rest%%:*}} ;;
            esac ;;
        esac
        _hostforge_rest=${{_hostforge_rest#*:}}
    done
    printf %s "${{_hostforge_kept#:}}"
}}
eval "unset _hostforge_rest ${{HOSTFORGE_VARIABLES-}}"
PATH=$(_hostforge_outside_root "$PATH")
"""

# A subshell that reads env.sh again inherits conda's variables, so its environments must stay activated.
SUSPEND_ENVIRONMENTS = """\
_hostforge_active= _hostforge_level=1
case ${{CONDA_PREFIX:+${{CONDA_EXE-}}}} in {root}/*)
    while [ "$_hostforge_level" -lt "${{CONDA_SHLVL:-0}}" ]; do
        eval "_hostforge_stacked=\\${{CONDA_PREFIX_$_hostforge_level-}}/bin"
        case :$PATH: in *:"$_hostforge_stacked":*) _hostforge_active=$_hostforge_stacked:$_hostforge_active ;; esac
        _hostforge_level=$((_hostforge_level + 1))
    done
    _hostforge_active=$CONDA_PREFIX/bin:$_hostforge_active
    [ ! -f "$CONDA_PREFIX/etc/conda/deactivate.d/hostforge.sh" ] ||
        . "$CONDA_PREFIX/etc/conda/deactivate.d/hostforge.sh"
esac
"""
RESUME_ENVIRONMENTS = """\
if [ -n "$_hostforge_active" ]; then
    PATH=$_hostforge_active$PATH
    [ ! -f "$CONDA_PREFIX/etc/conda/activate.d/hostforge.sh" ] || . "$CONDA_PREFIX/etc/conda/activate.d/hostforge.sh"
fi
unset _hostforge_active _hostforge_level _hostforge_stacked"""


def entry_points(root: str, host: str) -> dict[str, str]:
    """The scripts at the root, by name."""
    return windows_environment.entry_points(root, host) if WINDOWS else {"env.sh": entry_point(root)}


def activations(root: str, entries: Mapping[str, Any], generation: str) -> dict[str, str]:
    """The scripts in a generation, by name."""
    if WINDOWS:
        return windows_environment.activations(root, entries, generation)
    return {"env.sh": activation(root, entries, generation)}


def entry_point(root: str) -> str:
    return ENTRY_POINT.format(root=quote(root))


def activation(root: str, entries: Mapping[str, Any], generation: str | None = None) -> str:
    """Every path in it is a real prefix, so a job that sourced it is untouched by later switches."""
    variables = {"HOSTFORGE_ROOT": root}
    lines = [SUSPEND_ENVIRONMENTS.format(root=quote(root)), PREAMBLE.format(root=quote(root))]
    superseded = {name for entry in entries.values() for name in entry["exports"].get("supersedes", [])}

    def paths(kind: str) -> Iterator[str]:
        for name, entry in entries.items():
            for path in [] if kind == "path_last" and name in superseded else entry["exports"].get(kind, []):
                yield posixpath.join(root, "prefixes", entry["prefix"], path)

    for entry in entries.values():
        for name, path in entry["exports"].get("directories", {}).items():
            variables[name] = posixpath.normpath(posixpath.join(root, "prefixes", entry["prefix"], path))
        variables.update(entry["exports"].get("variables", {}))
    lines.append("export PATH=" + ":".join([*map(quote, paths("path")), '"$PATH"', *map(quote, paths("path_last"))]))

    if generation:
        variables["HOSTFORGE_GENERATION"] = generation
        # conda creates environments in the first directory, which no switch replaces.
        lines += [
            'CONDA_ENVS_PATH=$(_hostforge_outside_root "${CONDA_ENVS_PATH-}:${CONDA_ENVS_DIRS-}")',
            f"export CONDA_ENVS_PATH={quote(f'{root}/envs:{generation}/envs')}"
            '"${CONDA_ENVS_PATH:+:$CONDA_ENVS_PATH}"',
            "unset CONDA_ENVS_DIRS",
            unhiding(root, entries),
        ]
    variables["HOSTFORGE_VARIABLES"] = " ".join(variables)
    lines += [f"export {name}={quote(value)}" for name, value in variables.items()]
    lines += [f". {quote(script)}" for script in paths("scripts")]
    return "\n".join([*lines, RESUME_ENVIRONMENTS, "unset -f _hostforge_outside_root", ""])
