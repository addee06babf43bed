"""The build mechanism, on TVM 0.13's stand-in with the real toolchain. The tests run in order."""

import subprocess
import time

import pytest

from tests.lab.podman import podman
from tests.standins import tvm
from tests.support import controller
from tests.support.controller import HOSTFORGE, hostforge
from tests.support.standin_sources import mirrored

ROOT = "/opt/hostforge"
CHECKOUT = "/home/plain/tvm"
EDITED = "src/support/libinfo.cc"
DESCRIBE = "python -c 'import tvm.support; print(tvm.support.describe_build())'"
GIT_STATUS = f"cd {CHECKOUT}; {ROOT}/builds/tvm/toolchain/bin/git status --porcelain --ignored"
# Side by side, they hold 3.4 GB until something ends them.
TWO_HOGS = """
file(WRITE ${CMAKE_BINARY_DIR}/hog.py [[
import os, time
if os.environ["CMAKE_BUILD_PARALLEL_LEVEL"] != "1":
    held = b"x" * 1700000000
    time.sleep(120)
]])
add_custom_target(first_hog ALL COMMAND python hog.py)
add_custom_target(second_hog ALL COMMAND python hog.py)
"""
# Holds the build once all is compiled, until a file named `open` appears.
GATE = """
file(WRITE ${CMAKE_BINARY_DIR}/gate.sh "touch reached; until test -e open; do sleep 0.1; done")
add_custom_target(gate ALL COMMAND sh gate.sh)
add_dependencies(gate tvm)
"""


@pytest.fixture(scope="module")
def host(start_host):
    return start_host("tvm-source")


@pytest.fixture(scope="module")
def from_git(host, inventory_of, tmp_path_factory):
    return inventory_of(host, tvm_version="0.13", **mirrored("tvm", tmp_path_factory.mktemp("git"), "0.13.0"))


@pytest.fixture(scope="module")
def from_checkout(host, inventory_of, tmp_path_factory):
    podman("cp", tvm.create(tmp_path_factory.mktemp("checkout"), "0.13.0"), f"{host.container}:{CHECKOUT}")
    host.run(f"chown -R plain: {CHECKOUT}")
    return inventory_of(host, tvm_checkout=CHECKOUT, hostforge_build_directory="/srv", hostforge_build_disk_gb=1)


def describe(host):
    return host.run(f"{ROOT}/current/tvm/bin/{DESCRIBE}").stdout


def compiled(host):
    log = host.run(f"cat {ROOT}/builds/tvm/work/build.log").stdout
    return [line.rpartition("/")[2] for line in log.splitlines() if "Building CXX object" in line]


def patch_file(directory, path, text):
    """Appends `text` to a file of the stand-in."""
    repository = tvm.create(directory, "0.13.0")
    with (repository / path).open("a") as file:
        file.write(text)
    (directory / "change.patch").write_bytes(subprocess.check_output(["git", "diff"], cwd=repository))
    return directory / "change.patch"


def test_an_old_release_is_built_with_a_toolchain_that_fits(host, from_git):
    components = hostforge("apply", from_git).host["components"]
    assert (components["tvm"]["action"], components["llvm"]["version"]) == ("build", "15.0.7")
    assert "has no wheel" in components["tvm"]["reason"]
    host.run(f". {ROOT}/env.sh; tvmc --help; test -f $TVM_HOME/python/tvm/te.py -a -f $TVM_LIBRARY_PATH/libtvm.so")
    assert hostforge("apply", from_git).host["status"] == "ok"


def test_the_builder_loads_nothing_from_its_toolchain(host):
    maps = host.run(f"{ROOT}/current/tvm/bin/python -c 'import tvm; print(open(\"/proc/self/maps\").read())'").stdout
    assert "libtvm.so" in maps and f"{ROOT}/builds/" not in maps
    dynamic = host.run(f"{ROOT}/builds/tvm/toolchain/bin/readelf -d {ROOT}/current/tvm/tvm/build/*.so").stdout
    assert "$ORIGIN" in dynamic and "/toolchain/" not in dynamic


def test_a_failed_build_shows_its_first_error_and_keeps_the_generation(host, from_git, tmp_path):
    patch = patch_file(tmp_path, EDITED, "int broken = undeclared;\n")
    failure = hostforge("apply", from_git, tvm_patches=[patch], expect=1).host["failure"]
    assert "libinfo.cc" in failure["lines"][0] and "undeclared" in failure["lines"][0]
    assert "pristine" in describe(host)
    logs = subprocess.run([HOSTFORGE, "logs", "-i", from_git], capture_output=True, text=True)
    assert "tvm-source | ninja: build stopped" in logs.stdout


