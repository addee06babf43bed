"""Plans and locks with the real solvers, against a channel and an index on loopback."""

from hostforge.planner.installed import read_installed
from hostforge.planner.model import Context
from hostforge.planner.operations import OPERATIONS
from hostforge.supply import fleet
from hostforge.supply.pinning import Target
from hostforge.supply.resolver import Resolver
from tests.support.planning import DEBIAN, settings
from tests.support.upstream import Upstream

PLOTTING = [{"name": "work", "pip": ["plot"]}]


class Site:
    """An inventory, its lock file and its upstream."""

    def __init__(self, directory, url, requested):
        self.upstream, self.requested, self.url = Upstream(directory / "www"), requested, url
        self.path = directory / "hosts.lock"
        self.variables = {"hostforge_components": ["conda"], "conda_environments": PLOTTING}
        self.variables |= {"hostforge_lock_file": str(self.path), **self.upstream.mirror(url)}

    def settings(self, **variables):
        return settings(**self.variables | variables)

    def lock(self, *hosts, saw_every_host=True, **variables):
        targets = [Target(f"h{n}", self.settings(**variables), host) for n, host in enumerate(hosts or [DEBIAN])]
        changed = fleet.lock(targets, saw_every_host, dry_run=False)
        assert [target.error for target in targets if target.error] == []
        return bool(changed)

    def plan(self, host=DEBIAN, resolver=Resolver, operation="apply", **variables):
        given_settings = self.settings(**variables)
        return OPERATIONS[operation](Context(given_settings, host, read_installed(host, {})), resolver(given_settings))

    def release(self):
        self.upstream.conda("zlib", "1.4")
        self.upstream.wheel("maths", "2.0")


def files(plan):
    assert not plan.refused, plan.checks
    return [file for step in plan.steps.values() for group in step.packages.values() for file in group]


def names(plan):
    return {file["filename"].removesuffix("-0.tar.bz2").removesuffix("-py3-none-any.whl") for file in files(plan)}
