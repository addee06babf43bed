"""SSH with a password, which Ansible hands to ssh through a program of its own."""

import hostforge as api
from tests.support.leaks import STEM, files_with_a_secret, found_in, sampled_processes


def test_it_works_with_no_ansible_on_path_and_is_not_kept(start_host, inventory_of, tmp_path, monkeypatch):
    host = start_host("password")
    host.run(f"echo 'plain:{STEM} $sh' | chpasswd; rm /home/plain/.ssh/authorized_keys")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")

    with sampled_processes() as processes:
        report = api.status(inventory=inventory_of(host, "plain"), connection_password=f"{STEM} $sh", verbosity=4)

    assert report.ok, report.hosts
    assert files_with_a_secret(tmp_path) == {} and found_in(b"\n".join(processes)) == []
