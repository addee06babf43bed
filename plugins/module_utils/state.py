"""Reads what hostforge has stored on a host. The probe runs this file alone, so it imports no sibling."""

from __future__ import annotations

import json
import os
import sys
import time

# Every probe would pay for these imports: typing, glob and importlib.util cost as much as the rest of the file.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, Callable, Iterator

if sys.platform != "win32":
    import fcntl

WINDOWS = sys.platform == "win32"
FORMAT = 1
RECORDS = ".hostforge"
RECEIPT = f"{RECORDS}/receipt.json"
WITNESSES = f"{RECORDS}/witnesses.json"
CHECKSUM_PRIME = 2**48 - 59
SHELL_SCRIPTS = ("env.bat", "env.ps1") if WINDOWS else ("env.sh",)
BUILD_LOCK = "lock"
BUILD_STATUS = "work/status.json"
TOOLCHAIN_MARK = "toolchain/.complete"
# A distribution's "minimal" Python, or one built by hand, may lack these.
NEEDED_MODULES = ("_bz2", "_ctypes", "_lzma", "_hashlib", "tarfile", "zlib")


class NewerFormat(Exception):
    pass


def host_name() -> str:
    if sys.platform == "win32":
        return os.environ["COMPUTERNAME"]
    return os.uname().nodename


def take_lock(file: IO[Any], shared: bool = False, wait: bool = True) -> bool:
    """Whether it was had. It lasts until the file is closed, or its process dies."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle, overlapped = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno())), (ctypes.c_size_t * 4)()
        flags = (0 if shared else 2) | (0 if wait else 1)
        return bool(ctypes.windll.kernel32.LockFileEx(handle, flags, 0, 1, 0, overlapped))
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        return False
    return True


def patiently(action: Callable[..., Any], *arguments: Any) -> Any:
    """Windows refuses a file for as long as a reader, a writer or a virus scanner has it open."""
    for _ in range(50 if WINDOWS else 0):
        try:
            return action(*arguments)
        except PermissionError:
            time.sleep(0.1)
    return action(*arguments)


def link_target(path: str) -> str:
    """Empty for what is no link. On Windows, a link is a file that names its target."""
    if not WINDOWS:
        return os.readlink(path) if os.path.islink(path) else ""
    if not os.path.isfile(path) or path.endswith((*SHELL_SCRIPTS, ".json", ".json.copy")):
        return ""
    with patiently(open, path, "rb") as file:
        return str(file.read().decode(errors="replace").rstrip("\r\n"))


def follow(path: str) -> str:
    """A path by which the directory that `path` is, or links to, can be entered."""
    target = WINDOWS and link_target(path)
    return follow(os.path.join(os.path.dirname(path), target)) if target else path


def checksum(record: dict[str, Any]) -> int:
    """A remainder finds damage as well as a CRC does, and costs the probe no import."""
    return int.from_bytes(json.dumps(record, sort_keys=True).encode(), "big") % CHECKSUM_PRIME


def read_record(path: str) -> dict[str, Any]:
    """Empty when the record is missing or corrupt; what it described is then installed again."""
    try:
        with patiently(open, path, "rb") as file:
            record = dict(json.load(file))
        if "checksum" in record and record.pop("checksum") != checksum(record):
            return {}
        if record["format"] > FORMAT:
            raise NewerFormat(f"{path} has format {record['format']}, and this hostforge reads {FORMAT}.")
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError):
        return {}
    return record


def copy_path(path: str) -> str:
    directory, name = os.path.split(path)
    return os.path.join(directory, f".{name}.copy")


def read_either(path: str) -> dict[str, Any]:
    """For a record that is written twice, as nothing else could tell what it held."""
    return read_record(path) or read_record(copy_path(path))


def names_in(directory: str) -> list[str]:
    return sorted(os.listdir(directory)) if os.path.isdir(directory) else []


def current_home(root: str, host: str) -> str:
    """A host that has never switched here, being new, renamed or cloned, starts from ROOT/current."""
    own = f"{root}/hosts/{host}"
    if os.path.lexists(f"{own}/current") or not link_target(f"{root}/current"):
        return own
    return os.path.join(root, os.path.dirname(link_target(f"{root}/current")))


def current_generation(root: str, host: str) -> dict[str, Any]:
    return read_either(follow(f"{current_home(root, host)}/current") + "/generation.json")


def earlier_generations(root: str, generation: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Those that rollbacks would return to, in turn."""
    seen = set()
    while generation.get("previous") and generation["previous"] not in seen:
        seen.add(generation["previous"])
        generation = read_either(f"{root}/{generation['previous']}/generation.json")
        if generation:
            yield generation


