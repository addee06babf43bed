"""Reads one host's inventory variables into clean settings."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from hostforge.errors import InputError
from hostforge.planner.components import COMPONENTS
from hostforge.planner.inventory import spelling, values
from hostforge.planner.inventory.specs import variable_specs
from hostforge.planner.inventory.wrong_values import COMMENT
from hostforge.planner.model import Settings, role_of
from hostforge.supply import mirrors
from hostforge.text import without_secrets

READERS: Mapping[str, Callable[[str, Any], Any]] = {
    "str": values.text,
    "path": values.text,
    "bool": values.boolean,
    "int": values.integer,
    "float": values.number,
    "list": values.items,
    "dict": values.mapping,
}

READERS_BY_KIND: Mapping[str, Callable[[str, Any], Any]] = {
    "packages": values.requirements,
    "sha256": values.sha256,
    "cmake_options": values.cmake_options,
    "ref": values.exact_text,
    # 550.120 is a release.
    "driver_version": values.exact_text,
}

# Paths on the controller that need not exist yet. Relative ones start at the inventory.
WRITTEN_PATHS = (
    "hostforge_cache_directory",
    "hostforge_lock_file",
    "hostforge_bundle",
    "hostforge_save_probes",
    "graph_autofusion_coverage_directory",
)
FOUND_PATHS = ("cuda_home", "mindspore_cuda_home", "llvm_config")


def read_settings(
    names: Collection[str], lookup: Callable[[str], Any], search: Sequence[Path], strict: bool = True
) -> Settings:
    """`names` are all of the host's variables; `search` is where relative controller paths start."""
    specs = variable_specs()
    settings: dict[str, Any] = {}
    for name, spec in specs.items():
        value = lookup(name) if name in names else None
        unset = value is None or (isinstance(value, str) and not value.strip())
        settings[name] = spec.get("default") if unset else _read(name, value, spec, search)

    foreign = {values.text("hostforge_foreign_variables", name) for name in settings["hostforge_foreign_variables"]}
    candidates = (name for name in names if name not in foreign)
    spelling.check_names(candidates, specs, ["hostforge", *COMPONENTS], strict)
    for name in ("hostforge_root", "hostforge_build_directory"):
        settings[name] = settings[name] and values.host_path(name, settings[name])
    for name in filter(settings.get, FOUND_PATHS):
        settings[name] = values.found_path(name, settings[name])
    if (settings["hostforge_build_directory"] or "").startswith("~"):
        raise values.invalid("hostforge_build_directory", settings["hostforge_build_directory"], "an absolute path")
    settings |= mirrors.refine(settings) | _supply_settings(settings, search)
    for name in ("hostforge_components", "hostforge_only"):
        if settings[name] is not None:
            settings[name] = [component_name(values.text(f"An item of {name}", item)) for item in settings[name]]
    for component in COMPONENTS.values():
        settings |= component.refine(settings, search)
    _check_urls_differ(settings)
    return settings


def component_name(typed: str) -> str:
    name = typed.removeprefix("hostforge.stack.")
    role = role_of(name)
    # The project is graph-autofusion, and a role's name can have no hyphen.
    if (clean := role.lower().replace("-", "_")) not in COMPONENTS:
        hint = spelling.suggestion(role, COMPONENTS)
        raise InputError(f"{name} is not a component.", f"{hint} There are: {', '.join(COMPONENTS)}.".strip())
    return clean + name.removeprefix(role)


def _check_urls_differ(settings: Settings) -> None:
    """A source is known by its URL without the login and the query, as those may be secret."""
    given = [value for name, value in settings.items() if name.endswith("_source") and value]
    given += [patch for name, patches in settings.items() if name.endswith("_patches") for patch in patches]
    first: dict[str, str] = {}
    for url in given:
        if first.setdefault(without_secrets(url), url) != url:
            message = f"Two URLs differ only in their query or login: {without_secrets(url)}."
            raise InputError(message, "Download the files, and give their paths.")


def _supply_settings(settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
    refined: dict[str, Any] = {}
    for name in filter(settings.get, WRITTEN_PATHS):
        refined[name] = os.path.normpath(search[0] / os.path.expanduser(settings[name]))
    for name in filter(settings.get, ("hostforge_ca_bundle", "hostforge_probes")):
        refined[name] = str(values.controller_path(name, settings[name], search))
    if (proxy := settings["hostforge_proxy"]) and not values.is_url(proxy):
        # With no scheme, a password in it would not be recognised, so the value is not shown.
        raise InputError(
            "hostforge_proxy is no URL.", "Write it as http://HOST:PORT, or http://USER:PASSWORD@HOST:PORT."
        )
    if shared := settings["hostforge_cache_url"]:
        if not (values.is_url(shared) or shared.startswith("/")):
            raise values.invalid("hostforge_cache_url", shared, "an http or https URL, or an absolute path")
        refined["hostforge_cache_url"] = shared.rstrip("/")
    if settings["hostforge_cache_upload"] and not values.is_url(shared or ""):
        raise InputError("hostforge_cache_upload has no server to upload to.", "Set hostforge_cache_url to its URL.")
    return refined


def _read(name: str, value: Any, spec: Mapping[str, Any], search: Sequence[Path]) -> Any:
    # A requirement's marker follows a semicolon, and its own parser refuses a comment.
    if isinstance(value, str) and not name.endswith(("_packages", "_environments")) and COMMENT.search(value):
        raise values.invalid(name, value, "free of comments")
    if name in ("hostforge_conda_channel", "hostforge_pypi_index"):
        return mirrors.read_list(name, value)
    if role := max((role for role in COMPONENTS if name.startswith(f"{role}_")), key=len, default=None):
        kind = name.removeprefix(f"{role}_")
        if kind in ("version", "python"):
            return COMPONENTS[role].read_version(name, value)
        if kind == "source":
            return values.location(name, values.text(name, value), search)
        if kind in READERS_BY_KIND:
            return READERS_BY_KIND[kind](name, value)
    clean = READERS[spec["type"]](name, value)
    if "choices" not in spec:
        return clean
    choices = {str(choice).lower(): choice for choice in spec["choices"]}
    if str(clean).lower() not in choices:
        raise values.invalid(name, value, "one of " + ", ".join(map(str, spec["choices"])))
    return choices[str(clean).lower()]
