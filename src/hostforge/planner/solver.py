"""Fills in open choices so that every rule holds, or explains the clash and finds the nearest way out."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any

from hostforge.errors import Refusal
from hostforge.planner import versions

Domains = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Choice:
    """A variable. `options` and `asked` are in order of preference; `held` is what the host has."""

    variable: str
    options: Sequence[Any]
    asked: Sequence[Any] = ()
    held: Any = None
    # How reluctantly the nearest working set gives up what was asked.
    weight: int = 1

    @property
    def unchanged(self) -> bool:
        return self.held is not None and (not self.asked or self.held in self.asked)

    @property
    def domain(self) -> list[Any]:
        return [*([self.held] if self.unchanged else []), *(self.asked or self.options)]


@dataclass(frozen=True)
class Rule:
    """`clash` takes the variables' values and says what is wrong with them, if anything."""

    variables: tuple[str, ...]
    clash: Callable[..., str | None]
    fix: str = ""

    def check(self, values: Mapping[str, Any]) -> str | None:
        return self.clash(*(values[variable] for variable in self.variables))


class Clash(Refusal):
    """No set of values satisfies the rules."""


def solve(choices: Sequence[Choice], rules: Sequence[Rule]) -> dict[str, Any]:
    """Earlier choices get their preference first. A rule about a variable that is not among them is moot."""
    variables = {choice.variable for choice in choices}
    rules = [replace(rule, clash=cache(rule.clash)) for rule in rules if variables.issuperset(rule.variables)]
    chosen: dict[str, Any] = {}
    culprits: list[tuple[str, str]] = []
    nearest: list[dict[str, Any]] = []
    for group, group_rules in _independent_groups(choices, rules):
        # With no input changed, nothing may move: a clash then comes from the host, and must be seen.
        settled = all(choice.unchanged for choice in group)
        domains = {choice.variable: [choice.held] if settled else choice.domain for choice in group}
        if (values := _search(domains, group_rules)) is not None:
            chosen |= values
            continue
        nearest.append(_nearest(group, domains, group_rules))
        if not nearest[-1]:
            # No choice helps, so what matters is the clash that is left with every choice open.
            domains = {choice.variable: [*domains[choice.variable], *choice.options] for choice in group}
        culprits += _culprits(domains, group_rules)
    if culprits:
        raise Clash(" ".join(message for message, _ in culprits), _advice(nearest, [fix for _, fix in culprits]))
    return chosen


def _independent_groups(choices: Sequence[Choice], rules: Sequence[Rule]) -> Iterable[tuple[list[Choice], list[Rule]]]:
    groups = [{choice.variable} for choice in choices]
    for rule in rules:
        joined = [group for group in groups if group.intersection(rule.variables)]
        groups = [group for group in groups if group not in joined] + [set().union(*joined)]
    for group in groups:
        yield (
            [choice for choice in choices if choice.variable in group],
            [rule for rule in rules if group.intersection(rule.variables)],
        )


def _search(domains: Domains, rules: Sequence[Rule]) -> dict[str, Any] | None:
    """The first solution, in order of preference."""
    order = list(domains)
    last = {rule: max(map(order.index, rule.variables)) for rule in rules}
    dead_ends = set()

    def extend(values: dict[str, Any]) -> dict[str, Any] | None:
        depth = len(values)
        if depth == len(order):
            return values
        # What is left depends only on the values that later rules read.
        read_later = {variable for rule in rules if last[rule] >= depth for variable in rule.variables}
        situation = (depth, *(value for variable, value in values.items() if variable in read_later))
        if situation in dead_ends:
            return None
        due = [rule for rule in rules if last[rule] == depth]
        for value in dict.fromkeys(domains[order[depth]]):
            trial = values | {order[depth]: value}
            if not any(rule.check(trial) for rule in due) and (found := extend(trial)):
                return found
        dead_ends.add(situation)
        return None

    return extend({})


def _culprits(domains: Domains, rules: Sequence[Rule]) -> list[tuple[str, str]]:
    """The complaint and the fix of each of a few rules that cannot all hold, though all but one can."""
    culprits = list(rules)
    for rule in reversed(rules):
        others = [other for other in culprits if other is not rule]
        if _search(domains, others) is None:
            culprits = others
    found = []
    for rule in culprits:
        values = _search(domains, [other for other in culprits if other is not rule])
        assert values is not None
        found.append((str(rule.check(values)), rule.fix))
    return found


def _advice(nearest: Sequence[Mapping[str, Any]], fixes: Sequence[str]) -> str:
    settings = ", ".join(f"{name}: {json.dumps(value)}" for values in nearest for name, value in values.items())
    others = [*dict.fromkeys(filter(None, fixes))]
    if all(nearest):
        return " ".join([f"The nearest set that works has {settings}.", *others])
    advice = " ".join(others) or "No release in the tables fits this host."
    return f"{advice} Also set {settings}." if settings else advice


def _nearest(group: Sequence[Choice], domains: Domains, rules: Sequence[Rule]) -> dict[str, Any]:
    """The fewest and lightest changes to the fixed variables that satisfy every rule."""
    fixed = [choice for choice in group if set(choice.options) - set(domains[choice.variable])]
    subsets = (subset for count in range(len(fixed)) for subset in combinations(fixed, count + 1))
    for freed in sorted(subsets, key=lambda subset: sum(choice.weight for choice in subset)):
        wider = {choice.variable: _by_distance(choice, domains[choice.variable][0]) for choice in freed}
        if values := _search({**domains, **wider}, rules):
            changes = {variable: values[variable] for variable in wider}
            # Back at what the host has, nothing would move by itself, so the rest must be named too.
            if all(changes[c.variable] == c.held if c in freed else c.unchanged for c in group):
                changes |= {c.variable: values[c.variable] for c in group if values[c.variable] != c.held}
            return changes
    return {}


def _by_distance(choice: Choice, wanted: Any) -> list[Any]:
    def position(value: Any) -> int:
        return sum(versions.key(str(other)) < versions.key(str(value)) for other in choice.options)

    return sorted(choice.options, key=lambda value: abs(position(value) - position(wanted)))
