"""Picks the run that `rollback` undoes, from what every host remembers."""

from collections.abc import Mapping, Sequence

from hostforge.errors import InputError
from hostforge.report import Check


def choose(histories: Mapping[str, Sequence[str]], unseen: Sequence[str], asked: str | None) -> str:
    """A history holds the runs that made a host's generations, newest first."""
    newest = max((history[0] for history in histories.values() if history), default=None)
    if newest is None:
        raise InputError("No run has changed these hosts.", "There is nothing to roll back.")
    if asked and not any(asked in history for history in histories.values()):
        raise InputError(f"No host is on a generation from run {asked}.", f"The last run here is {newest}.")
    if unseen and not asked:
        raise InputError(
            f"{', '.join(unseen[:4])} did not answer, and may have had a later run than {newest}.",
            f"To undo that one, add --run {newest}.",
        )
    return asked or newest


def overtaken(history: Sequence[str], run: str) -> Check | None:
    if run not in history[1:]:
        return None
    message = f"Run {history[0]} changed this host after {run}."
    return Check("ERROR", message, f"Undo that first: hostforge rollback --run {history[0]}")
