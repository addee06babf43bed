"""Reads the manual's pages and their listings."""

import re
import shutil
import textwrap

from tests.support.controller import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/**/*.md"), *REPOSITORY.glob("roles/*/README.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
INDENTED = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")


def listings(page, language=None):
    """Indented ones state no language."""
    text = page.read_text()
    found = [*FENCED.findall(text), *(("", textwrap.dedent(code)) for code in INDENTED.findall(FENCED.sub("", text)))]
    return [code for stated, code in found if language in (None, stated)]


def prose(page):
    return INDENTED.sub("", FENCED.sub("", page.read_text()))


def copy_with_new_role(directory):
    """A copy of the product with the files of docs/adding-a-role.md. Returns the environment that runs it."""
    for folder in ("src", "roles", "plugins", "playbooks", "meta", "inventory"):
        shutil.copytree(REPOSITORY / folder, directory / folder, symlinks=True)
    for code in listings(REPOSITORY / "docs/adding-a-role.md"):
        if named := re.match(r"# (\S+)\n", code):
            (directory / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (directory / named[1]).write_text(code)
    return {"PYTHONPATH": str(directory / "src")}
