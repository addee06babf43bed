"""An environment gets exactly the packages asked for. The solvers are real; the channel and index are on loopback."""

import json
from dataclasses import replace

import pytest

from hostforge.planner.model import Context, Request, Source
from hostforge.planner.operations import OPERATIONS
from hostforge.supply.resolver import Resolver
from tests.support.loopback_site import names
from tests.support.planning import DEBIAN, actions, after, said, settings, with_gpu
from tests.support.upstream import Upstream, digest, never_cached
from tests.support.web import serving

OLD_DRIVER, NEW_DRIVER = with_gpu("T4", 75, "470.256.02"), with_gpu("A100", 80, "580.95.05")


def define_environment(packages=(), pip=()):
    return {"conda_environments": [{"name": "work", "packages": list(packages), "pip": list(pip)}]}


def get_wheels(plan):
    assert not plan.refused, plan.checks
    return {"-".join(wheel["filename"].split("-")[:2]) for wheel in plan.steps["conda.work"].packages["wheels"]}


@pytest.fixture
def numerics(site):
    for version in ("1.26", "2.5"):
        site.upstream.conda_distribution("numpy", "numpy", version)
    site.upstream.wheel("numpy", "2.6")
    site.upstream.wheel("hdf", "3.0", ["numpy>=1.20"])
    site.upstream.wheel("hdf", "4.0", ["numpy>=2"])
    return site


def test_wheels_fit_what_conda_chose_and_do_not_replace_it(numerics):
    plan = numerics.plan(**define_environment(["numpy=1.26"], ["hdf"]))
    assert get_wheels(plan) == {"hdf-3.0"}
    assert "numpy-1.26" in names(plan)


@pytest.mark.parametrize("pip", ["hdf>=4", "numpy>=2"])
def test_a_real_conflict_with_conda_is_refused(numerics, pip):
    error = said(numerics.plan(**define_environment(["numpy=1.26"], [pip])), "ERROR")
    assert "numpy" in error and "1.26" in error and pip.replace("numpy", "") in error


def test_a_bound_in_the_pip_list_moves_what_conda_left_open(numerics):
    numerics.upstream.conda_distribution("frames", "frames", "1.0", ["numpy"])
    plan = numerics.plan(**define_environment(["frames"], ["numpy<2"]))
    assert get_wheels(plan) == set() and "numpy-1.26" in names(plan)


def test_a_distribution_is_known_by_its_metadata_and_not_by_the_conda_name(site):
    site.upstream.conda_distribution("pytorch", "torch", "2.5", requires=["maths; extra == 'fast'", "absent"])
    site.upstream.conda("pytorch-cpu", "2.5", ["pytorch"])
    site.upstream.wheel("torch", "2.9")
    site.upstream.wheel("metrics", "1.0", ["torch[fast]>=2"])
    assert get_wheels(site.plan(**define_environment(["pytorch-cpu"], ["metrics"]))) == {"metrics-1.0", "maths-1.0"}


def test_what_only_pip_brought_is_replaced_only_if_it_must_be(site):
    site.upstream.conda_distribution("setuptools", "setuptools", "84.0")
    site.upstream.conda("pip", "26.0", ["setuptools"])
    for version in ("80.0", "84.0", "85.0"):
        site.upstream.wheel("setuptools", version)
    site.upstream.wheel("tolerant", "1.0", ["setuptools"])
    site.upstream.wheel("strict", "1.0", ["setuptools<81"])
    assert get_wheels(site.plan(**define_environment(["pip"], ["tolerant"]))) == {"tolerant-1.0"}
    assert get_wheels(site.plan(**define_environment(["pip"], ["strict"]))) == {"strict-1.0", "setuptools-80.0"}


@pytest.fixture
def sdists(site):
    site.upstream.wheel("seqeval", "0.0.10")
    site.upstream.sdist("seqeval", "1.2.2")
    site.upstream.sdist("parser", "4.9")
    site.upstream.wheel("config", "2.0")
    site.upstream.wheel("config", "2.3", ["parser"])
    site.upstream.wheel("scorer", "1.0", ["seqeval"])
    return site


@pytest.mark.parametrize(
    ("pip", "pin"), [("seqeval", "seqeval==0.0.10"), ("scorer", "seqeval==0.0.10"), ("config", "config==2.0")]
)
def test_an_older_release_is_not_taken_for_want_of_a_wheel(sdists, pip, pin):
    assert f"List {pin} " in said(sdists.plan(**define_environment(pip=[pip])), "ERROR")
    assert not [path for path in sdists.requested if path.endswith(".tar.gz")]
    assert pin.replace("==", "-") in get_wheels(sdists.plan(**define_environment(pip=[pip, pin])))


def test_an_older_release_that_another_package_demands_is_taken(sdists):
    sdists.upstream.wheel("legacy", "1.0", ["seqeval<1"])
    assert get_wheels(sdists.plan(**define_environment(pip=["legacy"]))) == {"legacy-1.0", "seqeval-0.0.10"}


