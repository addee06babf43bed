"""The faults. Each is given a trial whose run has halted in its phase, and returns whether it took effect."""

import json
import os
import signal
from contextlib import suppress
from pathlib import Path

from tests.faults import disk, phases
from tests.faults.rig import wait_until
from tests.support import controller

PAGES = [
    b"<!DOCTYPE html>\n<html><body>Sign in to use this network.</body></html>",
    b'<?xml version="1.0"?>\n<html xmlns="http://www.w3.org/1999/xhtml"><body>Blocked.</body></html>',
    "<title>请登录</title>".encode("gbk"),
]


def controller_killed(trial):
    how, run = trial.choose("all of it", "the wrapper alone", "Ctrl-C"), trial.process
    family = list(controller.descendants(run.pid))
    if how == "all of it":
        controller.kill_outright(run)
        trial.rig.close_connections()
    else:
        run.send_signal(signal.SIGINT if how == "Ctrl-C" else signal.SIGKILL)
    status = run.wait(trial.PATIENCE)
    trial.is_reported = False
    wait_until(lambda: not any(map(_is_running, family)), 30)
    controller.kill_all(left := list(filter(_is_running, family)))
    assert not left, "Ansible outlives the wrapper"
    return status in (130, -signal.SIGKILL)


def _is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def host_killed(trial):
    cuts = {"processes": None, "power": disk.LOSE_JOURNAL, "power, just after a journal commit": disk.KEEP_JOURNAL}
    trial.rig.kill_host(cuts[trial.choose(*cuts)])
    return True


def connection_cut(trial):
    is_silent = trial.choose("reset", "reset", "silent") == "silent"

    def cut(number):
        return trial.rig.signal(number, lambda name: name.startswith("sshd"))

    sessions = cut(signal.SIGSTOP if is_silent else signal.SIGKILL)
    if is_silent:
        trial.mend.callback(cut, signal.SIGKILL)
    return sessions > 0


def disk_full(trial):
    whose = trial.choose("host", "controller", *(["host"] * 3 if trial.phase != "download" else []))
    full = trial.rig.disk if whose == "host" else trial.rig.controller_disk
    trial.mend.callback(full.free)
    trial.names_cause = "space"
    return full.fill(trial.choose(0, 0, 1, 4))


def two_controllers(trial):
    """The first stays halted until the second has ended, or waits for it."""
    rig, (verb, inventory) = trial.rig, phases.RUNS[trial.run]
    rivals = {"the same": (verb, inventory), "another version": ("apply", {"version": phases.RIVAL})}
    rivals |= {name: phases.RUNS[name] for name in ("gc", "rollback", "reuse")}
    verb, inventory = rivals[trial.choose(*rivals)]
    second = rig.start(verb, **inventory)
    trial.others.append(second)

    def waits():
        held = _open_locks(trial.process) & _open_locks(second)
        return held or any(line.endswith(("switch.lock", "start.lock")) for line in rig.noted("locks"))

    overlapped = wait_until(lambda: second.poll() is not None or waits(), trial.PATIENCE)
    assert overlapped, "the second controller neither ends nor reaches a lock"
    wait_until(lambda: second.poll() is not None, 2)
    return trial.process.poll() is None


def _open_locks(process):
    paths = set()
    for pid in controller.descendants(process.pid):
        with suppress(OSError):
            paths |= {os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()}
    return {path for path in paths if path.endswith(".lock")}


def corrupt_receipt(trial):
    """Every record of one sort. The recovery then asks for the version that the host had, and so needs them."""
    records = {
        "receipt": "prefixes/*/.hostforge",
        "witnesses": "prefixes/*/.hostforge",
        "generation": "hosts/*/*/[0-9]*",
    }
    name = trial.choose("receipt", "receipt", *records)
    how = trial.choose("cut short", "zeroed", "a flipped bit", "a key lost", "deleted")
    paths = sorted(trial.rig.disk.path.glob(f"{records[name]}/{name}.json"))
    for path in paths:
        content = bytearray(path.read_bytes())
        position, record = trial.random.randrange(len(content) - 2), json.loads(content)
        if how == "a key lost":
            del record[trial.random.choice(sorted(record))]
        content[position] ^= 1 << trial.random.randrange(7)
        damaged = {"cut short": content[:position], "zeroed": bytes(len(content)), "a flipped bit": content}
        path.unlink()
        if how != "deleted":
            path.write_bytes(damaged.get(how, json.dumps(record).encode()))
    trial.inventory, trial.collects = {"version": phases.CURRENT}, True
    return bool(paths)


def mirror_stalls(trial):
    return trial.rig.mirror.halting(trial.random.random())


def mirror_truncates(trial):
    fraction, length = trial.random.uniform(0.1, 0.9), trial.choose("whole length", "cut length", "no length")

    def answer(handler, content):
        part = content[: int(len(content) * fraction)]
        if length == "no length":
            handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + part)
        else:
            handler.reply(200, part, {"Content-Length": len(content if length == "whole length" else part)})

    return answer


def mirror_sends_html(trial):
    page = PAGES[trial.choose(*range(len(PAGES)))]
    return lambda handler, content: handler.reply(200, page, {"Content-Type": "text/html"})


AT_ANY_PHASE = [controller_killed, host_killed, connection_cut, disk_full, two_controllers, corrupt_receipt]
# These are given a trial before its run starts, and return the mirror's answer.
AT_THE_MIRROR = [mirror_stalls, mirror_truncates, mirror_sends_html]
