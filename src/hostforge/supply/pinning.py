"""Makes the lock for a fleet, by planning for each host as `apply` would."""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from hostforge.errors import HostforgeError, Refusal
from hostforge.planner import locked, versions
from hostforge.planner.installed import read_installed
from hostforge.planner.lock import DRIVER_CUDA, QUERY_DIGEST, RUNTIME, STEMS, Lock, glibc_key, requested
from hostforge.planner.model import Context, Installed, Packages, Settings, owner_of
from hostforge.planner.operations import DEFAULT_COMPONENTS, OPERATIONS
from hostforge.planner.plan import Plan, Step
from hostforge.probe import Host
from hostforge.supply.resolver import OfflineResolver, Resolver, UpgradingResolver


@dataclass
class Target:
    """One inventory host on one platform, and what became of it."""

    name: str
    settings: Settings
    host: Host
    plan: Plan = field(default_factory=Plan)
    error: HostforgeError | None = None


class Pinning:
    def __init__(self, earlier: Lock, targets: Sequence[Target], upgrades: bool) -> None:
        """With `upgrades`, what hostforge_only names, or else everything, is resolved afresh."""
        self._earlier = earlier
        # A host must not find what was just pinned for an older glibc in place of what it has.
        # The same holds for an older driver, or none.
        self.targets = sorted(
            targets, key=lambda target: (glibc_key(target.host.glibc), versions.key(target.host.driver)), reverse=True
        )
        self._only: Collection[str] = targets[0].settings["hostforge_only"] or ()
        self._upgrades = upgrades
        self._answers: dict[str, Any] = {}
        # What the plans follow, and what they turn out to use.
        self._followed = deepcopy(earlier)
        self.lock = Lock(earlier.base)

    def run(self) -> None:
        """Versions come first, so that each host then chooses as it will under the finished lock."""
        self._forget_what_moves()
        for phase in (self._plan_as_it_stands, self._keep_what_it_has, self._resolve):
            self.for_each(phase)

    def for_each(self, work: Callable[[Target], None]) -> None:
        for target in self.targets:
            try:
                if not target.error:
                    work(target)
            except HostforgeError as error:
                target.error = error
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                # One task plans for every host, so one host's impossible receipt must not end it.
                message = f"No plan can be made from what this host says that it has ({error!r})."
                target.error = Refusal(message, "See `hostforge status`, or leave the host out with -l.")

    def fresh_context(self, target: Target) -> tuple[Context, Resolver]:
        """Everything is to be installed, on a host with no Python that still prefers what it has."""
        context = self._context(target)
        installed = {name: _outdated(found) for name, found in context.installed.items()}
        resolver = UpgradingResolver(context.settings, self._answers) if self._upgrades else Resolver(context.settings)
        return replace(context, host=replace(target.host, state={}, python=""), installed=installed), resolver

    def with_the_rest(self, saw_every_host: bool, saw_every_platform: bool) -> Lock:
        """What no host uses any more is dropped, but only where this run could tell."""
        whole, rest = deepcopy(self.lock), deepcopy(self._earlier)
        is_complete = saw_every_host and not any(target.error for target in self.targets)
        for title, platform in self._earlier.platforms.items():
            new = whole.platforms.get(title)
            if is_complete and not self._only and (new or saw_every_platform):
                del rest.platforms[title]
            elif is_complete and new:
                rest.platforms[title].components = {
                    name: entries for name, entries in platform.components.items() if name not in new.components
                }
            elif new:
                for key in (key for key in new.choices if not self._moves_choice(key)):
                    new.choices[key] = sorted({*new.choices[key], *platform.choices.get(key, [])})
        rest.sources = rest.sources if rest.platforms else {}
        whole.fill_from(rest)
        return whole

    def _moves(self, instance: str) -> bool:
        return self._upgrades and (not self._only or instance in self._only or owner_of(instance) in self._only)

    def _moves_choice(self, key: str) -> bool:
        return self._moves(locked.role_of_choice(key))

    def _forget_what_moves(self) -> None:
        for platform in self._followed.platforms.values():
            platform.choices = {key: chosen for key, chosen in platform.choices.items() if not self._moves_choice(key)}
            platform.components = {
                name: entries for name, entries in platform.components.items() if not self._moves(name.split()[0])
            }

    def _context(self, target: Target) -> Context:
        installed = read_installed(target.host, {})
        listed = target.settings["hostforge_components"]
        settings = {
            **target.settings,
            "lock": self._followed,
            "hostforge_components": [*DEFAULT_COMPONENTS, *installed] if listed is None else listed,
            "hostforge_release_hold": True,
            "hostforge_bundle": None,
        }
        return Context(settings, target.host, {name: installed[name] for name in installed if not self._moves(name)})

    def _plan_as_it_stands(self, target: Target) -> None:
        context = self._context(target)
        target.plan = _plan(context, OfflineResolver(context.settings))

    def _keep_what_it_has(self, target: Target) -> None:
        _pin_choices(self._followed, target)
        for step in (*target.plan.drivers.values(), *target.plan.steps.values()):
            if self._moves(step.role if step.name in target.plan.drivers else step.name):
                for file in (file for files in step.packages.values() for file in files if "key" in file):
                    for key in (file["key"], QUERY_DIGEST.sub("", file["key"])):
                        self._followed.sources.pop(self._followed.source_key(key), None)
            elif step.action in ("keep", "repair"):
                _pin_packages(self._followed, step, target.host, unless_pinned=True)

    def _resolve(self, target: Target) -> None:
        context, resolver = self.fresh_context(target)
        target.plan = _plan(context, resolver)
        runtime = locked.runtime_request()
        packages = resolver.resolve(runtime, target.host, {"conda": [], "wheels": []})
        for lock in (self._followed, self.lock):
            lock.pin_packages(RUNTIME, requested(runtime.conda), packages, target.host)
            for step in target.plan.steps.values():
                _pin_packages(lock, step, target.host)
            for file in resolver.files.values():
                lock.pin_source(file)
        _pin_choices(self.lock, target)


