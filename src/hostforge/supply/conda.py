"""Solves conda specs for any platform, with rattler."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import rattler
from rattler import exceptions
from rattler.networking.middleware import AddHeadersMiddleware, AuthenticationMiddleware, RetryMiddleware
from rattler.package import BuildString

from hostforge import directories
from hostforge.errors import Refusal, SupplyError
from hostforge.planner.model import Artifact, Settings
from hostforge.supply import mirrors, network
from hostforge.text import without_secrets

CHANNEL = "conda-forge"
EXPLANATION_LINES = 12


def channel_url(mirror: str = mirrors.UPSTREAM) -> str:
    return (rattler.Channel(CHANNEL).base_url if mirror == mirrors.UPSTREAM else mirror).rstrip("/")


def solve(
    specs: Sequence[str],
    platform: str,
    glibc: str,
    settings: Settings,
    driver_cuda: str = "",
    constraints: Sequence[str] = (),
) -> list[Artifact]:
    """`driver_cuda` is the newest CUDA that the host's driver supports."""
    system = {"__win": "10"} if platform == "win-64" else {"__unix": "0", "__linux": "4.18", "__glibc": glibc}
    # With no driver to respect, whoever names a cuda-version wants CUDA packages all the same.
    if cuda := driver_cuda or ("99" if any(spec.startswith("cuda-version") for spec in specs) else ""):
        system["__cuda"] = cuda
    virtual = [
        rattler.GenericVirtualPackage(rattler.PackageName(name), rattler.Version(version), BuildString("0"))
        for name, version in system.items()
    ]

    async def solve_on(url: str, gateway: rattler.Gateway) -> list[rattler.RepoDataRecord]:
        try:
            return await rattler.solve(
                [url],
                specs,
                gateway=gateway,
                platforms=_get_subdirs(platform),
                virtual_packages=virtual,
                constraints=constraints,
                add_pip_as_python_dependency=True,
            )
        except (exceptions.SolverError, exceptions.InvalidMatchSpecError) as error:
            explanation = "\n".join(str(error).splitlines()[:EXPLANATION_LINES])
            bounds = f", with {', '.join(constraints)} from the pip list," if constraints else ""
            fix = "Correct or loosen the package or version that it names."
            if driver_cuda and "__cuda" in str(error):
                fix += f" This host's NVIDIA driver supports CUDA up to {driver_cuda}."
            message = f"conda-forge cannot give {', '.join(specs)}{bounds} on {platform}:\n{explanation}"
            raise Refusal(without_secrets(message), fix) from None

    records = _query_channel(settings, solve_on)
    return [_artifact(record) for record in sorted(records, key=lambda record: record.file_name)]


def get_dependencies(packages: Sequence[Artifact], platform: str, settings: Settings) -> dict[str, list[str]]:
    """By package name, the names that it depends on. A package that the channel no longer lists is left out."""
    filenames = {package["filename"] for package in packages}

    async def query(url: str, gateway: rattler.Gateway) -> dict[str, list[str]]:
        names = map(get_package_name, packages)
        found = await gateway.query([url], _get_subdirs(platform), names, recursive=False)
        return {
            record.name.normalized: list(map(get_spec_name, record.depends))
            for records in found
            for record in records
            if record.file_name in filenames
        }

    return _query_channel(settings, query)


def get_package_name(package: Artifact) -> str:
    return str(package["filename"].rsplit("-", 2)[0])


def get_spec_name(spec: str) -> str:
    return re.split(r"[^\w.+-]", spec, maxsplit=1)[0].lower()


def _get_subdirs(platform: str) -> list[rattler.Subdir]:
    return [rattler.Subdir(platform), rattler.Subdir("noarch")]


def _query_channel[Result](settings: Settings, query: Callable[[str, rattler.Gateway], Awaitable[Result]]) -> Result:
    """Runs `query` with the URL of each mirror in turn, until one answers."""
    channels = settings["hostforge_conda_channel"]
    # Private, as a token in the URL's path does reach it.
    (repodata := directories.cache() / "repodata").mkdir(mode=0o700, parents=True, exist_ok=True)

    def query_mirror(mirror: str) -> Result:
        # rattler limits a whole request, and an index may be 50 MB: so the last mirror is waited for longest.
        is_last = mirror == channels[-1]
        # rattler writes a channel's URL into its cache, so the password goes in a header.
        url, authorization = network.split_login(channel_url(mirror))
        headers = {"Authorization": authorization}
        login = AddHeadersMiddleware(lambda server, path: headers if server == urlsplit(url).hostname else None)
        with network.applied(network.variables(settings)):
            client = rattler.Client(
                [RetryMiddleware(2 if is_last else 0), login if authorization else AuthenticationMiddleware()],
                timeout=network.STALL_SECONDS * (30 if is_last else 3),
            )
        try:
            return asyncio.run(
                _unless_stalled(query(url, rattler.Gateway(cache_dir=repodata, client=client)), repodata)
            )
        except (exceptions.GatewayError, exceptions.InvalidChannelError, TimeoutError) as error:
            raise SupplyError(
                without_secrets(f"Could not read the conda channel {url}: {error}"),
                "Check the controller's network, or set hostforge_conda_channel to a mirror.",
            ) from None

    return mirrors.first_answer(channels, query_mirror)


async def _unless_stalled[Result](solving: Awaitable[Result], cache: Path) -> Result:
    """rattler tells of no progress, but it writes an index to its cache as it comes, and solving takes CPU time."""
    task, stored = asyncio.ensure_future(solving), None
    seconds = network.STALL_SECONDS
    while True:
        used = time.process_time()
        if (await asyncio.wait([task], timeout=seconds))[0]:
            return task.result()
        before, stored = stored, _size(cache)
        is_busy = time.process_time() - used > seconds / 100
        if before is not None and not is_busy and abs(stored - before) < seconds * network.SLOWEST_BYTES_PER_SECOND:
            raise TimeoutError("it stalled")


def _size(directory: Path) -> int:
    size = 0
    for path in directory.rglob("*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size


def _artifact(record: rattler.RepoDataRecord) -> Artifact:
    if record.sha256 is None:
        raise SupplyError(f"The channel lists no SHA-256 for {record.file_name}.", "Use another mirror.")
    return {
        "filename": record.file_name,
        "subdir": record.subdir,
        "sha256": record.sha256.hex(),
        "size": record.size or 0,
    }
