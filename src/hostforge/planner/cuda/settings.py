"""The cuda role's variables in their clean form."""

import re
from collections.abc import Sequence
from typing import Any

from hostforge.errors import InputError
from hostforge.planner import origin, versions
from hostforge.planner.inventory import values
from hostforge.planner.model import Settings
from hostforge.planner.tables import table

METHODS_BY_SUFFIX = {"run": "runfile", "json": "archive", "exe": "installer"}


def refine(settings: Settings) -> dict[str, Any]:
    clean = {**settings, **_implied_by_source(settings)}
    version, mirror = clean["cuda_version"], settings["cuda_mirror"] and _mirror(settings["cuda_mirror"])
    # Sources keep NVIDIA's URLs, so that a lock file serves a fleet with another mirror.
    rewrite = {f"{table('cuda')['downloads']}/": [f"{mirror}/"]} if mirror else {}
    return {
        "hostforge_download_mirrors": rewrite | settings["hostforge_download_mirrors"],
        "cuda_method": clean["cuda_method"],
        # Updates such as 12.4.1 have no version of their own in nvcc or on conda-forge.
        "cuda_version": version and ".".join(version.split(".")[:2]),
        "cuda_architectures": _architectures(settings["cuda_architectures"]),
        "cuda_mirror": mirror,
        "cuda_key_fingerprint": settings["cuda_key_fingerprint"] and _fingerprint(settings["cuda_key_fingerprint"]),
        "cuda_driver_version": settings["cuda_driver_version"] and _driver(settings["cuda_driver_version"]),
        # Empty tells the probe that no driver is asked for.
        "cuda_driver_modules": settings["cuda_driver_modules"] if settings["cuda_driver"] else "",
    }


def _implied_by_source(settings: Settings) -> dict[str, str]:
    if not (source := settings["cuda_source"]):
        return {}
    name, asked = origin.file_name(source), settings["cuda_version"]
    method = METHODS_BY_SUFFIX.get(name.rpartition(".")[2].lower())
    if not method or settings["cuda_method"] not in ("auto", method):
        expected = "a .run, for the method runfile, a redistrib_VERSION.json, for archive, or an .exe, for installer"
        raise values.invalid("cuda_source", source, expected)
    named = re.match(r"(?:cuda|redistrib)_([0-9]{1,2}\.[0-9]{1,2})\.", name)
    if named and asked and not versions.matches(".".join(asked.split(".")[:2]), named[1]):
        raise InputError(f"cuda_version is {asked}, and cuda_source is {name}.", "Unset one of them.")
    if not named and "." not in (asked or ""):
        raise InputError(f"{name} (cuda_source) does not say which CUDA it is.", 'Set cuda_version, as in "11.8".')
    return {"cuda_method": method, "cuda_version": named[1] if named else asked}


def _architectures(items: Sequence[Any]) -> list[int]:
    # CMake parts them with semicolons, and PyTorch with spaces too.
    words = (word for item in items for word in values.text("cuda_architectures", item).replace(";", " ").split())
    return sorted(set(map(_architecture, words)))


def _architecture(item: str) -> int:
    typed = re.fullmatch(r"(?:sm[_-]?|compute_)?(1?[0-9])\.?([0-9])", item.lower())
    number = int(typed[1] + typed[2]) if typed else 0
    known = table("cuda")["architectures"]
    if number not in known and number < max(known):
        raise values.invalid("An item of cuda_architectures", item, "one of " + ", ".join(map(str, known)))
    return number


def _mirror(url: str) -> str:
    # It is written into apt's and dnf's files, which every user can read.
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~%+/-]*)?", url, re.ASCII):
        expected = (
            "an http or https URL with no password; give that in hostforge_download_mirrors, or in apt's auth.conf"
        )
        raise values.invalid("cuda_mirror", url, expected)
    return url.rstrip("/")


def _fingerprint(typed: str) -> str:
    if not re.fullmatch(r"[0-9A-F]{40}", digits := typed.replace(" ", "").upper()):
        raise values.invalid("cuda_key_fingerprint", typed, "40 hexadecimal digits")
    return digits


def _driver(typed: str) -> str:
    if not (found := re.fullmatch(r"[Rr]?([0-9]{3}(\.[0-9]{1,3}){0,2})", typed)):
        raise values.invalid("cuda_driver_version", typed, 'a branch such as 580, or a release such as "580.95.05"')
    return found[1]
