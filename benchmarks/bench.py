"""What the rows share: the mirror, the peers, and a provisioned root for each side. Each is made on first use."""

import io
import json
import os
import platform
import sys
import sysconfig
import tarfile
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path

import certifi

from benchmarks import measure, sides
from benchmarks.fleet import Containers, Fleet
from benchmarks.measure import Command, Figures, Side
from benchmarks.mirror import mirroring, registries
from hostforge.planner.tables import table
from tests.lab.hosts import Host, write_inventory
from tests.lab.images import KEYS
from tests.support.controller import BIN, REPOSITORY

KEPT = KEYS.with_name("benchmark")
# With the toolchain that they need.
ALL_FIVE = ("conda", "toolchain", "llvm", "cuda", "tvm", "mindspore")
DEFAULTS = ("conda", "llvm", "tvm")
SUBDIR = "linux-" + platform.machine().replace("x86_", "")
PROOFS = (
    "*/files/prove_*.py",
    "*/files/jit.cpp",
    "*/files/kernel.cu",
    "*/files/tvm_api.py",
    "*/files/tvm_features.py",
    "*/files/listed_packages.py",
    "*/files/conda_session.py",
)
# Deleting a host's files from a disk takes longer than installing them.
IN_MEMORY = ("--tmpfs", "/opt:rw,exec,size=90%")


class Bench(ExitStack):
    def __init__(self, repeats: int, budget: float, is_trial: bool) -> None:
        super().__init__()
        self.repeats, self.budget, self.is_trial = repeats, budget, is_trial
        self.scratch = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="bench", dir="/dev/shm")))
        self.mirror = self.enter_context(mirroring(KEPT / "mirror", registries()))
        self._peers: dict[Sequence[str], sides.Peers] = {}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(XDG_CACHE_HOME=str(KEPT / "cache"), XDG_STATE_HOME=str(KEPT / "state"))
        sources = [REPOSITORY / "src/hostforge", REPOSITORY / "plugins", sysconfig.get_path("purelib")]
        # Some packages ship files that are not meant to compile, so the status says nothing.
        Command([sys.executable, "-m", "compileall", "-qq", *sources]).start().wait()

    def size(self, hosts: int) -> int:
        return min(hosts, 2) if self.is_trial else hosts

    def interleave(self, contenders: Mapping[str, Side]) -> Figures:
        return measure.interleave(contenders, self.repeats, self.budget, self.mirror.take_missed)

    def variables(self, components: Sequence[str]) -> dict[str, object]:
        return {
            "hostforge_components": list(components),
            "hostforge_conda_channel": f"{self.mirror.url}/conda-forge",
            "hostforge_pypi_index": f"{self.mirror.url}/simple",
        } | ({"tvm_cuda": True} if "cuda" in components else {})

    def fleet(self, hosts: Sequence[Host], components: Sequence[str] = ALL_FIVE, **variables: object) -> Fleet:
        return self.fleet_at([host.port for host in hosts], components, **variables)

    def fleet_at(self, ports: Sequence[int], components: Sequence[str] = ALL_FIVE, **variables: object) -> Fleet:
        fleet = Fleet(self.scratch, ports, self.variables(components) | variables)
        self.callback(fleet.disconnect, False)
        self.callback(fleet.disconnect, True)
        return fleet

    def peers(self, components: Sequence[str] = ALL_FIVE) -> sides.Peers:
        if components not in self._peers:
            self._peers[components] = sides.Peers(self.peers_venv, self._kit(components), self.mirror.url, components)
        return self._peers[components]

    @cached_property
    def peers_venv(self) -> Path:
        venv, uv = KEPT / "peers", BIN / "uv"
        Command([uv, "venv", "--allow-existing", "--python", sys.executable, venv]).run()
        requirements = sides.PEERS / "requirements.txt"
        Command([uv, "pip", "sync", "--system-certs", "--compile-bytecode", "--python", venv, requirements]).run()
        return venv

    @cached_property
    def provisioned_options(self) -> list[str]:
        """For hosts that have all five components from each side, and keep what they write to themselves."""
        roots = [KEPT / "roots" / name for name in ("hostforge", "stack")]
        for root in roots:
            root.mkdir(parents=True, exist_ok=True)
        mounts = [f"--volume={root}:/opt/{root.name}" for root in roots]
        print("  Bringing the provisioned roots up to date; the first time takes minutes", flush=True)
        with closing(Containers("origin", ["--hostname=provisioned", *mounts])) as origin:
            fleet = self.fleet(origin.first(1))
            sides.hostforge(fleet, "apply").run()
            self.peers().playbook(fleet, connected=False).run()
        return ["--hostname=provisioned", *(f"{mount}:O" for mount in mounts)]

    @cached_property
    def provisioned(self) -> Containers:
        """For the rows that change nothing."""
        return self.enter_context(closing(Containers("provisioned", self.provisioned_options)))

    def _kit(self, components: Sequence[str]) -> Path:
        """What a peer sends to a host: its installer, the proofs, and the packages that hostforge would ask for."""
        directory = Path(tempfile.mkdtemp(dir=self.scratch))
        inventory = write_inventory(directory / "hosts.yml", {"any": self.variables(components)})
        Command([BIN / "hostforge", "lock", "-i", inventory, "--platform", f"{SUBDIR}:2.36"]).run()
        (pinned,) = json.loads(inventory.with_suffix(".lock").read_text())["platforms"].values()
        texts = {"micromamba.path": f"{SUBDIR}/{table('conda')['micromamba']['filename']}"}
        for name in components:
            for kind, specs in pinned["components"][name][0]["requested"].items():
                texts[f"{name}.{kind}"] = "".join(f"{spec}\n" for spec in specs if spec != "uv")
        proofs = [path for pattern in PROOFS for path in (REPOSITORY / "roles").glob(pattern)]
        texts |= {path.name: path.read_text() for path in [*sides.PEERS.glob("*.sh"), Path(certifi.where()), *proofs]}
        with tarfile.open(directory / "kit.tar", "w") as kit:
            for name, text in sorted(texts.items()):
                member = tarfile.TarInfo(f"stack/kit/{name}")
                member.size = len(text.encode())
                kit.addfile(member, io.BytesIO(text.encode()))
        return directory / "kit.tar"