def test_another_index_or_channel_is_asked_itself_and_changes_no_host(site, tmp_path):
    site.release()
    staging = site.plan()
    assert {"zlib-1.4", "maths-2.0"} <= names(staging)
    with serving(tmp_path / "production", behaviour=never_cached) as (url, requested):
        production = Upstream(tmp_path / "production").mirror(url)
        assert {"zlib-1.3", "maths-1.0"} <= names(site.plan(**production))
        requested.clear()
        given = site.settings(**production)
        plan = OPERATIONS["apply"](Context(given, DEBIAN, after(staging)), Resolver(given))
        assert set(actions(plan).values()) == {"keep"} and not requested


@pytest.fixture
def downloads(tmp_path):
    """A server whose file is the `id` in the query."""

    def reply_with_id(request):
        return request.reply(200, request.path.partition("id=")[2][:1].encode())

    with serving(tmp_path, behaviour=reply_with_id) as (url, _):
        yield f"{url}/fix.patch"


def test_urls_that_differ_in_their_query_are_different_files(downloads):
    first, second = Source(f"{downloads}?id=1"), Source(f"{downloads}?id=2")
    assert Resolver(settings()).file(first)["sha256"] == digest(b"1")
    assert Resolver(settings()).file(second)["sha256"] == digest(b"2")
    # A host and a lock know a file by its key.
    assert first.key != second.key and "id=" not in first.key


@pytest.mark.parametrize(("format_number", "query"), [(1, "id=1&token=old"), (2, "id=1&token=renewed")])
def test_a_lock_still_pins_a_file_whose_url_has_a_query(downloads, tmp_path, format_number, query):
    key = downloads if format_number == 1 else Source(f"{downloads}?id=1&token=old").key
    lock = {"format": format_number, "sources": {key: {"sha256": digest(b"1")}}, "platforms": {}}
    (tmp_path / "hosts.lock").write_text(json.dumps(lock))
    resolver = Resolver(settings(hostforge_lock_file=str(tmp_path / "hosts.lock"), hostforge_locked=True))
    assert resolver.file(Source(f"{downloads}?{query}"))["sha256"] == digest(b"1")


@pytest.fixture
def cuda_packages(site):
    for version in ("11.8", "13.2"):
        site.upstream.conda("cuda-version", version, constrains=[f"__cuda >={version[:2]}"])
    site.upstream.conda("cupy", "13", ["cuda-version"])
    site.upstream.conda("libxgboost", "3.2.0", ["__cuda"])
    return site


def test_conda_solves_with_the_drivers_cuda(cuda_packages):
    assert "cuda-version-11.8" in names(cuda_packages.plan(OLD_DRIVER, **define_environment(["cupy"])))
    assert "cuda-version-13.2" in names(cuda_packages.plan(NEW_DRIVER, **define_environment(["cupy"])))
    assert "libxgboost-3.2.0" in names(cuda_packages.plan(NEW_DRIVER, **define_environment(["libxgboost"])))
    assert "up to 11.4" in said(cuda_packages.plan(OLD_DRIVER, **define_environment(["cuda-version=13"])), "ERROR")


def test_a_lock_serves_each_driver_with_packages_that_run_on_it(cuda_packages):
    variables = define_environment(["cupy"])
    cuda_packages.lock(DEBIAN, **variables)
    assert "cuda-version-13.2" in names(cuda_packages.plan(NEW_DRIVER, hostforge_locked=True, **variables))
    assert "is stale" in said(cuda_packages.plan(OLD_DRIVER, hostforge_locked=True, **variables), "ERROR")

    cuda_packages.lock(DEBIAN, OLD_DRIVER, NEW_DRIVER, **variables)
    upgraded = replace(OLD_DRIVER, driver="535.183.01")
    for host, expected in ((DEBIAN, "13.2"), (OLD_DRIVER, "11.8"), (upgraded, "11.8"), (NEW_DRIVER, "13.2")):
        assert f"cuda-version-{expected}" in names(cuda_packages.plan(host, hostforge_locked=True, **variables))


@pytest.fixture
def renderers(site):
    """The newest lexer suits our `runner`, but only an ancient release of the user's `renderer`."""
    for version in ("2.0", "3.0"):
        site.upstream.wheel("lexer", version)
    site.upstream.wheel("runner", "1.0", ["lexer"])
    site.upstream.wheel("renderer", "0.1")
    site.upstream.sdist("renderer", "0.2")
    site.upstream.wheel("renderer", "15.0", ["lexer<3"])
    site.upstream.wheel("trainer", "1.0", ["renderer"])
    return site


def test_our_own_requirements_do_not_push_the_users_dependencies_back(renderers):
    request = Request(conda=["python"], wheels=["runner", "trainer"], user_wheels=["trainer"])
    found = Resolver(renderers.settings()).resolve(request, DEBIAN, {"conda": [], "wheels": []})
    assert "renderer-15.0-py3-none-any.whl" in [wheel["filename"] for wheel in found["wheels"]]


def test_a_conflict_is_not_mistaken_for_a_missing_wheel(renderers):
    assert "trainer-1.0" in get_wheels(renderers.plan(**define_environment(pip=["runner", "trainer"])))
