"""How much input is taken. Each limit is well above real use, and docs/input.md states it."""

import os

from hostforge.errors import InputError

# An inventory, a variables file or a lock file.
FILE_BYTES = 10_000_000
ENVIRONMENT_FILE_BYTES = 250_000
HOSTS_IN_A_RANGE = 20_000
ITEMS = 2000
ENVIRONMENTS = 100
CHARACTERS = 4096


def check_size(path: str | os.PathLike[str], limit: int) -> None:
    if (size := os.path.getsize(path)) > limit:
        raise InputError(
            f"{path} has {size:,} bytes, and the limit is {limit:,}.",
            "Check that this is the file you mean, or split it.",
        )


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"{what} has {count:,} items.", f"The limit is {limit:,}.")
