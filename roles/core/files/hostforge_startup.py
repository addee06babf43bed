"""Gives a Python that was started by its path, with no env.sh, the tools that its package runs.

Every start of that Python imports this file, so the work waits until the package is imported.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, ContextManager, Sequence


class ImportHook:
    """A finder that has the import of any of `packages` run inside `make_context()`."""

    def __init__(self, packages: Sequence[str], make_context: Callable[[], ContextManager[None]]) -> None:
        self._packages, self._make_context = packages, make_context

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._packages:
            return None
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        # A loader that is a class, or a zip importer, serves other modules too.
        if spec and type(spec.loader).__name__ == "SourceFileLoader":
            execute = spec.loader.exec_module

            def execute_in_context(module: Any) -> None:
                del spec.loader.exec_module
                with self._make_context():
                    execute(module)

            spec.loader.exec_module = execute_in_context
        return spec


def wrap_import(packages: Sequence[str], make_context: Callable[[], ContextManager[None]]) -> None:
    sys.meta_path.insert(0, ImportHook(packages, make_context))


def apply_exports(root: str, components: Sequence[str]) -> dict[str, str]:
    """Adds to os.environ what env.sh would for `components`, unless it is there. Returns their prefixes."""
    entries = _read_components(root)
    prefixes = {name: f"{root}/prefixes/{entries[name]['prefix']}" for name in components if name in entries}
    superseded = {other for name in prefixes for other in entries[name]["exports"].get("supersedes", [])}
    first: list[str] = []
    last: list[str] = []
    for name, prefix in prefixes.items():
        exports = entries[name]["exports"]
        first += [f"{prefix}/{path}" for path in exports.get("path", [])]
        last += [f"{prefix}/{path}" for path in exports.get("path_last", []) if name not in superseded]
        for variable, path in exports.get("directories", {}).items():
            os.environ.setdefault(variable, os.path.normpath(f"{prefix}/{path}"))
    present = os.environ.get("PATH", os.defpath).split(os.pathsep)
    first, last = ([path for path in paths if path not in present] for paths in (first, [*last, f"{sys.prefix}/bin"]))
    os.environ["PATH"] = os.pathsep.join([*first, *present, *last])
    return prefixes


def _read_components(root: str) -> dict[str, Any]:
    """Of the generation that the shell uses, else of the host's current one. A repair replaces their prefixes."""
    import json

    inherited = os.environ.get("HOSTFORGE_GENERATION", "")
    candidates = [f"{root}/hosts/{os.uname().nodename}/current", f"{root}/current"]
    for generation in [inherited, *candidates] if inherited.startswith(f"{root}/") else candidates:
        try:
            with open(f"{generation}/generation.json", "rb") as file:
                return dict(json.load(file)["components"])
        except (OSError, ValueError, KeyError):
            continue
    return {}
