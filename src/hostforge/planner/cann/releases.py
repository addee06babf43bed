"""CANN's version names and SoC names, and the packages that go with them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from hostforge.errors import Refusal
from hostforge.planner import origin
from hostforge.planner.inventory import values
from hostforge.planner.model import Settings, Source
from hostforge.planner.tables import table

VERSION = r"[0-9]+(?:\.[0-9]+(?:\.(?:RC|T)?[0-9]+)*(?:[.-](?:alpha|beta)\.?[0-9]+)?)?"
# As npu-smi, CANN's documents and people spell them: Ascend910B3, 310P3, 910_93.
SOC_SPELLINGS = {"A3": r"a3|910_?93\d*|910c", "910b": r"910b[0-9c-]*|a2", "910": r"910(a|pro[ab]|premiuma)?"}
SOC_SPELLINGS |= {"310p": r"310p\d?", "310b": r"310b\d?", "950": r"950\w*", "none": "none"}


def read_version(variable: str, value: Any) -> str:
    typed = values.text(variable, value).lower().removeprefix("v").replace("rc", "RC").replace(".t", ".T")
    if not re.fullmatch(VERSION, typed):
        raise values.invalid(variable, value, 'a version such as "8.5.0" or "8.3.RC1", or its beginning')
    return typed


def read_soc(value: Any) -> str:
    typed = values.text("cann_toolkit_soc", value).lower().removeprefix("ascend").strip(" -_")
    soc = next((soc for soc, pattern in SOC_SPELLINGS.items() if re.fullmatch(pattern, typed)), None)
    if soc is None:
        raise values.invalid("cann_toolkit_soc", value, "one of " + ", ".join(SOC_SPELLINGS))
    return soc


def series(version: str) -> tuple[int, ...]:
    """Major and minor. Names such as 8.3.RC1.alpha001 follow no standard beyond those."""
    return tuple(map(int, re.findall(r"[0-9]+", version)[:2]))


def row(version: str) -> Mapping[str, Any]:
    rows = table("cann_toolkit")["releases"]
    return dict(rows[next((known for known in rows if series(known) <= series(version)), list(rows)[-1])])


def directory(path: str, version: str) -> str:
    return f"{path}/cann-{version}" if series(version) >= (8, 5) else f"{path}/ascend-toolkit/{version}"


def version_in_name(location: str) -> str | None:
    found = re.search(rf"_({VERSION})_linux", unquote(origin.file_name(location)), re.IGNORECASE)
    return read_version("The version in a file's name", found[1]) if found else None


def packages(settings: Settings, version: str, soc: str, machine: str) -> list[Source]:
    """The toolkit and, unless the SoC is "none", the operators."""
    given, ops_given = settings["cann_toolkit_source"], settings["cann_toolkit_ops_source"]
    folder = f"CANN/CANN {version}"
    toolkit = locate(given, settings["cann_toolkit_sha256"], folder, f"Ascend-cann-toolkit_{version}_linux-{machine}")
    found = [toolkit]
    if soc != "none":
        stem = _ops_stem(version, soc, machine)
        if given and not ops_given and values.is_url(given):
            ops_given = re.sub(r"[^/?]*(\.\w+)(\?.*)?$", rf"{stem}\1", given, count=1)
        elif given and not ops_given:
            ops_given = str(Path(toolkit.location).parent)
        found.append(locate(ops_given, settings["cann_toolkit_ops_sha256"], folder, stem))
    for source in found:
        other = re.search(r"linux-(x86_64|aarch64)", origin.file_name(source.location))
        if other and other[1] != machine:
            message = f"{origin.file_name(source.location)} is for {other[1]}, and this host is {machine}."
            raise Refusal(message, "Give a directory that holds both, or set the source for each group of hosts.")
    return found


def locate(given: str | None, sha256: str | None, folder: str, stem: str) -> Source:
    """A file that the user named, the one called `stem` in their directory, or else Huawei's."""
    facts = table("cann_toolkit")
    if given and Path(given).is_dir():
        files = [path for suffix in (".run", ".zip") if (path := Path(given, stem + suffix)).is_file()]
        if not files:
            raise Refusal(f"{given} has neither {stem}.run nor its .zip.", "Put it there, or name the file itself.")
        return Source(str(files[0]), sha256)
    if given:
        return Source(given, sha256)
    published = facts["sha256"].get(f"{stem}.zip")
    name = f"{stem}.zip" if published or "hdk" in stem else f"{stem}.run"
    return Source(f"{facts['server']}/{quote(folder)}/{name}", sha256 or published)


def _ops_stem(version: str, soc: str, machine: str) -> str:
    if series(version) >= (8, 5):
        return f"Ascend-cann-{soc}-ops_{version}_linux-{machine}"
    if soc == "A3":
        return f"Atlas-A3-cann-kernels_{version}_linux-{machine}"
    for_any_machine = series(version) < (8, 0) or re.match(r"8\.0\.RC[12]", version)
    return f"Ascend-cann-kernels-{soc}_{version}_linux" + ("" if for_any_machine else f"-{machine}")
