"""Decides which hosts go next: builders and canaries first, then the rest in batches."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from hostforge.planner.inventory import values
from hostforge.report import Check, PlannedBuild

# A build that takes this many hosts down with it is not tried on another.
MAX_BUILDERS = 3
# "lost" is unreachable, or failed for a cause of the host's own.
Outcome = Literal["waiting", "done", "failed", "lost", "halted"]


@dataclass
class Member:
    """A host that has work to do."""

    name: str
    # By component, the `share` of each build that it needs; one with no key is its own.
    builds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # A name for each change to something in use, equal on the hosts that make the same change.
    changes: Sequence[str] = ()
    changes_driver: bool = False
    is_building: bool = False
    in_builders_group: bool = False
    strength: Sequence[float] = ()
    cannot_build: Mapping[str, Any] | None = None
    outcome: Outcome = "waiting"
    failed_component: str = ""
    # The builds and changes that it went first with.
    led: Sequence[str] = ()


IsMade = Callable[[Mapping[str, Any]], bool]


@dataclass
class Turn:
    going: list[str] = field(default_factory=list)
    halted: dict[str, Check] = field(default_factory=dict)
    turns_left: int = 0


def host_count(variable: str, value: str, total: int) -> int:
    """A number of hosts, or a percentage of `total`, rounded down."""
    if not (typed := re.fullmatch(r"([0-9]{1,6}) ?(%?)", value)):
        raise values.invalid(variable, value, 'a number of hosts, or a percentage such as "25%"')
    return int(typed[1]) * total // 100 if typed[2] else int(typed[1])


def next_turn(members: Sequence[Member], is_made: IsMade, batch: str, max_failures: str) -> Turn:
    """Notes on the members who leads and who is halted."""
    in_use = [member for member in members if member.changes]
    size = max(host_count("hostforge_batch", batch, len(in_use)), 1)
    turn = Turn(halted=_halted(members, is_made, host_count("hostforge_max_failures", max_failures, len(in_use))))
    waiting = [member for member in members if member.outcome == "waiting" and member.name not in turn.halted]
    tried = {change for member in members if member.outcome == "done" for change in member.changes}
    # A builder finished and the cache has nothing, so the others would wait in vain.
    unshared = {key for member in members if member.outcome == "done" for key in _missing(member, is_made)}

    def needs(member: Member) -> set[str]:
        return _missing(member, is_made).keys() - unshared

    claimed: set[str] = set()
    drivers = 0
    for member in sorted(waiting, key=_preference, reverse=True):
        firsts = (needs(member) | set(member.changes)) - tried
        unable = needs(member) and member.cannot_build
        if firsts and not firsts & claimed and not unable and not (member.changes_driver and drivers == size):
            member.led, claimed, drivers = sorted(firsts), claimed | firsts, drivers + member.changes_driver
            turn.going.append(member.name)

    rest = [member for member in waiting if member.name not in turn.going]
    if not claimed:
        turn.halted |= {m.name: Check(**m.cannot_build) for m in rest if needs(m) and m.cannot_build}
        turn.going += [member.name for member in rest if member.changes and not needs(member)][:size]
    turn.going += [member.name for member in rest if not member.changes and not needs(member)]
    left = [member for member in rest if member.name not in (*turn.going, *turn.halted)]
    turn.turns_left = max(-(-sum(bool(member.changes) for member in left) // size), bool(left))
    for member in members:
        member.outcome = "halted" if member.name in turn.halted else member.outcome
    return turn


def forecast(members: Sequence[Member]) -> list[PlannedBuild]:
    """The builds that there will be if every builder succeeds."""
    sharers: dict[tuple[str, str], list[Member]] = {}
    for member in members:
        for component, share in member.builds.items():
            sharers.setdefault((component, share.get("key", member.name)), []).append(member)
    planned = []
    for (component, _), group in sharers.items():
        builder = max(group, key=lambda member: (not member.cannot_build, _preference(member)))
        others = [hosts[0].builds[name] for (name, _), hosts in sharers.items() if name == component]
        reason = _reason(builder, builder.builds[component], others, len(group))
        planned.append(PlannedBuild(component, builder.name, [member.name for member in group], reason))
    return planned


def _preference(member: Member) -> tuple[Any, ...]:
    return member.is_building, member.in_builders_group, *member.strength


def _missing(member: Member, is_made: IsMade) -> dict[str, str]:
    """The component of each shared build that the cache does not hold for it, by key."""
    return {share["key"]: name for name, share in member.builds.items() if "key" in share and not is_made(share)}


def _halted(members: Sequence[Member], is_made: IsMade, max_failures: int) -> dict[str, Check]:
    stopped = dict(_stopped_trials(members, is_made))
    failed = [m.name for m in members if m.changes and not m.led and m.outcome in ("failed", "lost")]
    halted = {}
    for member in (member for member in members if member.outcome == "waiting"):
        causes = [stopped[trial] for trial in (*_missing(member, is_made), *member.changes) if trial in stopped]
        if member.changes and len(failed) > max_failures:
            causes.append(f"{len(failed)} host(s) failed, more than hostforge_max_failures: {', '.join(failed[:4])}")
        if causes:
            message = f"The rollout halted before this host, as {causes[0]}."
            halted[member.name] = Check("ERROR", message, "Mend that, or leave that host out with -l, and run again.")
    return halted


def _stopped_trials(members: Sequence[Member], is_made: IsMade) -> Iterator[tuple[str, str]]:
    attempts: dict[str, list[str]] = {}
    for leader in (member for member in members if member.outcome in ("failed", "lost")):
        builds = _missing(leader, is_made)
        died_building = leader.outcome == "lost" and set(leader.led) - set(leader.changes) and not leader.changes_driver
        for trial in leader.led:
            attempts.setdefault(trial, []).append(leader.name)
            if len(attempts[trial]) == MAX_BUILDERS:
                yield trial, f"{', '.join(attempts[trial])} each failed at it"
            elif trial in leader.changes and not died_building:
                yield trial, f"the canary, {leader.name}, failed"
            elif leader.outcome == "failed" and builds.get(trial) == leader.failed_component:
                yield trial, f"the build of {leader.failed_component} failed on {leader.name}"


def _reason(builder: Member, share: Mapping[str, Any], all_shares: Sequence[Mapping[str, Any]], hosts: int) -> str:
    if "key" not in share:
        return "a checkout, or a build with tests, is not shared"
    shared = [other["fits"] for other in all_shares if "key" in other]
    distinct = [f"{name} {value}" for name, value in share["fits"].items() if any(o.get(name) != value for o in shared)]
    choices = {
        "it is building this already": builder.is_building,
        "it is in the builders group": builder.in_builders_group,
        "it is the strongest": hosts > 1,
        "no other host needs it": True,
    }
    why_there = next(reason for reason, holds in choices.items() if holds)
    return f"not in the cache{' for ' + ', '.join(distinct) if distinct else ''}; {why_there}"
