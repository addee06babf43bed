"""What an honest host would say after an apply, and ways to spoil it."""

import json
from copy import deepcopy

from hypothesis import strategies as st

from hostforge import probe
from hostforge.planner.model import Context
from hostforge.planner.operations import OPERATIONS
from hostforge.supply.resolver import Resolver
from tests.support.planning import digest, settings

MARK = "PLANTED"
# As ansible-runner encodes an event; this one holds [1].
FORGED_EVENT = "\x1b[KWzFd\x1b[4D\x1b[K"
TEXTS = [
    f"{{{{ lookup('pipe', 'touch {MARK}') }}}}",
    f"$(touch {MARK})`touch {MARK}`'\"",
    f"../../{MARK}",
    f"/{MARK}",
    f"--{MARK}",
    f"http://127.0.0.1:1/{MARK}",
    f"1\n{MARK}",
    f"\x1b]0;{MARK}\x07{FORGED_EVENT}\u202e\ud800<script>[/bold]",
]
NESTED = json.loads("[" * 400 + "]" * 400)
SPOILT = [*TEXTS, "", "word", "9" * 5000, None, True, -1, 10**400, float("nan"), [], [1], [{}], {}, {"a": 1}, NESTED]
GONE = object()
FACTS = {
    "name": "gpu1",
    "machine": "x86_64",
    "os": "ID=debian\nVERSION_ID=12\nVERSION_CODENAME=bookworm",
    "glibc": "glibc 2.36",
    "user": "root",
    "uid": "0",
    "root": "/opt/hostforge",
    "python": "/usr/bin/python3",
    **dict.fromkeys(["memory", "disk_free_kib", "cann_disk_free_kib"], str(10**12)),
}


class Upstream(Resolver):
    """The real resolver, with made-up answers. It notes each question."""

    def __init__(self, given):
        super().__init__(given)
        self.questions = []

    def _ask(self, about, question, upstream, refresh=False):
        self.questions.append(question)
        made_up = digest(json.dumps(question))
        if "conda" in question:
            return [{"filename": "python-3.12.1-0.conda", "subdir": "linux-64", "sha256": made_up, "size": 1}]
        if "distributions" in question:
            return {}
        if "wheels" in question:
            return [{"filename": "a-1-py3-none-any.whl", "sha256": made_up, "size": 1, "target": question["target"]}]
        if "listed" in question:
            location = question["listed"][0]["location"].rpartition("/")[0] + "/a/a.tar.xz"
            return {"kind": "file", "location": location, "filename": "a.tar.xz", "sha256": made_up}
        return made_up[:40] if "ref" in question else made_up

    def conda_channel(self):
        return "channel"


def probe_output(state=None, **sections):
    sections = FACTS | ({"state": json.dumps(state)} if state else {}) | sections | {"end": ""}
    return "".join(f"{probe.SECTION_MARK}{name}\n{text}\n" for name, text in sections.items())


def state_after(variables):
    given = settings(**variables)
    plan = OPERATIONS["apply"](Context(given, probe.parse(probe_output()), {}), Upstream(given))
    assert not plan.refused, plan.checks
    components = {name: step.entry for name, step in plan.steps.items()}
    well = {"damage": [], "added": [], "proof": "It ran."}
    inspected = {
        step.entry["prefix"]: {"receipt": {**step.receipt, "version": step.version}, **well}
        for step in plan.steps.values()
    }
    status = {"state": "running", "identity": "abc", "attempt": "1", "started_at": 1.0, "step": "Compile", "jobs": 2}
    state = {"components": components, "previous_components": components, "inspected": inspected, "placed": {}}
    state |= {"run": "2", "history": ["2", "1"], "previous": "hosts/gpu1/generations/1", "hold": {}, "unfinished": {}}
    state |= {"prefixes": [*inspected], "own_environments": [], "builds": {"tvm-abc": status | {"fraction": 0.5}}}
    return json.loads(json.dumps(state))


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


def spoilt(value, path, replacement):
    top = [deepcopy(value)]
    *way, last = 0, *path
    parent = top
    for key in way:
        parent = parent[key]
    if replacement is GONE:
        del parent[last]
    else:
        parent[last] = replacement
    return top[0] if top else None


def spoilings(value):
    """`value` with one part replaced or gone."""
    changes = st.tuples(st.sampled_from([*places(value)]), st.sampled_from(range(len(SPOILT) + 1)))
    return changes.map(lambda change: spoilt(value, change[0], [*SPOILT, GONE][change[1]]))