def links_intact(root: str, host: str, components: dict[str, Any]) -> bool:
    generation = follow(f"{root}/hosts/{host}/current")
    paths = [
        *(f"{root}/{name}" for name in [*SHELL_SCRIPTS, "current"]),
        *(f"{generation}/{name}" for name in [*SHELL_SCRIPTS, *components]),
    ]
    return not components or all(map(os.path.exists, paths))


def proof_path(root: str, host: str, prefix: str) -> str:
    return f"{root}/hosts/{host}/proofs/{prefix}.json"


def journal_path(root: str, host: str) -> str:
    return f"{root}/hosts/{host}/journal.json"


def placed_path(root: str, host: str) -> str:
    return f"{root}/hosts/{host}/placed.json"


def placing_lock(root: str, host: str) -> str:
    """Held by whoever runs a vendor's installer, or changes the journal of what such installers did."""
    return f"{root}/hosts/{host}/placing.lock"


def placed_instances(root: str, host: str) -> dict[str, Any]:
    """What hostforge has put outside the root. A cloned host has the very files that its origin recorded."""
    if os.path.exists(placed_path(root, host)):
        return dict(read_either(placed_path(root, host)).get("instances", {}))
    inherited = read_either(f"{current_home(root, host)}/placed.json").get("instances", {})
    return {name: placed for name, placed in inherited.items() if placed["done"] and not changed_files(placed)}


def stamp(path: str, dated: bool) -> list[int]:
    found = os.stat(path)
    return [found.st_size, int(found.st_mtime)] if dated else [found.st_size]


def changed_files(placed: dict[str, Any]) -> list[str]:
    return [
        f"{path} {'has changed' if os.path.exists(path) else 'is missing'}"
        for path, recorded in placed["stamps"].items()
        if not os.path.exists(path) or stamp(path, len(recorded) > 1) != recorded
    ]


def users_of(directory: str) -> list[str]:
    """The processes that run a program or a library from there."""
    users, mark = [], os.fsencode(f" {os.path.realpath(directory)}/")
    for pid in filter(str.isdigit, names_in("/proc")):
        try:
            with open(f"/proc/{pid}/maps", "rb") as maps, open(f"/proc/{pid}/comm", errors="replace") as name:
                if mark in maps.read():
                    users.append(f"{name.read().strip()} (pid {pid})")
        except OSError:
            continue
    return users


def package_names(prefix: str) -> set[str]:
    """`name-version` of each conda and Python package in a prefix."""
    conda = (name.rsplit("-", 1)[0] for name in names_in(f"{prefix}/conda-meta") if name.endswith(".json"))
    homes = ["Lib"] if WINDOWS else [f"lib/{name}" for name in names_in(f"{prefix}/lib") if name.startswith("python3.")]
    python = (os.path.splitext(name) for home in homes for name in names_in(f"{prefix}/{home}/site-packages"))
    names = [*conda, *(stem for stem, kind in python if kind in (".dist-info", ".egg-info", ".egg-link"))]
    return {name.lower().replace("_", "-") for name in names}


def boot_id() -> str:
    with open("/proc/sys/kernel/random/boot_id") as file:
        return file.read().strip()


def unsynced_mark(host: str, boot: str) -> str:
    return f"unsynced@{host}@{boot}"


def lost_power(directory: str, host: str) -> bool:
    """Whether this host went down while files there were only in its memory."""
    marks = [name for name in names_in(f"{directory}/{RECORDS}") if name.startswith(unsynced_mark(host, ""))]
    return any(not name.startswith(unsynced_mark(host, boot_id())) for name in marks)


