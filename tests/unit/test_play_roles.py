"""A play of several roles is planned from the variables of all of them."""

import re
import subprocess

import pytest
import yaml

from tests.support.controller import BIN

ENVIRONMENT = {"conda_environments": [{"name": "work", "packages": ["zlib"]}]}
CONDA, MINDSPORE = "hostforge.stack.conda", "hostforge.stack.mindspore"
INCLUDE_MINDSPORE = {"include_role": {"name": MINDSPORE}}


@pytest.fixture
def check_play(site, tmp_path):
    """Returns the output of `ansible-playbook --check`. MindSpore needs conda, so each role plans for that."""
    for name in ("gxx_impl_linux-64", "cmake", "ninja", "make"):
        site.upstream.conda(name, "3.31" if name == "cmake" else "14")
    site.upstream.wheel("mindspore", "2.10.0")
    site.upstream.wheel("numpy", "1.26")

    def check(play, *arguments):
        variables = site.upstream.mirror(site.url) | {"hostforge_root": str(tmp_path / "root")}
        (tmp_path / "play.yml").write_text(yaml.safe_dump([{"hosts": "all", "gather_facts": False, **play}]))
        inventory = {"all": {"hosts": {"here": {"ansible_connection": "local", **variables}}}}
        (tmp_path / "hosts.yml").write_text(yaml.safe_dump(inventory))
        command = [BIN / "ansible-playbook", "--check", "-i", "hosts.yml", "play.yml", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout

    return check


def count_plans(output):
    assert "failed=0" in output, output
    return len(re.findall(r"\] conda\.work +: install", output))


@pytest.mark.parametrize(
    "play",
    [
        {"roles": [{"role": CONDA, **ENVIRONMENT}, MINDSPORE]},
        {"roles": [MINDSPORE, {"role": CONDA, "vars": ENVIRONMENT}]},
        {"tasks": [{"import_role": {"name": CONDA}, "vars": ENVIRONMENT}, INCLUDE_MINDSPORE]},
        {"tasks": [INCLUDE_MINDSPORE, {"block": [{"include_role": {"name": CONDA}, "vars": ENVIRONMENT}]}]},
    ],
)
def test_a_role_sees_the_options_of_the_roles_that_it_needs(check_play, play):
    assert count_plans(check_play(play)) == 2


def test_a_skipped_role_or_another_root_contributes_nothing(check_play, tmp_path):
    assert count_plans(check_play({"roles": [{"role": CONDA, "when": "1 > 2", **ENVIRONMENT}, MINDSPORE]})) == 0
    elsewhere = {"role": CONDA, "vars": {"hostforge_root": str(tmp_path / "other")}, **ENVIRONMENT}
    assert count_plans(check_play({"roles": [elsewhere, MINDSPORE]})) == 1


def test_extra_variables_outrank_them(check_play):
    assert (
        count_plans(check_play({"roles": [{"role": CONDA, **ENVIRONMENT}, MINDSPORE]}, '-e{"conda_environments": []}'))
        == 0
    )


def test_contradicting_values_are_refused(check_play):
    roles = [{"role": CONDA, "conda_version": "26.7"}, {"role": MINDSPORE, "vars": {"conda_version": "26.5"}}]
    assert "different values of conda_version" in check_play({"roles": roles})
