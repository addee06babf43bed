"""The command of each tool, and the checks that a run did its work."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.fleet import Fleet
from benchmarks.measure import Command, Outcome, require
from tests.lab.hosts import Host
from tests.support.controller import BIN

PEERS = Path(__file__).with_name("peers")
PREFLIGHT = """
. /etc/os-release && uname -m && getconf GNU_LIBC_VERSION && df -P /opt && grep MemTotal /proc/meminfo &&
{ ! command -v nvidia-smi || nvidia-smi -L; }
"""
ROUTES = ("CLI", "API", "ansible-playbook")
API_CALL = """
import json, sys, hostforge
verb, arguments, inventory, variables = json.loads(sys.argv[1])
report = getattr(hostforge, verb)(*arguments, inventory=inventory, extra_vars=variables)
print(json.dumps(report.as_json()))
sys.exit(report.exit_status)
"""


def hostforge(fleet: Fleet, verb: str, *arguments: object, connected: bool = True, **variables: object) -> Command:
    words = [BIN / "hostforge", verb, *arguments, "--json", "-i", fleet.inventory]
    return Command([*words, *(["-e", json.dumps(variables)] if variables else [])], fleet.environment(connected))


def through(route: str, fleet: Fleet, verb: str, *arguments: str, **variables: object) -> Command:
    if route == "CLI":
        return hostforge(fleet, verb, *arguments, **variables)
    if route == "API":
        call = json.dumps([verb, arguments, str(fleet.inventory), variables])
        return Command([BIN / "python", "-c", API_CALL, call], fleet.environment(True))
    if arguments:
        variables |= {"hostforge_bundle": arguments[0]} if verb == "bundle" else {"hostforge_only": arguments}
    playbook = f"playbooks/{'site' if verb == 'apply' else verb}.yml"
    words = [BIN / "ansible-playbook", "-i", fleet.inventory, playbook, "-e", json.dumps(variables)]
    return Command(words, fleet.environment(True))


@dataclass(frozen=True)
class Peers:
    venv: Path
    kit: Path
    mirror: str
    components: Sequence[str]

    def playbook(self, fleet: Fleet, connected: bool, mitogen: bool = False) -> Command:
        environment = fleet.environment(connected) | {"ANSIBLE_CONFIG": PEERS / "ansible.cfg"}
        if mitogen:
            (plugins,) = self.venv.glob("lib/*/site-packages/ansible_mitogen/plugins/strategy")
            environment |= {"ANSIBLE_STRATEGY": "mitogen_linear", "ANSIBLE_STRATEGY_PLUGINS": plugins}
        inventory = ",".join(fleet.names) + ","
        words = [self.venv / "bin/ansible-playbook", "-i", inventory, "playbook.yml", "-e", json.dumps(self._data())]
        return Command(words, environment, PEERS)

    def pyinfra(self, fleet: Fleet, deploy: str = "deploy.py") -> Command:
        data = self._data() | {"ssh_config_file": str(fleet.config), "ssh_known_hosts_file": str(fleet.known_hosts)}
        inventory = fleet.directory / "inventory.py"
        inventory.write_text(f"hosts = ({fleet.names!r}, {data!r})\n")
        return Command([self.venv / "bin/pyinfra", "--yes", inventory, deploy], cwd=PEERS)

    def by_hand(self, fleet: Fleet) -> Command:
        (name,) = fleet.names
        script = f"tar -C /opt -x && sh /opt/stack/kit/install.sh {self.mirror} {' '.join(self.components)}"
        return Command(["ssh", "-F", fleet.config, name, script], stdin=self.kit)

    def _data(self) -> dict[str, object]:
        return {
            "kit": str(self.kit),
            "mirror": self.mirror,
            "components": list(self.components),
            "preflight": PREFLIGHT,
        }


def check_report(outcome: Outcome, count: int, status: str, actions: dict[str, str]) -> None:
    """Each of `count` hosts has that status, and each named component had that action and holds a proof."""
    reports = json.loads(outcome.stdout)["hosts"]
    require(len(reports) == count, f"The report has {len(reports)} hosts, not {count}.")
    for name, report in reports.items():
        found = {key: part["action"] for key, part in report["components"].items() if part["proof"]}
        require(report["status"] == status, f"{name} is {report['status']}, not {status}.")
        require(actions.items() <= found.items(), f"{name} has proofs for {found}, not {actions}.")


def check_recap_unchanged(outcome: Outcome, count: int) -> None:
    unchanged = re.findall(r"^\S+ +: ok=[1-9]\d* +changed=0 +unreachable=0 +failed=0 ", outcome.stdout, re.MULTILINE)
    require(len(unchanged) == count, f"{len(unchanged)} of {count} hosts were unchanged:\n{outcome.stdout[-1500:]}")


def check_pyinfra_unchanged(outcome: Outcome, count: int) -> None:
    said = outcome.stdout + outcome.stderr
    ready = set(re.findall(r"\[(\S+)\] +Ready: \w+.py", said))
    has_changed = re.search(r"^ *\[\S+\] +(Success|Error)", said, re.MULTILINE)
    require(len(ready) == count and not has_changed, f"pyinfra had work to do:\n{said[-1500:]}")


def check_peer_proofs(hosts: Sequence[Host], components: Sequence[str]) -> None:
    for host in hosts:
        proved = host.run("grep -l ^PROVED /opt/stack/*.proved", check=False).stdout.split()
        require({Path(path).stem for path in proved} == set(components), f"{host.name} proved only {proved}.")
