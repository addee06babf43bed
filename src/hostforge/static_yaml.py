"""Parses YAML that ships with a program once, and keeps the result as Python keeps bytecode."""

import hashlib
import marshal
import os
from contextlib import suppress
from typing import Any

from hostforge import directories


def parsed(text: bytes, loader: Any) -> Any:
    """Never for a user's file, as what it holds is written to the cache."""
    kept = directories.cache() / "parsed" / f"{hashlib.sha256(text).hexdigest()}.{loader.__name__}.{marshal.version}"
    with suppress(OSError, EOFError, ValueError, TypeError):
        return marshal.loads(kept.read_bytes())
    value = loader(text).get_single_data()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(marshal.dumps(value))
        partial.replace(kept)
    return value
