"""The mirror variables and presets, and the order in which places are tried."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import unquote

from hostforge.errors import Refusal, SupplyError
from hostforge.planner.inventory import values
from hostforge.planner.model import Settings
from hostforge.text import without_secrets

# In a list of mirrors, the place that they mirror.
UPSTREAM = "upstream"
TUNA = "https://mirrors.tuna.tsinghua.edu.cn"
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "china": {
        "hostforge_conda_channel": [
            f"{TUNA}/anaconda/cloud/conda-forge",
            "https://mirrors.bfsu.edu.cn/anaconda/cloud/conda-forge",
            "https://mirrors.ustc.edu.cn/anaconda/cloud/conda-forge",
            UPSTREAM,
        ],
        "hostforge_pypi_index": [
            "https://pypi.tuna.tsinghua.edu.cn/simple",
            "https://mirrors.aliyun.com/pypi/simple",
            "https://repo.huaweicloud.com/repository/pypi/simple",
            UPSTREAM,
        ],
        "hostforge_git_mirrors": {
            "https://github.com/llvm/llvm-project.git": [f"{TUNA}/git/llvm-project.git", UPSTREAM],
        },
        "hostforge_download_mirrors": {
            "https://developer.download.nvidia.com/": ["https://developer.download.nvidia.cn/", UPSTREAM],
            "https://us.download.nvidia.com/": ["https://cn.download.nvidia.com/", UPSTREAM],
            "https://apt.llvm.org/": [f"{TUNA}/llvm-apt/", UPSTREAM],
        },
    }
}
# Not the comma in a password.
SEPARATOR = re.compile(r"[,\uff0c]\s*(?=\w+://|/|upstream\b|$)")


def read_list(name: str, value: Any) -> list[str]:
    value = values.structured(name, value)
    items = SEPARATOR.split(values.text(name, value)) if isinstance(value, str) else values.items(name, value)
    if not (places := [place for item in items if (place := values.text(name, item))]):
        raise values.invalid(name, value, "a mirror's address, or a list of them")
    return places


def refine(settings: Settings) -> dict[str, Any]:
    """Every mirror variable as lists. What the user set comes before the preset."""
    preset = PRESETS.get(settings["hostforge_mirrors"], {})
    refined: dict[str, Any] = {}
    for name in ("hostforge_conda_channel", "hostforge_pypi_index"):
        refined[name] = settings[name] or preset.get(name, [UPSTREAM])
        for place in refined[name]:
            _check_address(name, place)
    for name in ("hostforge_git_mirrors", "hostforge_download_mirrors"):
        own = {prefix: read_list(name, places) for prefix, places in settings[name].items()}
        # The longest beginning wins, so a preset's would hide a shorter one of the user's.
        others = {prefix: places for prefix, places in preset.get(name, {}).items() if not prefix.startswith((*own,))}
        refined[name] = {
            prefix: [prefix if place == UPSTREAM else place for place in places]
            for prefix, places in (others | own).items()
        }
    for prefix, places in refined["hostforge_download_mirrors"].items():
        for place in (prefix, *places):
            _check_address("hostforge_download_mirrors", place)
    # git takes one mirror for each beginning at a time. A host's own git is given the first.
    routes = _routes(refined["hostforge_git_mirrors"])
    return refined | {"git_routes": routes, "hostforge_git_mirrors": routes[0]}


def rewritten(settings: Settings, url: str) -> list[str]:
    """Where to look for a vendor's file."""
    mirrors = settings["hostforge_download_mirrors"]
    # A mirror is not sent the vendor's password or token.
    public = without_secrets(url)
    if (prefix := max(filter(public.startswith, mirrors), key=len, default=None)) is None:
        return [url]

    def at(mirror: str) -> str:
        rest = public.removeprefix(prefix) if values.is_url(mirror) else unquote(public.removeprefix(prefix))
        is_folder = prefix.endswith("/") or rest.startswith("/")
        return f"{mirror.rstrip('/')}/{rest.lstrip('/')}" if is_folder else mirror + rest

    return [url if mirror == prefix else at(mirror) for mirror in mirrors[prefix]]


def first_answer[Place, Found](places: Iterable[Place], ask: Callable[[Place], Found]) -> Found:
    """A refusal moves on to the next place too: that mirror may only be behind."""
    errors: list[Refusal | SupplyError] = []
    for place in places:
        try:
            return ask(place)
        except (Refusal, SupplyError) as error:
            errors.append(error)
    if refusals := [error for error in errors if isinstance(error, Refusal)]:
        raise refusals[-1]
    raise SupplyError("\n".join(dict.fromkeys(error.message for error in errors)), errors[-1].fix)


def _check_address(name: str, place: str) -> None:
    if place != UPSTREAM and not re.fullmatch(r"(https?://[^/\s]|file:///)\S*|/.*", place):
        raise values.invalid(f"An address in {name}", place, "an http or https URL, an absolute path, or upstream")


def _routes(mirrors: Mapping[str, list[str]]) -> list[dict[str, str]]:
    turns = range(max(map(len, mirrors.values()), default=1))
    return [{prefix: places[min(turn, len(places) - 1)] for prefix, places in mirrors.items()} for turn in turns]
