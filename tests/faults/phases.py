"""The runs that faults are put into, and how each phase of one shows at the mirror or on the host's disk."""

from tests.faults.mirror import VERSIONS
from tests.standins.tiny_llvm import SUBDIR

OLDEST, PREVIOUS, CURRENT, NEW, RIVAL = VERSIONS
# The verb, and what the inventory asks for.
RUNS = {
    "install": ("apply", {"version": NEW}),
    "unpinned": ("apply", {"version": NEW, "pinned": False}),
    "reuse": ("apply", {"version": PREVIOUS}),
    "build": ("apply", {"version": NEW, "from_source": True}),
    "gc": ("gc", {"version": CURRENT}),
    "rollback": ("rollback", {"version": CURRENT}),
}
# A run, and the ending of a path that it asks the mirror for.
DOWNLOADS = [
    ("install", ".tar.xz"),
    ("unpinned", ".tar.xz"),
    ("build", "/cmake-3.31-0.tar.bz2"),
    ("build", f"/{SUBDIR}/repodata.json"),
]
_SWITCH = r"/hosts/[^/]+/generations|/\.?(current|env\.sh)"
# The runs that have the phase, and a pattern for its changes to files, as the gate words them.
ON_HOST = {
    "unpack": (["install"], r"/prefixes/[^/]+(/(?!\.hostforge)|$)|^(open|os.symlink) .*/tmp/[^/]+/(pkgs|packages)"),
    "build": (["build"], r"/builds/(?!.*status\.json)"),
    "prove": (["install", "build"], r"^open .*/tmp/[^/]+/(proof|jit)|/proofs/|/prefixes/[^/]+/\.hostforge"),
    "switch": (["install", "reuse"], _SWITCH),
    "gc": (["gc"], r"^os\.(remove|rmdir|rename) "),
    "rollback": (["rollback"], _SWITCH),
}
PHASES = ["download", *ON_HOST]
