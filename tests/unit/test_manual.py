"""The manual says only what the product accepts."""

import os
import re
import shlex
import subprocess
import sys

import click
import pytest
import yaml

from hostforge import cli
from hostforge.planner.components import COMPONENTS
from hostforge.planner.inventory.settings import component_name
from hostforge.planner.inventory.specs import variable_specs
from hostforge.scaffold import EXAMPLES, examples
from hostforge.supply import probes
from scripts import compatibility
from tests.support.controller import REPOSITORY
from tests.support.manual import PAGES, copy_with_new_role, listings, prose
from tests.support.planning import DEBIAN, plan, settings

NEW_ROLE = REPOSITORY / "docs/adding-a-role.md"
COMMAND = re.compile(r"^(?:\./)?hostforge (.+)", re.MULTILINE)
VARIABLE = re.compile(rf"\b(?:hostforge|{'|'.join(COMPONENTS)})_[a-z0-9_]+\b")
CONSENT = {name: True for name in variable_specs() if name.endswith("_accept_eula")}


def every(find):
    """One case for each thing that `find` yields on any page."""
    cases = [(page, found) for page in PAGES for found in find(page)]
    assert cases
    return pytest.mark.parametrize(("page", "found"), cases, ids=[page.stem for page, _ in cases])


def spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def commands(page):
    lines = COMMAND.findall("\n".join([*listings(page, "sh"), *listings(page, ""), *spans(page)]))
    return [line for line in lines if not re.match(r"VERB|needs ", line)]


def inventories(page):
    loaded = (yaml.safe_load(code) for code in listings(page, "yaml"))
    return [found for found in loaded if isinstance(found, dict) and ("all" in found or VARIABLE.match(min(found)))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every(commands)
def test_a_command_is_accepted(page, found):
    verb, *arguments = shlex.split(found, comments=True)
    if verb.startswith("-") or not arguments:
        assert verb in (*cli.hostforge.commands, "--help", "--version")
        return
    given = cli.hostforge.commands[verb].make_context(verb, arguments, click.Context(cli.hostforge)).params
    assert given.get("example", "NAME") in ("NAME", *examples())
    if page != NEW_ROLE:
        assert all(map(component_name, given.get("components", ())))
        settings(**dict(pair.split("=", 1) for pair in given.get("extra_vars", ()) if "=" in pair))


@every(inventories)
def test_an_inventory_is_planned(page, found, tmp_path):
    group = found.get("all", {"vars": found})
    variables = yaml.safe_load(re.sub(r"{{.*?}}", "x", yaml.safe_dump(group.get("vars", {}), width=999)))
    for name in ("Ascend-cann-toolkit_9.1.0_linux-x86_64.run", "Ascend-cann-A3-ops_9.1.0_linux-x86_64.run"):
        write(tmp_path / "downloads" / name)
    write(tmp_path / "downloads/graph-autofusion.zip")
    write(tmp_path / "downloads/open_source/makeself-release-2.5.0-patch1.tar.gz")
    write(tmp_path / "envs/docs.yml", "name: docs\ndependencies: [python]\n")
    host = probes.of_platform("win-64") if "windows" in page.stem else DEBIAN
    done = plan(host, search=[tmp_path], **variables | CONSENT)
    assert done.steps and not done.refused, done.checks


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@every(lambda page: [listings(page, "yaml")] if page.parent.name == "guides" else [])
def test_a_guide_shows_the_examples_that_it_has_you_write(page, found):
    names = re.findall(r"--example (\S+)", page.read_text())
    assert found == [(EXAMPLES / f"{name}.yml").read_text().removeprefix("---\n") for name in names]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_a_page_names_only_variables_files_and_headings_that_exist(page):
    named = {name for span in spans(page) for name in VARIABLE.findall(span) if re.match(rf"{name}($|[:=])", span)}
    assert named <= {*variable_specs(), *COMPONENTS}
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = (page.parent / path) if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(([^)#]+)", (REPOSITORY / "README.md").read_text()))
    assert {str(page.relative_to(REPOSITORY)) for page in REPOSITORY.glob("docs/**/*.md")} <= linked


def test_troubleshooting_quotes_messages_that_the_product_has():
    sources = [*REPOSITORY.glob("src/hostforge/**/*.py"), *REPOSITORY.glob("plugins/**/*.py")]
    product = "".join(path.read_text() for path in [*sources, REPOSITORY / "scripts/make-venv"])
    symptoms = re.findall(r"^\| (`.+?`) \|", (REPOSITORY / "docs/troubleshooting.md").read_text(), re.MULTILINE)
    parts = [part for symptom in symptoms for quote in symptom.split("`")[1::2] for part in quote.split("…")]
    assert parts and [part for part in parts if part.strip() not in product] == []


def test_the_compatibility_page_is_up_to_date():
    assert compatibility.PAGE.read_text() == compatibility.page(), "run scripts/compatibility.py"


def test_the_new_role_is_planned_with_no_other_edit(tmp_path):
    program = (
        "from tests.support.planning import plan, versions;"
        "print(versions(plan(hostforge_components='jq', jq_version='1.7')))"
    )
    environment = os.environ | copy_with_new_role(tmp_path)
    output = subprocess.check_output([sys.executable, "-c", program], cwd=REPOSITORY, env=environment, text=True)
    assert output == "{'jq': '1.7.1'}\n"
