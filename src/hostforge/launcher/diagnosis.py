"""Turns Ansible's errors into a cause and something to try."""

import re
from collections.abc import Mapping
from typing import Any

from hostforge.report import Check, Failure
from hostforge.text import printable

MAX_LINES = 12
COMPLAINT = re.compile(r"^\[(?:WARNING\]: Failed to parse inventory with|ERROR\]:) (.*)", re.MULTILINE)
# The second is of a file that is executable only because it lies on a Windows disk.
NOT_FOR_THIS_PARSER = "no root 'plugin' key|Exec format error"
YAML_READ_AS_INI = "ending in ':' is not allowed|a sign this is a YAML file"
UNDECODED = re.compile(r"File '(.+)' could not be decoded as(?s:.*)(?:surrogates not allowed|It is UTF-16)")
REPEATED_KEY = re.compile(r"Found duplicate mapping key (.+)\.\s+Origin: (.+)")
KNOWN_CAUSES = (
    (
        "IDENTIFICATION HAS CHANGED",
        "The host's SSH key is not the one on record. If it was reinstalled, run ssh-keygen -R for it.",
    ),
    (
        "Host key verification failed",
        "Its SSH host key is unknown. Connect once with ssh, check the key and accept it.",
    ),
    (r"Permission denied \(", "Check the user (-u) and the SSH key, or add -k for a password."),
    ("Could not resolve hostname", "Check the host's name, or set ansible_host."),
    (
        "Connection refused|timed out|No route to host",
        "Check that the host is up and that sshd listens there.",
    ),
    ("hostname contains invalid characters", "Give each host a line of its own in the inventory, or set ansible_host."),
    ("Missing sudo password|a password is required", "Add -K to give the sudo password."),
    ("Incorrect sudo password", "Give the right sudo password with -K."),
    ("No space left on device", "Free some disk space on the host."),
    (
        "vault secret|Decryption failed",
        "Give the vault password with --ask-vault-pass or --vault-password-file.",
    ),
    ("Input is not vault encrypted data|Vault format|vault format", "Encrypt it again with ansible-vault."),
    ("surrogates not allowed|It is UTF-16", "Save the file as UTF-8."),
    ("expected dicts but got|could not be made into a dictionary", "Write each variable there as NAME: VALUE."),
    ("YAML parsing failed", "Look there for a tab, a missing space after a colon, or a full-width character."),
    ("Expected key=value", "Write NAME=VALUE, with no spaces unless they are in quotes. Only inventories go there."),
    (YAML_READ_AS_INI, "The name of a YAML inventory must end in .yml, in small letters."),
)


def failure_of(task: str, result: Mapping[str, Any], unreachable: bool) -> Failure:
    message, *more = printable(str(result.get("msg") or "The step failed.")).strip().splitlines() or [""]
    output = result.get("lines") or [
        *more,
        *str(result.get("module_stderr") or result.get("stderr") or result.get("stdout") or "").splitlines(),
    ]
    lines = [printable(str(line)) for line in output if str(line).strip()]
    if any(line.startswith("Traceback") for line in lines):
        lines = lines[-1:]
    usual = "Check that ssh to this host works." if unreachable else "Run again with -v to see more."
    return Failure(
        step=printable(task),
        message=re.sub(r"^Task failed: |Data could not be sent.* over ssh: ", "", message),
        fix=_known_fix("\n".join([message, *lines])) or printable(str(result.get("fix") or usual)),
        component=printable(str(result.get("component", ""))),
        lines=lines[:MAX_LINES],
        log=printable(str(result.get("log", ""))),
    )


def startup_error(output: str, completed: bool) -> Check:
    """Why Ansible reached no host."""
    output = printable(output)
    if completed or re.search("Could not match supplied host pattern|no hosts to target", output):
        pattern = re.search(r"host pattern, ignoring: (.+)", output)
        matching = f" matches {pattern[1].strip()}" if pattern else " is selected"
        return Check("ERROR", f"No host in the inventory{matching}.", "Check the inventory and -l.")
    if too_many := re.search(r"The run has [0-9]+ hosts, and the limit is [0-9,]+\.", output):
        return Check("ERROR", too_many[0], "Take them in parts, with -l.")
    if undecoded := UNDECODED.search(output):
        return Check("ERROR", f"Cannot read {undecoded[1]}: it is not UTF-8.", "Save it as UTF-8.")
    if (complaint := _telling_complaint(output)) is None:
        last = output.strip().rpartition("\n")[2]
        return Check("ERROR", f"Ansible did not start: {last}", "Run again with -v to see more.")
    cause = re.sub(r"^'[\w.]+' plugin: (Failed to parse inventory: )?|, found .<class.*", "", complaint[1]).strip()
    origin = re.search(r"^Origin: (?:<.* with source ')?(.+?)(?:'>)?$", output[complaint.end() :], re.MULTILINE)
    message = f"Cannot read {origin[1]}: {cause}" if origin and "extra vars" not in cause else cause
    return Check("ERROR", message, _known_fix(cause) or "Correct that file or option.")


def startup_warnings(output: str) -> list[Check]:
    """What Ansible dropped from the user's files, though it went on."""
    repeats = dict.fromkeys(REPEATED_KEY.findall(printable(output)))
    return [
        Check("WARNING", f"{place} gives {key} again, and only the last counts.", "Keep one.") for key, place in repeats
    ]


def _telling_complaint(output: str) -> re.Match[str] | None:
    """Ansible tries one parser after another. The first that the file was written for says what is wrong."""
    complaints = [found for found in COMPLAINT.finditer(output) if not re.search(NOT_FOR_THIS_PARSER, found[1])]
    is_yaml = re.search(rf"{YAML_READ_AS_INI}|inventory source .*\.(ya?ml|json)$", output, re.MULTILINE)
    has_ini = any(re.match(r"'[\w.]*ini' plugin", found[1]) for found in complaints)
    passed_over = r"'[\w.]*yaml' plugin" if has_ini and not is_yaml else "$"
    return next((found for found in complaints if not re.match(passed_over, found[1])), None)


def _known_fix(text: str) -> str:
    return next((fix for pattern, fix in KNOWN_CAUSES if re.search(pattern, text)), "")
