"""The role of docs/adding-a-role.md, as it stands there."""

from functools import partial

import pytest

from tests.support.controller import hostforge
from tests.support.manual import copy_with_new_role

pytestmark = pytest.mark.slow


def test_it_is_installed_upgraded_rolled_back_repaired_and_bundled(start_host, inventory_of, tmp_path):
    host = start_host("new-role", "debian12", ["--tmpfs", "/opt/hostforge:exec,size=1g"])
    inventory = inventory_of(host, hostforge_components=["jq"])
    run = partial(hostforge, environment=copy_with_new_role(tmp_path))

    def on_path():
        return host.run(". /opt/hostforge/env.sh; jq --version").stdout.strip()

    assert run("apply", inventory, jq_version="1.7").host["components"]["jq"]["proof"] == "added up a list"
    run("apply", inventory, jq_version="1.8")
    assert on_path() == "jq-1.8.1"
    run("rollback", inventory)
    assert on_path() == "jq-1.7.1"

    run("bundle", inventory, tmp_path / "jq.bundle")
    host.run("rm /opt/hostforge/current/jq/bin/jq")
    assert run("apply", inventory, "--bundle", tmp_path / "jq.bundle").actions == {"jq": "repair"}
    assert on_path() == "jq-1.7.1"
