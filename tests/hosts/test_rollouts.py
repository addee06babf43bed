"""Canaries, batches, staging and rollback, with small conda environments as what changes. The tests run in order."""

import pytest
import yaml

from tests.lab import hosts
from tests.support.controller import hostforge

ROOT = "/opt/hostforge"
NAMES = [f"roll{number}" for number in range(1, 5)]


def release(name):
    return {"conda_environments": [{"name": "app", "packages": ["libzlib"], "variables": {"RELEASE": name}}]}


@pytest.fixture(scope="module")
def fleet(start_host):
    return {name: start_host(name, "debian12", ["--tmpfs", f"{ROOT}:exec"]) for name in NAMES}


@pytest.fixture(scope="module")
def inventory(fleet, tmp_path_factory):
    described = {name: host.variables() | {"hostforge_components": ["conda"]} for name, host in fleet.items()}
    return hosts.write_inventory(tmp_path_factory.mktemp("rollouts") / "hosts.yml", described)


@pytest.fixture
def hooks(tmp_path):
    """The user's tasks write down each call. Draining fails on the hosts in `broken`."""
    for name in ("drain", "resume"):
        note = {"ansible.builtin.shell": f"echo {name} {{{{ inventory_hostname }}}} >> {tmp_path}/calls"}
        refuse = {"ansible.builtin.fail": None, "when": f"'{name}' == 'drain' and inventory_hostname in broken"}
        (tmp_path / f"{name}.yml").write_text(yaml.safe_dump([refuse, note | {"delegate_to": "localhost"}]))
    return {f"hostforge_{name}_tasks": tmp_path / f"{name}.yml" for name in ("drain", "resume")} | {"broken": []}


def releases(fleet):
    script = f". {ROOT}/current/conda.app/etc/conda/activate.d/hostforge.sh; echo $RELEASE"
    return " ".join(host.run(script).stdout.strip() for host in fleet.values())


def statuses(result):
    return " ".join(result.report["hosts"][name]["status"] for name in NAMES)


def test_a_change_goes_to_a_canary_and_then_in_batches(fleet, inventory, hooks, tmp_path):
    hostforge("apply", inventory, **release("a"), **hooks)
    assert not (tmp_path / "calls").exists()
    fleet["roll1"].run(f". {ROOT}/env.sh; conda activate app; declare -x > /tmp/job")

    hostforge("apply", inventory, **release("b"), **hooks, hostforge_batch="50%")

    calls = [line.split()[0][0] for line in (tmp_path / "calls").read_text().splitlines()]
    assert ("".join(calls), releases(fleet)) == ("dr" + "ddrr" + "dr", "b b b b")
    assert fleet["roll1"].run('. /tmp/job; ls "$CONDA_PREFIX/lib/libz.so.1" >&2; echo $RELEASE').stdout == "a\n"


def test_a_rollout_halts_past_the_failure_threshold(fleet, inventory, hooks):
    failing = release("c") | hooks | {"hostforge_batch": 1, "broken": ["roll2"]}
    assert statuses(hostforge("apply", inventory, **failing, expect=1)) == "changed failed refused refused"
    assert releases(fleet) == "c b b b"


def test_rollback_undoes_that_run_alone_and_holds(fleet, inventory):
    assert statuses(hostforge("rollback", inventory)) == "changed ok ok ok"
    assert releases(fleet) == "b b b b"

    held = hostforge("apply", inventory, "-l", "roll1", **release("c"))
    assert held.host["status"] == "ok" and "Held by a rollback" in held.messages
    hostforge("status", inventory, "-l", "roll1", **release("c"))

    hostforge("apply", inventory, "-l", "roll1", "--release-hold", **release("c"))
    assert releases(fleet) == "c b b b"


def test_an_earlier_run_is_undone_only_where_it_is_the_last(fleet, inventory):
    run = hostforge("status", inventory, "-l", "roll2", **release("b")).host["last_run"]
    assert statuses(hostforge("rollback", inventory, "--run", run, expect=1)) == "refused changed changed changed"
    assert releases(fleet) == "c a a a"
    assert "first on its hosts" in hostforge("rollback", inventory, "-l", "roll2", expect=2).report["error"]["message"]


def test_a_staged_change_outlasts_gc_and_needs_no_install_later(fleet, inventory):
    only = ("-l", "roll4")
    hostforge("apply", inventory, *only, "--stage", **release("d"))
    assert releases(fleet) == "c a a a"
    fleet["roll4"].run(f"touch -d '3 days ago' {ROOT}/prefixes/*")
    hostforge("gc", inventory, *only, hostforge_keep_generations=1)

    switched = hostforge("apply", inventory, *only, **release("d"))

    assert "still on the host" in switched.host["components"]["conda.app"]["reason"]
    assert releases(fleet) == "c a a d"


def test_rollback_will_not_guess_the_last_run_with_a_host_down(fleet, inventory):
    hosts.stop("roll4")
    assert "--run" in hostforge("rollback", inventory, expect=2).report["error"]["fix"]
