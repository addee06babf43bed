"""Who goes when. Outcomes are made up, and a build is in the cache once a host that needed it is done."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hostforge.errors import InputError
from hostforge.planner.fleet import rollback_choice
from hostforge.planner.fleet.rollout import Member, forecast, host_count, next_turn


def share(key, **fits):
    return {"tvm": {"key": key, "fits": {"inputs": "x", **fits}}}


def roll(members, fates=None, batch="25%", max_failures="0"):
    made, turns = set(), []

    def is_made(build):
        return build["key"] in made

    while any(member.outcome == "waiting" for member in members):
        turn = next_turn(members, is_made, batch, max_failures)
        assert turn.going or turn.halted
        going = [member for member in members if member.name in turn.going]
        builders = [(m.name, b["key"]) for m in going for b in m.builds.values() if b["key"] not in made]
        for member in going:
            member.outcome, member.failed_component = (fates or {}).get(member.name, "done"), "tvm"
            made |= {build["key"] for build in member.builds.values() if member.outcome == "done"}
        turns += [(turn.going, builders)] if going else []
    return turns


def test_the_builders_group_beats_strength_and_a_running_build_beats_both():
    members = [Member(name, share("k"), strength=[cores]) for name, cores in (("small", 4), ("big", 64))]
    assert [(b.builder, b.reason) for b in forecast(members)] == [("big", "not in the cache; it is the strongest")]
    members[0].in_builders_group = True
    assert forecast(members)[0].builder == "small"
    members[1].is_building = True
    assert forecast(members)[0].builder == "big"


def test_platforms_build_at_the_same_time_and_the_plan_says_what_parts_them():
    members = [Member(f"{arch}{n}", share(arch, machine=arch), [arch]) for arch in ("arm", "x86") for n in (1, 2)]
    assert [build.reason.partition(";")[0][-11:] for build in forecast(members)] == ["machine arm", "machine x86"]
    assert roll(members)[0][0] == ["arm1", "x861"]


def test_a_host_too_small_to_build_only_unpacks():
    too_small = {"level": "ERROR", "message": "Disk", "fix": "Free some"}
    members = [Member("small", share("k"), strength=[64], cannot_build=too_small), Member("big", share("k"))]
    assert [going for going, _ in roll(members)] == [["big"], ["small"]]
    alone = Member("small", share("k"), cannot_build=too_small)
    assert roll([alone]) == [] and alone.outcome == "halted"


def test_the_rest_follow_the_host_that_took_over_from_a_lost_canary():
    members = [Member(name, share("k"), ["tvm"]) for name in "abcd"]
    assert [going for going, _ in roll(members, {"a": "lost"}, batch="2")] == [["a"], ["b"], ["c", "d"]]


def test_a_build_that_takes_three_hosts_down_is_tried_on_no_fourth():
    members = [Member(name, share("k")) for name in "abcde"]
    assert len(roll(members, dict.fromkeys("abcde", "lost"))) == 3


def test_a_canary_that_does_not_come_back_from_its_reboot_halts_the_rest():
    members = [Member(name, share("k"), ["driver"], changes_driver=True) for name in "abc"]
    assert len(roll(members, {"a": "lost"}, max_failures="100%")) == 1


MEMBERS = st.lists(
    st.tuples(st.sets(st.sampled_from("pqr"), max_size=2), st.sets(st.sampled_from("XY")), st.integers(1, 4)),
    min_size=1,
    max_size=12,
).map(
    lambda rows: [
        Member(f"h{n}", {key: {"key": key, "fits": {}} for key in builds}, sorted(changes), strength=[cores])
        for n, (builds, changes, cores) in enumerate(rows)
    ]
)


@settings(max_examples=300)
@given(MEMBERS, st.integers(1, 5))
def test_each_host_goes_once_each_build_is_made_once_and_each_change_has_one_canary(members, batch):
    turns, changes = roll(members, batch=str(batch)), {member.name: member.changes for member in members}
    assert sorted(name for going, _ in turns for name in going) == sorted(changes)
    built = [key for _, builders in turns for _, key in builders]
    assert len(built) == len(set(built))
    for change in "XY":
        sizes = [count for going, _ in turns if (count := sum(change in changes[name] for name in going))]
        assert sizes[:1] in ([], [1]) and max(sizes, default=0) <= max(batch, 3)


@given(MEMBERS, st.dictionaries(st.sampled_from([f"h{n}" for n in range(12)]), st.sampled_from(["failed", "lost"])))
def test_any_failures_end_the_rollout(members, fates):
    assert len(roll(members, fates)) <= len(members)


@given(st.text(max_size=8))
def test_any_batch_size_is_read_or_refused(text):
    try:
        assert host_count("hostforge_batch", text, 200) >= 0
    except InputError as error:
        assert "25%" in error.fix


def test_rollback_takes_the_newest_run_of_any_host():
    histories = {"a": ["2027-3", "2027-1"], "b": ["2027-2", "2027-1"], "new": []}
    assert rollback_choice.choose(histories, [], None) == "2027-3"
    assert rollback_choice.choose(histories, ["down"], "2027-2") == "2027-2"
    with pytest.raises(InputError, match="The last run here is 2027-3"):
        rollback_choice.choose(histories, [], "2026-9")