def inspect(root: str, host: str, name: str) -> dict[str, Any]:
    prefix = f"{root}/prefixes/{name}"
    receipt, witnesses = read_record(f"{prefix}/{RECEIPT}"), read_either(f"{prefix}/{WITNESSES}")
    if not (isinstance(witnesses.get("sizes"), dict) and isinstance(witnesses.get("packages"), list)):
        return {"receipt": receipt, "damage": ["its list of files is missing or corrupt"], "added": [], "proof": ""}
    damage = [] if receipt else ["its receipt is missing or corrupt"]
    # With the copy, the repair makes the very same version and packages again.
    receipt = receipt or read_record(copy_path(f"{prefix}/{RECEIPT}"))
    if lost_power(prefix, host):
        damage.append("the host went down before its files had reached the disk")
    for path, size in witnesses["sizes"].items():
        try:
            if os.stat(os.path.join(prefix, path)).st_size != size:
                damage.append(f"{path} has changed")
        except OSError:
            damage.append(f"{path} is missing")
    proof = read_record(proof_path(root, host, name))
    if proof.get("failed"):
        damage.append("its last proof failed")
    added = sorted(package_names(prefix) - set(witnesses["packages"]))
    return {"receipt": receipt, "damage": damage, "added": added, "proof": proof.get("summary", "")}


def build_status(directory: str) -> dict[str, Any]:
    """The lock, which dies with the build, says whether it runs; its own record may be out of date."""
    directory = follow(directory)
    if not os.path.exists(f"{directory}/{BUILD_LOCK}"):
        return {}
    with open(f"{directory}/{BUILD_LOCK}") as lock:
        if not take_lock(lock, shared=True, wait=False):
            return {**read_record(f"{directory}/{BUILD_STATUS}"), "state": "running"}
        status = read_record(f"{directory}/{BUILD_STATUS}")
    if status and os.path.exists(f"{directory}/cancelled.{status['attempt']}"):
        return {**status, "state": "cancelled"}
    return {**status, "state": "interrupted"} if status.get("state") == "running" else status


def has_toolchain(build: str, host: str) -> bool:
    return os.path.exists(f"{follow(build)}/{TOOLCHAIN_MARK}") and not lost_power(build, host)


def survey(root: str, host: str, extra_prefixes: list[str], looks_back: bool) -> dict[str, Any]:
    generation = current_generation(root, host)
    earlier = list(earlier_generations(root, generation)) if looks_back else []
    components, previous = generation.get("components", {}), earlier[0]["components"] if earlier else None
    prefixes = [entry["prefix"] for entry in (*components.values(), *(previous or {}).values())] + extra_prefixes
    placed = placed_instances(root, host)
    builds = [name for name in names_in(f"{root}/builds") if "-" in name]
    # A package inside a toolkit has the toolkit's directory, and reading every process's map is slow.
    users = {path: users_of(path) for path in {record["placement"]["directory"] for record in placed.values()}}
    for record in placed.values():
        record["damage"] = changed_files(record) if record["done"] else []
        record["users"] = users[record["placement"]["directory"]]
    return {
        "components": components,
        "inspected": {name: inspect(root, host, name) for name in set(prefixes)},
        "run": generation.get("run", ""),
        "hold": generation.get("hold", {}),
        "previous": generation.get("previous"),
        "previous_components": previous,
        "history": [each["run"] for each in (generation, *earlier) if each.get("run")],
        "placed": placed,
        "links_intact": links_intact(root, host, components),
        "prefixes": [name for name in names_in(f"{root}/prefixes") if "-" in name],
        "builds": {name: build_status(f"{root}/builds/{name}") for name in builds},
        "toolchains": [name for name in builds if has_toolchain(f"{root}/builds/{name}", host)],
        "own_environments": names_in(f"{root}/envs"),
        "unfinished": read_record(journal_path(root, host)),
    }


def has_module(name: str) -> bool:
    return any(finder.find_spec(name, None) for finder in sys.meta_path)


def main(minimum_python: str, root: str, extra_prefixes: str, looks_back: str) -> None:
    if sys.version_info < tuple(map(int, minimum_python.split("."))) or not all(map(has_module, NEEDED_MODULES)):
        return
    try:
        state = survey(root, host_name(), extra_prefixes.split(), bool(looks_back))
    except NewerFormat as error:
        state = {"problem": {"message": str(error), "fix": "Upgrade hostforge on the controller."}}
    except OSError as error:
        state = {"problem": {"message": f"{error}.", "fix": "Connect as the root's owner, or add -b."}}
    print(json.dumps(state))


if __name__ == "__main__":
    main(*sys.argv[1:])
