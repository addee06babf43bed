"""Downloads .rpm files for a host with this machine's dnf, which is given the host's repositories."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from hostforge.errors import SupplyError
from hostforge.planner.model import Artifact, Settings
from hostforge.probe import Host
from hostforge.supply import mirrors, network
from hostforge.supply.offline import system
from hostforge.supply.store import file_digest
from hostforge.text import printable

# Other options name files and directories, which here would be the controller's.
REPOSITORY_LINE = re.compile(
    r"\[\w[\w.:-]*\]|(name|baseurl|mirrorlist|metalink|enabled|priority|cost|exclude|excludepkgs|includepkgs"
    r"|module_hotfixes|sslverify)\s*=.*",
    re.ASCII,
)


def choose(
    settings: Settings, host: Host, options: Mapping[str, Any], key: Path | None, scratch: Path
) -> list[Artifact]:
    """Everything that the packages need, as the host's own rpm database is not here."""
    system.require("dnf", host)
    files, repository = system.package_files(host), options.get("repository")
    repositories = [harmless(content.decode(errors="replace")) for content in files.get("repositories", {}).values()]
    # Its packages are named by version, so no module stream need be enabled.
    repositories += [f"[hostforge-added]\nbaseurl={repository['uri']}\nmodule_hotfixes=1\n"] if repository else []
    # Enterprise Linux 9.4 is release 9 to dnf, and openEuler 22.03 is 22.03.
    release = re.sub(r"^([0-9]{1,2})\.([0-9]|10)$", r"\1", host.release)

    def attempt(turn: int) -> list[Artifact]:
        inputs = [repositories, files.get("variables"), options["packages"], release, host.machine, turn]
        root = scratch / hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
        if not (root / "complete").exists():
            for number, text in enumerate(repositories):
                mirrored = system.through_mirrors(settings, text, turn)
                system.store_in(root / "repositories", f"{number}.repo", mirrored.encode())
            for path, content in files.get("variables", {}).items():
                system.store_in(root / "etc/dnf/vars", re.sub(r"\W", "_", PurePosixPath(path).name), content)
            _download(settings, root, [f"--releasever={release}", f"--forcearch={host.machine}"], options)
            (root / "complete").touch()
        return [
            {"filename": re.sub(r"[^\w.+-]", "_", path.name), "sha256": file_digest(path), "location": str(path)}
            for path in sorted(root.glob("packages/*.rpm"))
        ]

    return mirrors.first_answer(system.mirror_turns(settings), attempt)


def harmless(repositories: str) -> str:
    """Only what says where the packages are, and which to take."""
    # An indented line goes on with the option above it.
    lines = re.sub(r"\n[ \t]+(?=\S)", " ", "\n".join(repositories.splitlines())).split("\n")
    kept, is_named = [], False
    for line in map(str.strip, lines):
        is_sound = bool(REPOSITORY_LINE.fullmatch(line))
        is_named = is_sound if line.startswith("[") else is_named
        kept += [line] if is_named and is_sound else []
    return "".join(f"{line}\n" for line in kept)


def _download(settings: Settings, root: Path, target: list[str], options: Mapping[str, Any]) -> None:
    main = {"reposdir": root / "repositories", "skip_if_unavailable": "True"}
    main |= {"timeout": str(network.STALL_SECONDS), "excludepkgs": ",".join(options.get("never", []))}
    if authorities := network.variables(settings).get("SSL_CERT_FILE"):
        main["sslcacert"] = authorities
    command = ["dnf", "--assumeyes", f"--installroot={root}", *target]
    command += [f"--setopt={name}={value}" for name, value in main.items()]
    command += ["download", "--resolve", "--alldeps", f"--destdir={root / 'packages'}"]
    command += [f"--arch={target[-1].partition('=')[2]},noarch", *options["packages"]]
    if (done := system.run(settings, command)).returncode:
        raise SupplyError(
            f"dnf cannot give {', '.join(options['packages'])}:\n{printable(done.stderr).strip()[-1500:]}",
            "dnf needs its download plugin. If this machine cannot reach the host's repositories, "
            "map them with hostforge_download_mirrors.",
        )