def _plan(context: Context, resolver: Resolver) -> Plan:
    """A host that lacks disk or a device today still has a plan to pin."""
    plan = OPERATIONS["apply"](context, resolver)
    if plan.refused and not plan.steps:
        errors = [check for check in plan.checks if check.level == "ERROR"]
        raise Refusal(" ".join(error.message for error in errors), " ".join(error.fix for error in errors))
    return plan


def _outdated(installed: Installed) -> Installed:
    return replace(installed, receipt={**installed.receipt, "inputs": {**installed.inputs, "outdated": True}})


def _pin_choices(lock: Lock, target: Target) -> None:
    settings = target.settings
    for name, step in target.plan.steps.items():
        for variable in (f"{name}_{kind}" for kind in locked.CHOICE_KINDS):
            value = step.receipt["inputs"].get(variable)
            if value and value != settings.get(variable, value) and not settings.get(f"{name}_checkout"):
                lock.pin_choice(locked.choice_key(variable, settings), value, target.host)


def _pin_packages(lock: Lock, step: Step, host: Host, unless_pinned: bool = False) -> None:
    asked = step.receipt["requested"]
    for stem, ending in STEMS.items():
        given = [] if stem else step.packages.get("files", [])
        driver_cuda = "".join(asked.get(stem + DRIVER_CUDA, []))
        if request := requested(asked.get(f"{stem}conda", []), asked.get(f"{stem}wheels", []), given, driver_cuda):
            packages: Packages = {kind: step.packages[stem + kind] for kind in ("conda", "wheels")}
            if not (unless_pinned and lock.packages(step.name + ending, request, host)):
                lock.pin_packages(step.name + ending, request, packages, host)
