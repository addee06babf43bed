"""The verbs, as functions. Each returns its report, whether or not the run went well."""

import os
from collections.abc import Sequence
from typing import Unpack

from hostforge.launcher.options import Options, PathLike
from hostforge.report import Report

# Like the other options' paths, and unlike an inventory's, these start at the working directory.
PATHS = ("bundle", "probes", "save_probes")


def plan(
    *components: str,
    locked: bool = False,
    bundle: PathLike | None = None,
    save_probes: PathLike | None = None,
    **options: Unpack[Options],
) -> Report:
    """Runs the preflight checks and says what would change, and why. Changes nothing."""
    return _launch("plan", components, options, locked=locked, bundle=bundle, save_probes=save_probes)


def apply(
    *components: str,
    stage: bool = False,
    release_hold: bool = False,
    locked: bool = False,
    bundle: PathLike | None = None,
    **options: Unpack[Options],
) -> Report:
    """Installs, proves and switches to what the inventory asks for."""
    return _launch("apply", components, options, stage=stage, release_hold=release_hold, locked=locked, bundle=bundle)


def status(*components: str, **options: Unpack[Options]) -> Report:
    """Shows what each host has, and where it has drifted."""
    return _launch("status", components, options)


def verify(*components: str, **options: Unpack[Options]) -> Report:
    """Runs the proofs again."""
    return _launch("verify", components, options)


def rebuild(*components: str, clean: bool = False, **options: Unpack[Options]) -> Report:
    """Builds again from source, incrementally, and switches to the result."""
    return _launch("rebuild", components, options, clean=clean)


def logs(*components: str, follow: bool = False, **options: Unpack[Options]) -> Report:
    """Shows the log of each host's latest build."""
    return _launch("logs", components, options, follow=follow)


def cancel(*components: str, **options: Unpack[Options]) -> Report:
    """Ends every process of the running builds. What they have compiled is kept."""
    return _launch("cancel", components, options)


def remove(*components: str, **options: Unpack[Options]) -> Report:
    """Switches to a generation without the named components."""
    return _launch("remove", components, options)


def gc(*, dry_run: bool = False, **options: Unpack[Options]) -> Report:
    """Frees what no kept generation and no running process uses."""
    return _launch("gc", (), options, dry_run=dry_run)


def rollback(*, run: str | None = None, **options: Unpack[Options]) -> Report:
    """Undoes one run, by default the last, on the hosts that it changed, and holds them there."""
    return _launch("rollback", (), options, run=run)


def lock(
    *components: str,
    upgrade: bool = False,
    platforms: Sequence[str] = (),
    probes: PathLike | None = None,
    **options: Unpack[Options],
) -> Report:
    """Pins every package, archive and commit in a file beside the inventory."""
    return _launch("lock", components, options, upgrade=upgrade, platforms=platforms, probes=probes)


def bundle(
    file: PathLike,
    *components: str,
    platforms: Sequence[str] = (),
    probes: PathLike | None = None,
    **options: Unpack[Options],
) -> Report:
    """Packs all that the inventory needs, for `apply --bundle` at a site with no network."""
    return _launch("bundle", components, options, bundle=file, platforms=platforms, probes=probes)


def _launch(verb: str, components: tuple[str, ...], options: Options, **own: object) -> Report:
    # ansible-runner takes longer to import than `--help` takes to run.
    from hostforge.launcher.run import run

    own |= {name: os.path.abspath(os.path.expanduser(str(own[name]))) for name in PATHS if own.get(name)}
    return run(verb, components, options, {f"hostforge_{name}": value for name, value in own.items() if value})
