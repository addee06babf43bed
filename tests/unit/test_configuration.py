"""The user's ansible.cfg means to the wrapper what it means to Ansible."""

import os
from itertools import product

import pytest
from ansible.config.manager import ConfigManager, find_ini_config_file

import hostforge as api
from hostforge.directories import COLLECTIONS
from hostforge.errors import InputError
from hostforge.launcher import arguments
from hostforge.launcher.command import environment
from hostforge.launcher.configuration import Configuration

PLUGIN = """
from ansible.plugins.inventory import BaseInventoryPlugin

class InventoryModule(BaseInventoryPlugin):
    def parse(self, inventory, loader, path, cache=True):
        inventory.add_host("from_plugin")
        inventory.set_variable("from_plugin", "ansible_connection", "local")
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("ANSIBLE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    (project := tmp_path / "项 目").mkdir()
    monkeypatch.chdir(project)
    return project


def test_it_finds_the_file_that_ansible_finds(tmp_path, project, monkeypatch):
    (tmp_path / "other").mkdir()
    for path in ("other/ansible.cfg", ".ansible.cfg", project / "ansible.cfg"):
        (tmp_path / path).touch()
    for named, mode in product(["", "~/other", "../other/ansible.cfg", "missing.cfg"], [0o755, 0o777]):
        monkeypatch.setenv("ANSIBLE_CONFIG", named)
        project.chmod(mode)
        assert str(Configuration().file) == find_ini_config_file()


@pytest.mark.parametrize("paths", ["a b:~/c:$HOME/d:{{CWD}}/e:/f", '"a" ; a comment', "100%"])
def test_collections_are_found_where_ansible_finds_them(tmp_path, paths):
    (tmp_path / ".ansible.cfg").write_text(f"[defaults]\r\n# 注释\r\ncollections_path = {paths}\r\n")
    assert environment()["ANSIBLE_COLLECTIONS_PATH"].split(":") == [
        str(COLLECTIONS),
        *ConfigManager().get_config_value("COLLECTIONS_PATHS"),
    ]


def test_the_users_forks_and_pipelining_stand(project):
    assert (environment()["ANSIBLE_FORKS"], environment()["ANSIBLE_PIPELINING"]) == ("20", "true")
    (project / "ansible.cfg").write_text("[defaults]\nforks = 3\n[ssh_connection]\npipelining = False\n")
    assert not environment().keys() & {"ANSIBLE_FORKS", "ANSIBLE_PIPELINING"}


def test_the_users_inventory_is_read_by_the_users_plugin(tmp_path, project):
    (plugins := project / "mine/ansible_collections/my/own/plugins/inventory").mkdir(parents=True)
    (plugins / "cmdb.py").write_text(PLUGIN)
    (project / "fleet").touch()
    settings = "[defaults]\ninventory = fleet\ncollections_path = mine\n[inventory]\nenable_plugins = my.own.cmdb\n"
    (project / "ansible.cfg").write_text(settings)
    report = api.status(extra_vars={"hostforge_root": tmp_path / "root"})
    assert list(report.hosts) == ["from_plugin"], report.error


def test_the_host_is_localhost_only_where_nothing_names_another(project):
    assert arguments.inventories({})[0].endswith("localhost.yml")
    (project / "fleet").write_text("gpu1\n")
    (project / "ansible.cfg").write_text("[defaults]\ninventory = fleet\n")
    assert arguments.inventories({}) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [("\ufeff[defaults]\n", "byte order mark"), ("[defaults]\ninventory = gone.yml\n", "gone.yml does not exist")],
)
def test_a_bad_file_is_named(project, content, cause):
    (project / "ansible.cfg").write_text(content)
    with pytest.raises(InputError, match=cause) as refusal:
        arguments.inventories({})
    assert "ansible.cfg" in str(refusal.value)
