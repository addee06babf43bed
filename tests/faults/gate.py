"""Runs on the host in place of Python: logs each change to a file, and halts before the one that /lab/armed names."""

import atexit
import os
import re
import sys
import time
import types

# Each audit event's argument that is the path changed, and the one that is its directory's descriptor.
CHANGES = {
    "open": (0, None),
    "os.mkdir": (0, 2),
    "os.remove": (0, 1),
    "os.rmdir": (0, 1),
    "os.rename": (1, 3),
    "os.symlink": (1, 2),
}
with open("/lab/armed") as armed:
    PATTERN, NUMBER = armed.read().splitlines()
took_part = False


def note(name, line):
    """Returns how many lines that file has now."""
    with open(f"/lab/{name}", "a+") as file:
        file.write(line + "\n")
        file.seek(0)
        return len(file.readlines())


def step(line):
    global took_part
    took_part = True
    if note("steps", line) == int(NUMBER):
        note("halted", line)
        while os.path.exists("/lab/halted"):
            time.sleep(0.05)


def observe(event, arguments):
    if event == "fcntl.flock" and os.path.exists("/lab/halted"):
        note("locks", os.readlink(f"/proc/self/fd/{arguments[0]}"))
    if event not in CHANGES or (event == "open" and not arguments[2] & os.O_CREAT):
        return
    path, directory = (None if position is None else arguments[position] for position in CHANGES[event])
    if isinstance(path, int):
        return
    start = os.getcwd() if directory in (None, -1) else os.readlink(f"/proc/self/fd/{directory}")
    line = f"{event} {os.path.join(start, os.fsdecode(path))}"
    if " /opt/hostforge/" in line and re.search(PATTERN, line):
        step(line)


def run_as_python(arguments):
    while arguments[0].startswith("-") and arguments[0] != "-c":
        del arguments[0]
    if arguments[0] == "-c":
        code = arguments.pop(1)
    else:
        with open(arguments[0]) as script:
            code = script.read()
    sys.argv, sys.modules["gate"] = arguments, sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    exec(code, vars(sys.modules["__main__"]))


sys.addaudithook(observe)
# With its work done, and its reply not yet sent.
atexit.register(lambda: took_part and step("exit"))
run_as_python(sys.argv[1:])
