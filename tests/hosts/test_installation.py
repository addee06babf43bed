"""The ways to get hostforge: a clone, a wheel and a git URL."""

import shutil
import subprocess
import sys

import pytest

from tests.acceptance import TVM_STEPS, copy_programs, run_step
from tests.support.controller import BIN, REPOSITORY

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a new repository, so that uncommitted work is tested too."""
    path = tmp_path_factory.mktemp("clone") / "hostforge"
    listing = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=REPOSITORY, text=True)
    for name in listing.splitlines():
        if (REPOSITORY / name).exists():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(REPOSITORY / name, path / name, follow_symlinks=False)
    git = "git -c user.name=Test -c user.email=test@example.invalid"
    subprocess.run(f"git init -q && git add -A && {git} commit -qm Copy", shell=True, cwd=path, check=True)
    return path


def test_the_readmes_command_provisions_localhost_as_an_ordinary_user(start_host, clone):
    assert "./hostforge apply\n" in (REPOSITORY / "README.md").read_text()
    # This host has Python 3.11, with neither pip nor venv.
    host = start_host("newcomer", "debian12", ["-v", f"{clone}:/clone:ro", "-v", f"{CERTIFICATES}:{CERTIFICATES}:ro"])
    script = f"export SSL_CERT_FILE={CERTIFICATES} PIP_CERT={CERTIFICATES}; cp -r /clone . && cd clone"
    output = host.run(f"{script} && ./hostforge apply </dev/null", user="plain").stdout
    assert "tvm 0.27.0.post1: compiled a function with LLVM 22 and ran it" in output
    assert host.run("clone/.venv/bin/python --version", user="plain").stdout.startswith("Python 3.15.")
    copy_programs(host)
    for step in TVM_STEPS:
        run_step(host, step, "activated", root="/home/plain/.hostforge")


@pytest.mark.parametrize("route", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_installed_elsewhere_it_does_the_main_job(route, start_host, inventory_of, clone, tmp_path):
    def uv(*arguments):
        subprocess.run([BIN / "uv", "--quiet", "--system-certs", *arguments], cwd=tmp_path, check=True)

    if route == "wheel":
        # Builds the source distribution first, and the wheel from that.
        uv("build", "--python", sys.executable, "--out-dir", "dist", clone)
    package = next(tmp_path.glob("dist/*.whl")) if route == "wheel" else f"git+file://{clone}"
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", "--constraint", clone / "constraints.txt", package)
    inventory = inventory_of(start_host(route), "plain")

    for command in (["init", "."], ["apply", "-i", inventory]):
        done = subprocess.run(["venv/bin/hostforge", *command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "compiled a function with LLVM 22 and ran it" in done.stdout
