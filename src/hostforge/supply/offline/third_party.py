"""Reads from a source tree's CMake files which archives its build downloads."""

import re
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from hostforge.planner.inventory.values import is_url
from hostforge.planner.model import Artifact
from hostforge.supply.resolver import file_name

QUOTED = r'"(?:[^"\\]|\\.)*"'
COMMENT = re.compile(rf"({QUOTED})|#[^\n]*", re.DOTALL)
COMMAND = re.compile(rf'(?m)^[ \t]*(\w+)[ \t]*\(((?:{QUOTED}|[^()"]|\([^()]*\))*)\)', re.DOTALL)
WORD = re.compile(rf"{QUOTED}|\S+", re.DOTALL)
CANN_CMAKE = "https://cann-3rd.obs.cn-north-4.myhuaweicloud.com/cmake/cmake-{tag}.tar.gz"
# False on the hosts that hostforge builds on.
NEVER_SET = ("ENABLE_GITEE_EULER", "MSVC", "WIN32", "APPLE", "BUILD_LITE")


@dataclass
class Downloads:
    archives: list[Artifact] = field(default_factory=list)
    # Packages that come from git, or with no SHA-256.
    unpacked: list[str] = field(default_factory=list)


def downloads(name: str, tree: Path, options: Mapping[str, Any]) -> Downloads:
    texts = {path: COMMENT.sub(r"\1", content.decode(errors="replace")) for path, content in _cmake_files(tree)}
    return _of_mindspore(texts, bool(options.get("gitee"))) if name == "mindspore" else _of_graph_autofusion(texts)


def _cmake_files(tree: Path) -> Iterator[tuple[str, bytes]]:
    wanted = re.compile(r"(?!.*/lite/).*(\.cmake|/CMakeLists\.txt)").fullmatch
    if tree.suffix == ".zip":
        with zipfile.ZipFile(tree) as zipped:
            yield from ((name, zipped.read(name)) for name in filter(wanted, zipped.namelist()))
        return
    with tarfile.open(tree) as archive:
        for member in archive:
            if member.isfile() and wanted(member.name) and (file := archive.extractfile(member)):
                yield member.name, file.read()


def _of_graph_autofusion(texts: Mapping[str, str]) -> Downloads:
    """CANN's shared CMake code. Its other archives are the same for every tree, and so are in the plan."""
    text = next((text for path, text in texts.items() if path.partition("/")[2] == "cmake/fetch_cann_cmake.cmake"), "")
    tag, digest = re.search(r'CANN_CMAKE_TAG\s+"?([\w.-]+)', text), re.search(r"SHA256=([0-9a-f]{64})", text)
    if not (tag and digest):
        return Downloads(unpacked=["cann-cmake"] if text else [])
    url = CANN_CMAKE.format(tag=tag[1])
    return Downloads([{"filename": file_name(url), "sha256": digest[1], "location": url}])


def _of_mindspore(texts: Mapping[str, str], gitee: bool) -> Downloads:
    """Of the files in external_libs, those that another file includes. They may be more than one target needs."""
    included = set(re.findall(r"external_libs/([\w.-]+\.cmake)", "\n".join(texts.values())))
    found = Downloads()
    # MindSpore's own before its submodules'.
    for path in sorted(map(PurePosixPath, texts), key=lambda path: (len(path.parts), path)):
        if path.parent.name == "external_libs" and path.name in included:
            read(texts[str(path)], gitee, found)
    return found


def read(text: str, gitee: bool, found: Downloads) -> None:
    """Where a condition is unknown, as the version of Python is, every branch's archive is taken."""
    variables: dict[str, str] = {}
    # Files set an address and then its digest, once in each branch, and add the package after the last.
    pairs: list[tuple[str, str]] = []
    unpaired = ""
    for command, words in _reachable(text, gitee):
        words = [re.sub(r"\$\{(\w+)\}", lambda name: variables.get(name[1], name[0]), word) for word in words]
        if command == "set" and len(words) == 2:
            variables[words[0]] = words[1]
        if command == "set" or command.endswith("_add_pkg"):
            for word in words[1:]:
                if is_url(word) and "${" not in word:
                    unpaired = word
                elif unpaired and re.fullmatch(r"[0-9a-fA-F]{64}", word):
                    pairs.append((unpaired, word.lower()))
                    unpaired = ""
        if command.endswith("_add_pkg") and words and re.fullmatch(r"\w[\w.+-]*", words[0], re.ASCII):
            package = words[0].lower()
            own = [] if "GIT_REPOSITORY" in words else pairs
            for url, digest in own:
                archive = {"package": package, "filename": file_name(url), "sha256": digest, "location": url}
                if not any(
                    (had["package"], had["filename"]) == (package, archive["filename"]) for had in found.archives
                ):
                    found.archives.append(archive)
            found.unpacked += [] if own or "DIR" in words else [package]
            pairs, unpaired = [], ""


def _reachable(text: str, gitee: bool) -> Iterator[tuple[str, list[str]]]:
    # For each open `if`: whether this branch may be taken, and whether an earlier one certainly is.
    branches: list[tuple[bool, bool]] = []
    for name, arguments in COMMAND.findall(text):
        command, words = name.lower(), [word.strip('"') for word in WORD.findall(arguments)]
        if command in ("if", "elseif", "else"):
            settled = branches.pop()[1] if command != "if" and branches else False
            holds = True if command == "else" else _holds(" ".join(words), gitee)
            branches.append((not settled and holds is not False, settled or holds is True))
        elif command == "endif":
            branches = branches[:-1]
        elif all(taken for taken, _ in branches):
            yield command, words


def _holds(condition: str, gitee: bool) -> bool | None:
    """None where it cannot be told."""
    known = {"ENABLE_GITEE": gitee} | dict.fromkeys(NEVER_SET, False)
    known |= {f"NOT {name}": not value for name, value in known.items()}
    if "(" in condition or (" OR " in condition and " AND " in condition):
        return None
    decisive = " OR " in condition
    terms = [known.get(term) for term in re.split(" OR | AND ", condition)]
    return decisive if decisive in terms else None if None in terms else not decisive
