"""Resolves a git ref to a commit, and fetches that commit with its submodules."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from hostforge.errors import Refusal, SupplyError
from hostforge.planner.inventory.values import is_url
from hostforge.planner.model import Settings
from hostforge.supply import network
from hostforge.supply.mirrors import first_answer
from hostforge.text import printable, without_secrets

TIMEOUT_SECONDS = 3600
LOOK_UP_SECONDS = 120
FIX = "Check the address and the controller's network, or set hostforge_git_mirrors."
LOGIN_VARIABLE = "HOSTFORGE_GIT_LOGIN_"


def configuration(settings: Sequence[tuple[str, str]]) -> dict[str, str]:
    """git settings as environment variables, which reach submodules too, and no command line."""
    variables = {"GIT_CONFIG_COUNT": str(len(settings))}
    for number, (key, value) in enumerate(settings):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables


def rewrites(mirrors: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(f"url.{mirror}.insteadOf", upstream) for upstream, mirror in mirrors.items()]


class Repository:
    def __init__(self, url: str, settings: Settings) -> None:
        # The tree goes to hosts with its .git, which must not remember a password or a token.
        self._url = without_secrets(url) if is_url(url) else url
        inherited = {**os.environ, **network.variables(settings), "GIT_TERMINAL_PROMPT": "0"}
        # One for each turn through the lists of mirrors.
        self._environments = [inherited | self._variables(url, mirrors) for mirrors in settings["git_routes"]]

    def _variables(self, url: str, mirrors: Mapping[str, str]) -> dict[str, str]:
        places = {upstream: _without_login(mirror) for upstream, mirror in mirrors.items()}
        if (with_token := _without_login(url)) != self._url and not self._url.startswith((*places,)):
            places[self._url] = with_token
        stall = {"http.lowSpeedLimit": network.SLOWEST_BYTES_PER_SECOND, "http.lowSpeedTime": network.STALL_SECONDS}
        options = [*rewrites(places), *((key, str(value)) for key, value in stall.items())]
        # git refuses submodules on a local path unless told to; the user has named one.
        if any(location.startswith(("/", "file:")) for location in (url, *mirrors.values())):
            options.append(("protocol.file.allow", "always"))
        # A source's login serves its submodules on that server too.
        server = urlsplit(url)._replace(path="/", query="").geturl() if is_url(url) else url
        helpers, logins = _credential_helpers([server, *mirrors.values()])
        return configuration([*options, *helpers]) | logins

    def commit_of(self, ref: str) -> str:
        if re.fullmatch(r"[0-9a-f]{40}", ref):
            return ref
        return self._through_mirrors(lambda environment: self._look_up(ref, environment))

    def fetch(self, commit: str, submodules: Sequence[str] | None, destination: Path) -> None:
        """`submodules` names the only ones to fetch; None means all, and theirs too."""
        local = partial(self._git, destination, self._environments[0])
        destination.mkdir()
        local("init", "--quiet", "--template=")
        local("remote", "add", "--", "origin", self._url)
        fetch = ["fetch", "--quiet", "--depth=1", "--no-tags", "origin", commit]
        self._through_mirrors(lambda environment: self._git(destination, environment, *fetch))
        # Git LFS downloads at this point.
        checkout = ["checkout", "--quiet", "--force", "--detach", commit]
        self._through_mirrors(lambda environment: self._git(destination, environment, *checkout))
        paths = [path for path in submodules or () if (destination / path).is_dir()]
        which = ["--recursive"] if submodules is None else ["--", *paths]

        def update(environment: Mapping[str, str]) -> str:
            command = ["submodule", "--quiet", "update", "--init", "--depth=1", "--jobs=4", *which]
            try:
                return self._git(destination, environment, *command)
            except SupplyError:
                # A submodule that was half cloned would stop every later try.
                local("submodule", "--quiet", "deinit", "--all", "--force")
                shutil.rmtree(destination / ".git/modules", ignore_errors=True)
                raise

        if submodules is None or paths:
            self._through_mirrors(update)

    def _through_mirrors(self, attempt: Callable[[Mapping[str, str]], str]) -> str:
        """Twice through them. The one that works is the first to be tried next."""

        def tried(environment: dict[str, str]) -> str:
            output = attempt(environment)
            self._environments.sort(key=lambda other: other is not environment)
            return output

        return first_answer(self._environments * 2, tried)

    def _look_up(self, ref: str, environment: Mapping[str, str]) -> str:
        listing = self._git(Path("/"), environment, "ls-remote", "--", self._url, ref, f"{ref}^{{}}")
        commits = {name: commit for commit, _, name in (line.partition("\t") for line in listing.splitlines())}
        for name in (f"refs/tags/{ref}^{{}}", f"refs/tags/{ref}", f"refs/heads/{ref}", ref):
            if name in commits:
                return commits[name]
        raise Refusal(
            f"{without_secrets(self._url)} has no branch or tag {ref}.",
            "Give a branch, a tag, or all 40 digits of a commit.",
        )

    def _git(self, directory: Path, environment: Mapping[str, str], *arguments: str) -> str:
        if not shutil.which("git"):
            raise SupplyError("The controller has no git.", "Install it there; the hosts need none.")
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=LOOK_UP_SECONDS if arguments[0] == "ls-remote" else TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise SupplyError(printable(f"git {arguments[0]} did not finish for {self._url}"), FIX) from None
        if done.returncode and "not our ref" in done.stderr:
            message = f"{without_secrets(self._url)} no longer has the commit that is pinned for it."
            raise SupplyError(
                message, "`hostforge rebuild` asks for the ref again; with a lock, `lock --upgrade` does."
            )
        if done.returncode:
            raise SupplyError(
                printable(f"git {arguments[0]} failed for {self._url}\n{done.stderr.strip()}")[:1500],
                FIX,
            )
        return done.stdout


def _without_login(location: str) -> str:
    return network.split_login(location)[0] if is_url(location) else location


def _credential_helpers(locations: Sequence[str]) -> tuple[list[tuple[str, str]], dict[str, str]]:
    """Settings, and the variables that they read. git would put a login in a URL on its helper's command line."""
    options, variables = [], {}
    private = [url for url in locations if is_url(url) and _without_login(url) != url]
    # The last that matches wins.
    for number, url in enumerate(sorted(private, key=lambda url: len(_without_login(url)))):
        login, name = urlsplit(url), f"{LOGIN_VARIABLE}{number}"
        variables[name] = f"username={unquote(login.username or '')}\npassword={unquote(login.password or '')}"
        key = f"credential.{urljoin(_without_login(url), '.')}.helper"
        # The empty one drops the user's own helpers, which would store the password.
        options += [(key, ""), (key, f"!f() {{ printf '%s\\n' \"${name}\"; }}; f")]
    return options, variables
