"""Resolves Python requirements to wheels for any platform, with uv."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from packaging import tags
from packaging.utils import canonicalize_name, parse_wheel_filename
from uv import find_uv_bin

from hostforge import directories
from hostforge.errors import Refusal, SupplyError
from hostforge.planner.model import Artifact, Settings
from hostforge.probe import UCRT
from hostforge.supply import mirrors, network
from hostforge.text import without_secrets

# The glibc minors that uv has a platform name for.
UV_GLIBC_MINORS = (17, 28, *range(31, 41))
LEGACY_PLATFORMS = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}
TIMEOUT_SECONDS = 900
INDEX_FIX = "Check the controller's network, or set hostforge_pypi_index to a mirror."
ONLY_WHEELS = ("--only-binary", ":all:")
EXPLANATION_LENGTH = 1200


class UnresolvableWheels(Refusal):
    def __init__(self, python: str, explanation: str) -> None:
        """`explanation` is uv's, which has no other form."""
        super().__init__(
            f"No set of wheels fits Python {python}. {explanation[:EXPLANATION_LENGTH]}",
            "Correct or loosen the package that it names. Packages with no wheel cannot be installed.",
        )
        self._words = set(re.findall(r"[\w-]+", explanation))
        self.lacks_wheels = "no usable wheels" in explanation

    def mentions(self, project: str) -> bool:
        return canonicalize_name(project) in self._words


