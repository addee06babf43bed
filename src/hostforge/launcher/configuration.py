"""The user's own Ansible settings, found as Ansible finds them. Importing Ansible to ask would slow every start."""

import os
import stat
from pathlib import Path

from hostforge.errors import InputError

SYSTEM_FILE = "/etc/ansible/ansible.cfg"
# By its environment variable, the sections and keys that also give a setting.
PLACES = {
    "ANSIBLE_INVENTORY": [("defaults", "inventory")],
    "ANSIBLE_INVENTORY_ENABLED": [("inventory", "enable_plugins")],
    "ANSIBLE_COLLECTIONS_PATH": [("defaults", "collections_path")],
    "ANSIBLE_HOME": [("defaults", "home")],
    "ANSIBLE_FORKS": [("defaults", "forks")],
    "ANSIBLE_PIPELINING": [(section, "pipelining") for section in ("defaults", "connection", "ssh_connection")],
}


class Configuration:
    def __init__(self) -> None:
        self.file = _find_file()
        self._settings = _read(self.file) if self.file else {}

    def get(self, variable: str) -> str | None:
        if variable in os.environ:
            return os.environ[variable]
        return next((self._settings[place] for place in PLACES[variable] if place in self._settings), None)

    def paths(self, variable: str, separator: str = os.pathsep) -> list[str]:
        """Absolute. Those in the file start at the file."""
        base = os.getcwd() if variable in os.environ or not self.file else self.file.parent
        given = (self.get(variable) or "").replace("{{CWD}}", os.getcwd())
        return [os.path.join(base, _expanded(part.strip())) for part in given.split(separator) if part.strip()]


def _read(file: Path) -> dict[tuple[str, str], str]:
    import configparser

    parser = configparser.ConfigParser(inline_comment_prefixes=(";",), interpolation=None)
    try:
        parser.read_string(file.read_text("utf-8", "surrogateescape"), str(file))
    except (configparser.Error, OSError) as error:
        fix = "Correct it, and save it as UTF-8 with no byte order mark, which Ansible cannot read there."
        raise InputError(f"Cannot read {file}: {' '.join(str(error).split())[:300]}", fix) from None
    return {(section, key): value for section in parser.sections() for key, value in parser.items(section)}


def _find_file() -> Path | None:
    named = [_expanded(os.environ["ANSIBLE_CONFIG"])] if "ANSIBLE_CONFIG" in os.environ else []
    candidates = [os.path.join(path, "ansible.cfg") if os.path.isdir(path or ".") else path for path in named]
    # Ansible takes none from a directory that anyone can write to.
    candidates += [] if os.stat(".").st_mode & stat.S_IWOTH else ["ansible.cfg"]
    candidates += [_expanded("~/.ansible.cfg"), SYSTEM_FILE]
    return next((Path(os.path.abspath(path)) for path in candidates if os.access(path, os.R_OK)), None)


def _expanded(path: str) -> str:
    return os.path.expanduser(os.path.expandvars(path))