def test_a_build_that_runs_out_of_memory_goes_on_with_fewer_jobs(host, from_git, tmp_path):
    limits = {"hostforge_build_memory_gb": 3, "hostforge_build_cores": 2}
    applying = controller.start(
        "apply", from_git, tvm_patches=[patch_file(tmp_path, "CMakeLists.txt", TWO_HOGS)], **limits
    )
    host.run(f"until grep -qs '\"running\"' {ROOT}/builds/tvm/work/status.json; do sleep 0.1; done")

    followed = subprocess.run([HOSTFORGE, "logs", "--follow", "-i", from_git], capture_output=True, text=True).stdout

    controller.finish(applying)
    assert "Going on with 1 job" in followed and "== Collect the result" in followed


def test_an_option_that_the_release_lacks_is_refused_before_compiling(host, from_git):
    failure = hostforge("apply", from_git, tvm_cmake_options={"USE_MAGIC": True}, expect=1).host["failure"]
    assert "USE_MAGIC" in failure["lines"][-1] and "no such option" in failure["fix"]
    assert compiled(host) == []


def test_a_changed_build_type_reconfigures(from_git):
    proof = hostforge("apply", from_git, tvm_build_type="Debug").host["components"]["tvm"]["proof"]
    assert "debug info" in proof and "compiled a Relay model and ran it" in proof


def test_a_checkout_is_built_as_its_owner_on_the_scratch_disk(host, from_checkout):
    host.run(f"echo note > {CHECKOUT}/untracked.txt", user="plain")
    assert hostforge("apply", from_checkout).actions["tvm"] == "build"
    assert host.run(f"stat -c %U /srv/*/tvm-*/work/tree/build.ninja; find {CHECKOUT} ! -user plain").stdout == "plain\n"


def test_rebuild_compiles_the_edited_file_alone(host, from_checkout):
    host.run(f"sed -i s/pristine/edited/ {CHECKOUT}/{EDITED}", user="plain")
    before = host.run(GIT_STATUS, user="plain").stdout
    assert hostforge("apply", from_checkout).host["status"] == "ok"

    hostforge("rebuild", from_checkout)

    assert set(compiled(host)) == {"libinfo.cc.o"}
    assert "edited" in describe(host)
    assert host.run(GIT_STATUS, user="plain").stdout == before == f" M {EDITED}\n?? untracked.txt\n"


def test_rebuild_does_not_settle_for_a_build_that_began_before_the_edit(host, from_checkout):
    host.run(f"echo '{GATE}' >> {CHECKOUT}/CMakeLists.txt", user="plain")
    tree = f"{ROOT}/builds/tvm/work/tree"
    with controller.start("rebuild", from_checkout) as first:
        host.run(f"until test -e {tree}/reached; do sleep 0.1; done")
        controller.kill_outright(first)
    host.run(f"sed -i 's/edited/edited later/' {CHECKOUT}/{EDITED}", user="plain")

    second = controller.start("rebuild", from_checkout)
    assert any("Start building TVM" in line for line in second.stderr)
    time.sleep(2)
    host.run(f"touch {tree}/open")
    controller.finish(second)

    host.run(f"cd {CHECKOUT}; {ROOT}/builds/tvm/toolchain/bin/git checkout CMakeLists.txt", user="plain")
    assert "edited later" in describe(host)


def test_a_clean_rebuild_comes_from_ccache(host, from_checkout):
    ccache = f". {ROOT}/builds/tvm/develop.sh; ccache"
    host.run(f"{ccache} --zero-stats", user="plain")
    hostforge("rebuild", from_checkout, "--clean")
    counts = dict(line.split("\t") for line in host.run(f"{ccache} --print-stats", user="plain").stdout.splitlines())
    assert int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]) >= len(compiled(host)) > 1


def test_develop_sh_gives_the_toolchain_and_live_python(host):
    script = f"""
    set -e; . {ROOT}/builds/tvm/develop.sh
    sed -i s/edited/live/ {CHECKOUT}/{EDITED}; ninja -C $HOSTFORGE_BUILD_TREE >&2; {DESCRIBE}
    python -c 'import tvm; print(tvm.__file__)'; grep -c {CHECKOUT}/{EDITED} $HOSTFORGE_BUILD_TREE/compile_commands.json
    """
    described, imported, mentions = host.run(script, user="plain").stdout.splitlines()
    assert "live" in described and imported == f"{CHECKOUT}/python/tvm/__init__.py" and int(mentions) > 0
    assert "edited" in describe(host)
