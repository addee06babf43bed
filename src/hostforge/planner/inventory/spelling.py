"""Finds misspelt variable names, which Ansible would silently ignore."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from unicodedata import normalize

from hostforge.errors import InputError

# Other software's variables that are one slip away from ours.
UNRELATED_PREFIXES = ("ansible_", "lvm_", "nvm_", "rvm_", "jvm_", "kvm_", "gvm_", "vm_")


def suggestion(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word[:100].lower(), known, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else ""


def check_names(names: Iterable[str], known: Collection[str], prefixes: Iterable[str], strict: bool) -> None:
    """Without `strict`, only near misses count: a user's own playbook may well register `tvm_result`."""
    ours = tuple(f"{prefix}_" for prefix in prefixes)
    # One slip leaves one end of a name as it was.
    by_end: dict[str, list[str]] = {}
    for name in known:
        by_end.setdefault(name[:3], []).append(name)
        by_end.setdefault(name[-3:], []).append(name)
    for name in names:
        if name in known or name.startswith(("_", *UNRELATED_PREFIXES)):
            continue
        # NFKC undoes the wide letters and spaces of a Chinese input method.
        plain = normalize("NFKC", name).strip().lower().replace("-", "_")
        near = [other for other in by_end.get(plain[:3], []) + by_end.get(plain[-3:], []) if _one_slip(plain, other)]
        if near or (strict and plain.startswith(ours)):
            hint = suggestion(plain, near or known) or "Each role's README lists its variables."
            raise InputError(
                f"{name if name.isidentifier() else repr(name)} is not a hostforge variable.",
                f"{hint} If it belongs to something else, list it in hostforge_foreign_variables.",
            )


def _one_slip(typed: str, meant: str) -> bool:
    """One character added, dropped or replaced, or two swapped."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    if same is None:
        return True
    typed, meant = typed[same:], meant[same:]
    swapped = typed[1::-1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
