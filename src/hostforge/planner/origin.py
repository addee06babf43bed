"""Where a role's source code comes from: git, an archive, a controller directory or a checkout on the host."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from hostforge.errors import InputError, Refusal
from hostforge.planner.inventory import values
from hostforge.planner.model import Context, Settings, Source

ARCHIVE = re.compile(r"\.(tar(\.(gz|xz|bz2))?|tgz|txz|zip)$")
VERSION_IN_NAME = re.compile(r"(?:^|[-_v])([0-9]+\.[0-9]+\.[0-9]+)(?![0-9])")


@dataclass(frozen=True)
class Checkout:
    path: str
    owner: str
    version: str


def refine(role: str, settings: Settings, search: Sequence[Path]) -> dict[str, Any]:
    names = {kind: f"{role}_{kind}" for kind in ("source", "ref", "checkout", "patches", "version")}
    source, ref, checkout, patches, version = (settings[name] for name in names.values())
    if checkout and (other := next((names[k] for k in ("source", "ref", "patches") if settings[names[k]]), None)):
        raise InputError(f"{names['checkout']} is built as it stands, so {other} cannot apply.", "Unset one of them.")
    if ref and (not re.fullmatch(r"\w[\w./+-]*", ref) or (source and is_file(source))):
        raise values.invalid(names["ref"], ref, f"a branch, tag or commit, and {names['source']} a git repository")
    named = VERSION_IN_NAME.search(ref or (file_name(source) if source and is_file(source) else ""))
    locations = (values.text(names["patches"], patch) for patch in patches)
    return {
        names["version"]: version or (named[1] if named else None),
        names["checkout"]: checkout and values.checkout_path(names["checkout"], checkout),
        names["patches"]: [_patch(names["patches"], location, search) for location in locations],
    }


def _patch(name: str, typed: str, search: Sequence[Path]) -> str:
    """`patch` takes an empty file for a patch that has been applied."""
    if values.is_url(location := values.location(name, typed, search)):
        return location
    if not Path(location).is_file():
        raise values.invalid(f"An item of {name}", typed, "a patch's file, or its http or https URL")
    with open(location, "rb") as file:
        start = file.read(1000)
    if not start.removeprefix(codecs.BOM_UTF8).strip():
        raise InputError(f"The patch {location} is empty.", "Make it again. `git diff HEAD` has staged changes too.")
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(f"The patch {location} is UTF-16, as PowerShell's > writes.", "Use `git diff --output=FILE`.")
    return location


def file_name(location: str) -> str:
    return PurePosixPath(urlsplit(location).path if values.is_url(location) else location).name


def is_file(location: str) -> bool:
    return bool(ARCHIVE.search(name := file_name(location))) or name.endswith(".whl") or Path(location).is_file()


def is_custom(role: str, settings: Settings) -> bool:
    """Whether the source is something else than upstream's release, and so may call itself any version."""
    return any(settings[f"{role}_{kind}"] for kind in ("source", "ref", "checkout"))


def tree(role: str, settings: Settings, upstream: str, tag: str, submodules: Sequence[str] | None = None) -> Source:
    location, ref = settings[f"{role}_source"] or upstream, settings[f"{role}_ref"]
    if is_file(location):
        return Source(location, settings[f"{role}_sha256"])
    is_bare_repository = Path(location, "HEAD").is_file()
    if Path(location).is_dir() and not ref and not is_bare_repository:
        return Source(location, kind="directory")
    return Source(location, kind="git", ref=ref or tag, submodules=submodules and tuple(submodules))


def checkout(role: str, context: Context) -> Checkout | None:
    if not (asked := context.settings[f"{role}_checkout"]):
        return None
    host = context.host
    path, owner, version, *_ = *host.sections.get(f"{role}_checkout", []), "", "", ""
    if not owner:
        raise Refusal(
            f"{role}_checkout is {asked}, which holds no {role} source.", "Name the top of a tree on the host."
        )
    if owner != host.user and not host.is_root:
        raise Refusal(f"{path} is {owner}'s, and is built as its owner.", f"Connect as {owner}, or add -b.")
    return Checkout(path, owner, version if re.fullmatch(r"[0-9]+(\.\w+)*", version) else "")
