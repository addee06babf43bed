"""Conda packages, wheels and shared builds with members that lead out of the prefix. micromamba and uv are real."""

import io
import json
import subprocess
import sys
import tarfile
import zipfile
from contextlib import suppress

import pytest
from uv import find_uv_bin

from ansible_collections.hostforge.stack.plugins.module_utils.build.sharing import unpack_result
from ansible_collections.hostforge.stack.plugins.module_utils.failures import StepFailed
from ansible_collections.hostforge.stack.plugins.module_utils.installers import create_environment, install_wheels
from ansible_collections.hostforge.stack.plugins.module_utils.site import Site
from hostforge.planner.tables import table
from hostforge.supply.fetcher import Fetcher
from tests.support.planning import settings
from tests.support.upstream import digest

# From anywhere in a test's root, this leads no further than the test's own directory.
DEEP = "a/b/c/d/e/f/g/h"
UP = "../" * 8


@pytest.fixture(scope="module")
def micromamba():
    row = table("conda")["micromamba"]
    file = {"filename": row["filename"], "subdir": "linux-64", "sha256": row["sha256"]["linux-64"]}
    return Fetcher(settings(), []).fetch(file | {"program": "micromamba"}).read_bytes()


@pytest.fixture
def site(tmp_path, micromamba):
    root = tmp_path / DEEP
    for name in ("tmp", "logs", "prefixes/p"):
        (root / name).mkdir(parents=True)
    (tmp_path / "outside").mkdir()
    (program := root / "micromamba").write_bytes(micromamba)
    program.chmod(0o755)
    fields = {"root": str(root), "host": "h", "name": "p", "prefix": "p", "micromamba": str(program)}
    return Site(fields | {"conda_channel": "http://127.0.0.1:1/channel"})


def planted(tmp_path, site):
    return [path for path in tmp_path.rglob("planted*") if site.prefix not in path.parents]


def conda_package(site, members, paths):
    about = {"name": "a", "version": "1", "build": "0", "build_number": 0, "subdir": "noarch", "depends": []}
    listed = [{"_path": path, "path_type": "hardlink", "size_in_bytes": 1, "sha256": digest(b"x")} for path in paths]
    files = {"info/index.json": about, "info/paths.json": {"paths": listed, "paths_version": 1}}
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:bz2") as tar:
        for name, target in {**files, **members}.items():
            member, data = tarfile.TarInfo(name), json.dumps(target).encode() if name in files else b"x"
            if isinstance(target, str):
                member.type, member.linkname = tarfile.SYMTYPE, target
            else:
                member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    package = {"filename": "a-1-0.tar.bz2", "subdir": "noarch", "sha256": digest(content.getvalue())}
    site.download(package).parent.mkdir(parents=True)
    site.download(package).write_bytes(content.getvalue())
    return package


CONDA = {
    "dots": lambda outside: ({f"{UP}planted": None}, [f"{UP}planted"]),
    "absolute": lambda outside: ({f"{outside}/planted": None}, [f"{outside}/planted"]),
    "through a link": lambda outside: ({"link": str(outside), "link/planted": None}, ["link/planted"]),
}


def test_an_honest_conda_package_is_installed(site):
    create_environment(site, [conda_package(site, {"planted": None}, ["planted"])], site.prefix)
    assert (site.prefix / "planted").read_text() == "x"


@pytest.mark.parametrize("way", CONDA)
def test_no_member_of_a_conda_package_is_unpacked_outside_its_prefix(site, tmp_path, way):
    with suppress(StepFailed):
        create_environment(site, [conda_package(site, *CONDA[way](tmp_path / "outside"))], site.prefix)
    assert planted(tmp_path, site) == []


def install_wheel(site, files):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", site.prefix], check=True)
    (site.prefix / "bin/uv").symlink_to(find_uv_bin())
    about = {"METADATA": "Metadata-Version: 2.1\nName: a\nVersion: 1\n"}
    about["WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files = {f"a-1.dist-info/{name}": text for name, text in about.items()} | files
    files["a-1.dist-info/RECORD"] = "".join(f"{name},,\n" for name in [*files, "a-1.dist-info/RECORD"])
    with zipfile.ZipFile(path := site.root / "a-1-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(zipfile.ZipInfo(name), text)
    install_wheels(site, [path], site.prefix)


WHEELS = {
    "dots": lambda outside: {f"{UP}planted": "x"},
    "absolute": lambda outside: {f"{outside}/planted": "x"},
    "data": lambda outside: {f"a-1.data/data/{UP}planted": "x"},
    "script": lambda outside: {"a-1.dist-info/entry_points.txt": f"[console_scripts]\n{UP}planted = a:main\n"},
    "absolute script": lambda outside: {"a-1.dist-info/entry_points.txt": f"[gui_scripts]\n{outside}/planted = a:b\n"},
}


def test_an_honest_wheel_is_installed(site):
    install_wheel(site, {"a-1.dist-info/entry_points.txt": "[console_scripts]\nplanted = a:main\n"})
    assert (site.prefix / "bin/planted").exists()


@pytest.mark.parametrize("way", WHEELS)
def test_a_wheel_writes_nothing_outside_its_prefix(site, tmp_path, way):
    with suppress(StepFailed):
        install_wheel(site, WHEELS[way](tmp_path / "outside"))
    assert planted(tmp_path, site) == []


@pytest.mark.parametrize("name", ["result/bin", f"result/{UP}planted"])
def test_a_shared_build_that_leads_out_of_the_prefix_is_refused(site, tmp_path, name):
    made = {"sha256": "0" * 64, "filename": "build.tar.gz"}
    site.download(made).parent.mkdir(parents=True)
    with tarfile.open(site.download(made), "w:gz") as tar:
        member = tarfile.TarInfo(name)
        member.type, member.linkname = tarfile.SYMTYPE, str(tmp_path / "outside")
        tar.addfile(member)
    with pytest.raises(StepFailed, match="outside the prefix"):
        unpack_result(site, {"made": made})
    assert planted(tmp_path, site) == []
