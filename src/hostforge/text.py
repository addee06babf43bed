"""Makes text from users and hosts safe to show and to store. Every pattern here takes linear time."""

import re

HIDDEN = "***"
# The second form is a password with a bare slash, which is told from a port by not being a number.
_LOGIN = re.compile(r"(?<=://)(?:[^/\s]*@|[^/\s:\[]*:(?![0-9]*[/?#])[^\s@]{1,500}@)")
_AFTER_SCHEME = re.compile(r"(?<=://)([^\s?#]*)(\?[^\s#]*)?")
_CLOSING_QUOTE = re.compile(r"""[)'"][)'"\]},.:;]*$""")
_CONDA_TOKEN = re.compile(r"/t/[^/]+(?=/)")

_BARE_LOGIN = re.compile(r"(?<![\w%.+~-])[\w%.+~-]+:[^\s/\\@]{1,500}@(?=[\w\[])")
_PATH = re.compile(r"(://[^/\s]*)(/\S*)?")
# A UUID, or a long run of letters that has a digit or a capital inside it.
_PATH_TOKEN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}|(?=[A-Za-z0-9]{16})[A-Za-z0-9][a-z]{0,14}[A-Z0-9]")
_PASSWORD_VARIABLE = re.compile(r"""(ansible_\w{0,20}pass(?:word)?["']?\s?[:=]\s?)\S.*""")

_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# With those that end a line or reorder one, and the halves of characters, which cannot be encoded.
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def without_secrets(text: str) -> str:
    """Drops the user, password, conda token and query from every URL in `text`. Receipts and locks name files so."""

    def public(url: re.Match[str]) -> str:
        closing = _CLOSING_QUOTE.search((url[2] or "")[-8:])
        return _CONDA_TOKEN.sub("", url[1]) + (closing[0] if closing else "")

    return _AFTER_SCHEME.sub(public, _LOGIN.sub("", text))


def printable(text: str) -> str:
    """For people, so it also hides what only looks like a secret."""
    text = _CONTROL_CHARACTER.sub("", _ESCAPE_SEQUENCE.sub("", text))
    if "://" in text:
        text = _PATH.sub(lambda url: url[1] + _without_tokens(url[2] or ""), without_secrets(text))
    if "@" in text:
        text = _BARE_LOGIN.sub(f"{HIDDEN}@", text)
    return _PASSWORD_VARIABLE.sub(rf"\1{HIDDEN}", text)


def _without_tokens(path: str) -> str:
    names = path.split("/")
    shown = [HIDDEN if _PATH_TOKEN.search(name) else name for name in names]
    is_file = "." in names[-1].rstrip(".")
    return "/".join([*shown[:-1], names[-1]] if is_file else shown)


def size(byte_count: float) -> str:
    return f"{byte_count / 1e9:.1f} GB" if byte_count >= 1e9 else f"{byte_count / 1e6:.0f} MB"
