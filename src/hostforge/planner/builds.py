"""What the planner works out for every source build: its toolchain, its directory and its limits."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from hostforge.planner.model import Build, Context, Packages, Request
from hostforge.supply import git
from hostforge.text import printable, without_secrets

# CMake 4 refuses the old projects that these releases are, or bundle.
CMAKE = "cmake>=3.26,<4"
TOOLS = ("binutils", CMAKE, "ninja", "make", "ccache", "patch", "git")
# What `llvm-config --system-libs` names, with the unversioned links that a linker needs.
LLVM_LINK_LIBRARIES = ("zlib", "zstd", "ncurses", "libxml2-devel")


def toolchain(gcc: int, conda: Sequence[str], wheels: Sequence[str] = ()) -> Request:
    return Request(conda=[f"gcc={gcc}", f"gxx={gcc}", *TOOLS, *conda], wheels=wheels)


def placement(name: str, build: Build, packages: Packages, context: Context, fingerprint: str) -> dict[str, Any]:
    """The build, as the `build` module and the recipes read it."""
    settings = context.settings
    scratch = settings["hostforge_build_directory"]
    # On Windows, paths must be short, and a user's name may hold spaces.
    own = "builds" if context.host.is_windows else f"hostforge-builds-{context.host.user}"
    base = f"{scratch}/{own}" if scratch else f"{context.host.root}/builds"
    # Neither the ref nor the options are in the key, so that a change of them is an incremental build.
    location = build.checkout or without_secrets(build.tree.location if build.tree else "")
    tools = sorted(file["sha256"] for kind in ("toolchain_conda", "toolchain_wheels") for file in packages[kind])
    key = hashlib.sha256(json.dumps([base, location, tools]).encode()).hexdigest()[:12]
    directory = f"{base}/{name}-{key}"
    has_toolchain = f"{name}-{key}" in context.host.state.get("toolchains", [])
    # A mirror with a token in its path stays on the controller, as a host's git would print it into the log.
    given = settings["hostforge_git_mirrors"].items()
    mirrors = {upstream: public for upstream, url in given if (public := without_secrets(url)) == printable(url)}
    return {
        "name": f"{name}-{key}",
        "identity": fingerprint,
        "directory": directory,
        "source": build.checkout or f"{directory}/source",
        "toolchain": f"{directory}/toolchain",
        "work": f"{directory}/work",
        "tree": f"{directory}/work/tree",
        "result": f"{directory}/work/result",
        "checkout": build.checkout,
        "archive": next(iter(packages["tree"]), None),
        "patches": packages["patches"],
        # Left out, they are neither sent nor hashed again.
        "toolchain_conda": [] if has_toolchain else packages["toolchain_conda"],
        "toolchain_wheels": packages["toolchain_wheels"],
        "git_environment": git.configuration(git.rewrites(mirrors)),
        "clean": context.rebuilds(name) and settings["hostforge_clean"],
        "takes_edits": context.rebuilds(name) and bool(build.checkout),
        "core_cap": settings["hostforge_build_cores"],
        "memory_cap": (settings["hostforge_build_memory_gb"] or 0) * 1e9 or None,
        "memory_per_job": build.memory_per_job,
        "memory_per_link": build.memory_per_link,
    }


def describe(status: Mapping[str, Any]) -> str:
    """A running build, as in "Compile: 42%, about 12 min left, 8 jobs"."""
    parts = []
    if isinstance(fraction := status.get("fraction"), int | float):
        parts.append(f"{fraction:.0%}")
    if isinstance(left := status.get("seconds_left"), int | float):
        parts.append(f"about {left / 60:.0f} min left" if left >= 90 else f"about {left:.0f} s left")
    return f"{status.get('step', 'Build')}: " + ", ".join([*parts, f"{status.get('jobs', 1)} job(s)"])
