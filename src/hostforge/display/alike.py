"""Tells when hosts say the same thing, but for their own names, addresses, sizes and times."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from hostforge.report import HostReport, Report

SIZE = re.compile(r"\b([0-9]+(?:\.[0-9]+)? [MG]B)\b")
# Versions, exit statuses and error numbers are not here: they tell one cause from another.
INCIDENTAL = re.compile(
    r"""
      \b(?:to\ host|hostname|host\ key\ for|closed\ by|reset\ by|[Cc]onnection\ to)\ \S+   # as ssh names a host
    | \b(?:port|pid|PID|process)\ \d+ | known_hosts:\d+
    | (?<=@)[\w.:-]+(?=:\ Permission)
    | \b\d{1,3}(?:\.\d{1,3}){3}\b
    | \b\d\d?:\d\d(?::\d\d)?(?:\.\d+)?\b | T\d\d:\d\d:[\d.]+
    | \b\d+(?:\.\d+)?\ ?(?:[kKMG]i?B|ms|s|min|seconds)\b
    | \[\d+/\d+\]                                                       # Ninja's progress
    | \b(?:0x)?[0-9a-f]{6,}\b                                           # build ids and addresses
    | /tmp/[\w.-]+ | ansible-tmp-[\d.-]+
    """,
    re.VERBOSE,
)


def gist(text: str, host: str) -> str:
    without_name = re.sub(rf"(?<![\w.]){re.escape(host)}(?!\w)", "*", text) if host in text else text
    return INCIDENTAL.sub("*", without_name)


def shared[Item](
    report: Report, items_of: Callable[[HostReport], Iterable[Item]], key: Callable[[Item, str], Hashable]
) -> list[dict[str, Item]]:
    """For each distinct thing, the hosts that it is true of, each with its own wording."""
    groups: dict[Hashable, dict[str, Item]] = defaultdict(dict)
    for name, host in report.hosts.items():
        seen: dict[Hashable, list[Item]] = defaultdict(list)
        for item in items_of(host):
            # Two things that one host says are never the same thing.
            if item not in (earlier := seen[found := key(item, name)]):
                groups[found, len(earlier)][name] = item
                earlier.append(item)
    return list(groups.values())


def blend(texts: dict[str, str]) -> str:
    """One wording for all: sizes become a span, and any other difference is owned up to."""
    (host, first), pieces = next(iter(texts.items())), [SIZE.split(text) for text in texts.values()]
    if any(other[::2] != pieces[0][::2] for other in pieces):
        return f"{first} (as on {host})"
    return "".join(map(_span, zip(*pieces, strict=True)))


def _span(values: Sequence[str]) -> str:
    if len(set(values)) == 1:
        return values[0]
    ordered = sorted(values, key=lambda size: float(size[:-3]) * (1000 if size.endswith("GB") else 1))
    return f"{ordered[0]} to {ordered[-1]}"