@dataclass(frozen=True)
class WheelIndex:
    """The package index, as seen by one Python on one platform."""

    machine: str
    # Its version, or UCRT for Windows.
    glibc: str
    python: str
    url: str
    settings: Settings
    refreshes: bool = False

    def resolve(
        self, specs: Sequence[str], files: Mapping[str, Path], keep: Iterable[str], constraints: Sequence[str] = ()
    ) -> dict[str, str]:
        """By project, the versions to take from the index. Pins in `keep` move only if they must."""
        requirements = [*specs, *(f"{name} @ {path.as_uri()}" for name, path in files.items())]
        inputs = {"requirements.txt": "\n".join(keep), "constraints.txt": "\n".join(constraints)}
        options = [*ONLY_WHEELS, "--constraints", "constraints.txt"]
        return _parse_pins(self._compile(requirements, "requirements.txt", options, inputs))

    def find_newest_versions(self, specs: Sequence[str]) -> dict[str, str]:
        """Counting releases that have only an sdist. With --no-deps, uv reads no metadata, and so builds nothing."""
        return _parse_pins(self._compile(specs, "requirements.txt", ["--no-deps"], {}))

    def urls(self, pins: Sequence[str]) -> dict[str, str]:
        """Of every wheel for the pins, by its name."""
        wheels = (wheel for offered in self._offered(pins) for wheel in offered)
        return {_filename(wheel): self._with_credentials(wheel["url"]) for wheel in wheels}

    def best_wheels(self, pins: Sequence[str]) -> list[Artifact]:
        rank = {tag: position for position, tag in enumerate(self._tags())}

        def fit(wheel: Mapping[str, Any]) -> int:
            return min(rank.get(tag, len(rank)) for tag in parse_wheel_filename(_filename(wheel))[3])

        # MindSpore tags its Arm wheel "any", so the most specific tag must win.
        return [self._artifact(min(offered, key=fit)) for offered in self._offered(pins)]

    def _offered(self, pins: Sequence[str]) -> list[list[Mapping[str, Any]]]:
        lock = tomllib.loads(self._compile(pins, "pylock.toml", [*ONLY_WHEELS, "--no-deps"], {}))
        return [package["wheels"] for package in lock.get("packages", [])]

    def _artifact(self, wheel: Mapping[str, Any]) -> Artifact:
        if "sha256" not in wheel.get("hashes", {}):
            raise SupplyError(f"The index lists no SHA-256 for {_filename(wheel)}.", "Use another mirror.")
        return {
            "filename": _filename(wheel),
            "sha256": wheel["hashes"]["sha256"],
            "size": wheel.get("size", 0),
            "target": [self.machine, self.glibc, self.python],
        }

    def _with_credentials(self, url: str) -> str:
        index, file = urlsplit(self.url), urlsplit(url)
        same_server = (index.scheme, index.hostname, index.port) == (file.scheme, file.hostname, file.port)
        return file._replace(netloc=index.netloc).geturl() if same_server else url

    def _platforms(self) -> list[str]:
        if self.glibc == UCRT:
            return ["win_amd64"]
        platforms = []
        for minor in range(int(self.glibc.split(".")[1]), 4, -1):
            names = [f"manylinux_2_{minor}", LEGACY_PLATFORMS.get(minor)]
            platforms += [f"{name}_{self.machine}" for name in names if name]
        return [*platforms, f"linux_{self.machine}"]

    def _uv_platform(self) -> str:
        if self.glibc == UCRT:
            return f"{self.machine}-pc-windows-msvc"
        minor = max(known for known in UV_GLIBC_MINORS if known <= int(self.glibc.split(".")[1]))
        return f"{self.machine}-manylinux_2_{minor}"

    def _tags(self) -> list[tags.Tag]:
        platforms = self._platforms()
        version = tuple(map(int, self.python.split(".")[:2]))
        abi = f"cp{version[0]}{version[1]}"
        return [*tags.cpython_tags(version, [abi], platforms), *tags.compatible_tags(version, abi, platforms)]

    def _compile(self, requirements: Sequence[str], output: str, options: list[str], inputs: Mapping[str, str]) -> str:
        # Private, as a token in the index's URL does reach it.
        (cache := directories.cache() / "uv").mkdir(mode=0o700, parents=True, exist_ok=True)
        command = [find_uv_bin(), "pip", "compile", "-", "--quiet", "--no-header", "--output-file", output]
        command += ["--python", sys.executable, "--no-python-downloads", "--python-version", self.python]
        command += ["--python-platform", self._uv_platform()]
        command += ["--system-certs", "--color", "never", "--cache-dir", str(cache)]
        command += ["--refresh"] if self.refreshes else []
        # In the environment, a password in the URL stays off the process list.
        environment = os.environ | ({} if self.url == mirrors.UPSTREAM else {"UV_DEFAULT_INDEX": self.url})
        environment |= network.variables(self.settings) | {"UV_HTTP_TIMEOUT": str(network.STALL_SECONDS)}
        # With another mirror to go to, waiting for this one again is a waste.
        environment |= {} if self.url == self.settings["hostforge_pypi_index"][-1] else {"UV_HTTP_RETRIES": "0"}
        with tempfile.TemporaryDirectory() as scratch:
            for name, content in inputs.items():
                Path(scratch, name).write_text(content)
            try:
                done = subprocess.run(
                    [*command, *options],
                    input="\n".join(requirements),
                    cwd=scratch,
                    env=environment,
                    capture_output=True,
                    text=True,
                    timeout=TIMEOUT_SECONDS,
                )
            except subprocess.TimeoutExpired:
                message = f"The package index gave no whole answer in {TIMEOUT_SECONDS // 60} minutes."
                raise SupplyError(message, INDEX_FIX) from None
            if done.returncode == 0:
                return Path(scratch, output).read_text()
        explanation = without_secrets(" ".join(done.stderr.split()))
        if "No solution found" in explanation:
            raise UnresolvableWheels(self.python, explanation)
        raise SupplyError(f"Could not read the package index. {explanation[:EXPLANATION_LENGTH]}", INDEX_FIX)


def pin(wheel: Artifact) -> str:
    name, version, _, _ = parse_wheel_filename(wheel["filename"])
    return f"{name}=={version}"


def _parse_pins(output: str) -> dict[str, str]:
    """Without the requirements that name a file."""
    return dict(re.findall(r"^([\w.-]+)==(\S+)", output, re.MULTILINE))


def _filename(wheel: Mapping[str, Any]) -> str:
    return unquote(urlsplit(wheel["url"]).path).rpartition("/")[2]
