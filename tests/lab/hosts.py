"""Starts and stops SSH hosts, and describes them to Ansible."""

import socket
import subprocess
import time
from dataclasses import dataclass

import yaml

from tests.lab.images import KEYS, image
from tests.lab.podman import podman, run_container

# Host keys stay checked: every lab host shows the one key in the lab's own known_hosts.
SSH_OPTIONS = [
    "-oHostKeyAlias=hostforge-lab",
    f"-oUserKnownHostsFile={KEYS / 'known_hosts'}",
    f"-oIdentityFile={KEYS / 'client_key'}",
]
# Writing and deleting gigabytes of small files is most of a large test's time.
ROOT_IN_MEMORY = ("--tmpfs", "/opt:rw,exec,mode=755,size=60%")


@dataclass(frozen=True)
class Host:
    name: str
    port: int

    @property
    def container(self):
        return container_name(self.name)

    def variables(self, user="root"):
        return {
            "ansible_host": "127.0.0.1",
            "ansible_port": self.port,
            "ansible_user": user,
            "ansible_ssh_common_args": " ".join(SSH_OPTIONS),
        }

    def run(self, script, user="root", check=True):
        """Runs a bash script over SSH and returns the finished process."""
        command = ["ssh", *SSH_OPTIONS, "-p", str(self.port), f"{user}@127.0.0.1", "bash -s"]
        done = subprocess.run(command, input=script, capture_output=True, errors="replace", timeout=600)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done


def container_name(name):
    return f"hostforge-lab-{name}"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def start(name, system="debian12", options=()):
    host = Host(name, free_port())
    sshd = ["/usr/sbin/sshd", "-D", "-h", "/etc/ssh/lab_host_key", f"-oListenAddress=127.0.0.1:{host.port}"]
    run_container(host.container, "--detach", "--hostname", name, *options, image(system), *sshd)
    wait_for(host)
    return host


def wait_for(host):
    for _ in range(100):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", host.port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"sshd on {host.name} did not start:\n{podman('logs', host.container)}")


def stop(name):
    podman("rm", "--force", "--ignore", "--time", "0", container_name(name))


def write_inventory(path, hosts):
    """`hosts` maps each name to its variables."""
    path.write_text(yaml.safe_dump({"all": {"hosts": hosts}}))
    return path
