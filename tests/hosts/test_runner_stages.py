"""The commands in docs/awx.md, as they stand there: transmit, worker and process, and the execution environment."""

import json
import os
import re
import resource
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.lab import hosts
from tests.lab.images import KEYS
from tests.lab.podman import podman
from tests.support.controller import BIN, REPOSITORY

MANUAL = (REPOSITORY / "docs" / "awx.md").read_text()
BUILD_IMAGE, MAKE_JOB, RUN_JOB = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
OPEN_FILES = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 4096)
LIMITS = f"--ulimit nofile={OPEN_FILES}:{OPEN_FILES} --ulimit nproc=4096:4096"
SECRET = "only-the-controller-knows"


def shell(script, directory):
    environment = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}", "A_TOKEN": SECRET, "UV_SYSTEM_CERTS": "true"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(["sh", "-ec", script], cwd=directory, env=environment, text=True, timeout=900, **pipes)


def make_job(directory, host, known_hosts, **more_environment):
    directory.mkdir(exist_ok=True)
    variables = host.variables() | {"ansible_ssh_extra_args": "-oHostKeyAlias=hostforge-lab"}
    del variables["ansible_ssh_common_args"]
    hosts.write_inventory(directory / "hosts.yml", {host.name: variables | {"hostforge_components": ["conda"]}})
    (directory / "known_hosts").write_text(known_hosts)
    shutil.copy(KEYS / "client_key", directory / "ssh_key")
    assert shell(MAKE_JOB, directory).returncode == 0
    with (directory / "job/env/envvars").open("a") as file:
        yaml.safe_dump({"SSL_CERT_FILE": CERTIFICATES, **more_environment}, file)
    return directory


def assert_provisioned(done, directory, host):
    assert done.returncode == 0, done.stdout
    events = [json.loads(path.read_text()) for path in directory.glob("results/artifacts/job_events/*.json")]
    assert "conda" in [event.get("event_data", {}).get("res", {}).get("proved") for event in events]
    assert host.run(". /opt/hostforge/env.sh; conda --version").stdout.startswith("conda ")
    stored = "".join(path.read_text() for path in (directory / "results").rglob("*") if path.is_file())
    assert "ANSIBLE_HOST_KEY_CHECKING" in stored and SECRET not in stored and "PRIVATE KEY" not in stored


def test_a_job_goes_through_transmit_worker_and_process_with_host_keys_checked(start_host, tmp_path):
    host = start_host("stages")
    own = {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"], "PYTHONPATH": str(REPOSITORY / "src")}

    # First, as an open master connection would need no key.
    refused = shell(RUN_JOB, make_job(tmp_path / "unknown", host, "", **own))
    assert refused.returncode == 1 and "Host key verification failed" in refused.stdout, refused.stdout

    known = make_job(tmp_path / "known", host, (KEYS / "known_hosts").read_text(), **own)
    assert_provisioned(shell(RUN_JOB, known), known, host)


@pytest.fixture
def definition(tmp_path):
    """A copy of what the image is made from, so that nothing is written into the checkout."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist", "context")
    return shutil.copytree(REPOSITORY, tmp_path / "checkout", symlinks=True, ignore=ignored)


def test_ansible_builder_accepts_the_definition_and_finds_its_files(definition):
    done = shell(BUILD_IMAGE.replace("build --tag hostforge-ee", "create"), definition)
    assert done.returncode == 0, done.stdout
    given = definition / "context" / "_build" / "hostforge"
    assert sorted(path.suffix for path in given.iterdir()) == [".txt", ".whl"]

    introspect = "ansible-builder introspect --user-bindep context/_build/bindep.txt --write-bindep found.txt src"
    assert shell(introspect, definition).returncode == 0
    assert "openssh-client" in (definition / "found.txt").read_text()


@pytest.fixture
def base_image(start_host, tmp_path):
    """As Docker Hub's python image: Debian, with Python in /usr/local."""
    host = start_host("image-base", "debian13-no-python")
    subprocess.run([sys.executable, REPOSITORY / "scripts/install_python.py", "3.15", tmp_path / "python"], check=True)
    podman("cp", f"{tmp_path}/python/.", f"{host.container}:/usr/local")
    podman("commit", host.container, name := "localhost/hostforge-lab-ee-base")
    yield name
    podman("rmi", name)


@pytest.mark.slow
def test_the_image_builds_and_its_worker_provisions_a_host(start_host, base_image, definition, tmp_path):
    # pip must trust what this machine trusts. The image's own certificates are being installed meanwhile.
    (tmp_path / "pip.conf").write_text("[global]\ncert = /lab.crt\n")
    options = f"--runtime runc --network host {LIMITS} -v {CERTIFICATES}:/lab.crt:ro"
    building = f"{options} --layers=false -v {tmp_path}/pip.conf:/etc/pip.conf:ro"
    arguments = f"--build-arg EE_BASE_IMAGE={base_image} --extra-build-cli-args '{building}'"
    built = shell(BUILD_IMAGE.replace("hostforge-ee", f"hostforge-lab-ee {arguments}"), definition)
    assert built.returncode == 0, built.stdout
    try:
        host = start_host("image")
        job = make_job(tmp_path / "job", host, (KEYS / "known_hosts").read_text(), SSL_CERT_FILE="/lab.crt")
        worker = re.search(r"^    podman run .*", MANUAL, re.MULTILINE)[0]
        worker = worker.replace("hostforge-ee", f"{options} hostforge-lab-ee")
        assert_provisioned(shell(re.sub(r".*runner worker.*", worker, RUN_JOB), job), job, host)
    finally:
        podman("rmi", "hostforge-lab-ee")
