"""A host's records, its switch and its gc, when a run is cut off or meets another."""

import json
import os
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.hostforge.stack.plugins.module_utils import durability, files, generations, state
from ansible_collections.hostforge.stack.plugins.module_utils.failures import StepFailed
from ansible_collections.hostforge.stack.plugins.module_utils.site import Site
from ansible_collections.hostforge.stack.plugins.modules import collect_garbage, placement, vendor_installer

BUILD = "llvm-0123456789ab"
RECORD = {"components": {"llvm": {"prefix": "llvm-18-a"}}, "share": 0.25, "name": "编译"}


def install(root, prefix, **inputs):
    """Returns its entry. Its name is its fingerprint too."""
    path = root / "prefixes" / prefix
    files.write_record(path / state.WITNESSES, {"sizes": {}, "packages": []}, twice=True)
    files.write_record(path / state.RECEIPT, {"fingerprint": prefix, "inputs": inputs}, twice=True)
    files.write_record(Path(state.proof_path(str(root), "h", prefix)), {"summary": "ran"})
    return {"prefix": prefix, "exports": {}}


def switch(root, **changed):
    return generations.switch(str(root), "h", changed, [], os.urandom(4).hex(), stage=False, undo={})


def collect(root, keep=1):
    return collect_garbage.collect(str(root), "h", keep, dry_run=False)


def current(root):
    return {name: entry["prefix"] for name, entry in state.current_generation(str(root), "h")["components"].items()}


@pytest.fixture
def root(tmp_path):
    """On its second generation."""
    for prefix in ("llvm-1", "llvm-2"):
        switch(tmp_path, llvm=install(tmp_path, prefix))
    return tmp_path


@given(st.integers(0, 10_000), st.integers(0, 7))
def test_no_flipped_bit_changes_what_a_record_says(tmp_path, position, bit):
    files.write_record(path := tmp_path / "record", RECORD)
    content = bytearray(path.read_bytes())
    content[position % len(content)] ^= 1 << bit
    path.write_bytes(content)
    assert not (found := state.read_record(str(path))) or (RECORD | {"format": 1}).items() <= found.items()


def test_a_record_from_before_checksums_opens(tmp_path):
    (tmp_path / "record").write_text(json.dumps(RECORD | {"format": 1}))
    assert state.read_record(str(tmp_path / "record")) == RECORD | {"format": 1}


def test_a_corrupt_generation_or_receipt_forgets_nothing(root):
    for path in (root / "current/generation.json", root / "current/llvm" / state.RECEIPT):
        path.write_text("{")
    found = state.inspect(str(root), "h", current(root)["llvm"])
    assert (found["receipt"]["fingerprint"], found["damage"]) == ("llvm-2", ["its receipt is missing or corrupt"])


@pytest.mark.parametrize("corrupt", ["receipt.json", "*witnesses.json*"])
def test_gc_spares_packages_added_by_hand_whatever_is_corrupt(root, corrupt):
    (mine := root / "prefixes/llvm-1/lib/python3.12/site-packages/mine-1.dist-info").mkdir(parents=True)
    for path in (root / "prefixes/llvm-1" / state.RECORDS).glob(corrupt):
        path.write_text("")
    assert "added by hand" in collect(root)["spared"][0] and mine.exists()


def test_no_switch_is_made_to_what_gc_has_just_deleted(root, monkeypatch):
    def gc_comes_first(path):
        collect(root)
        return files.locked(path)

    monkeypatch.setattr(generations, "locked", gc_comes_first)
    with pytest.raises(StepFailed, match="lost its receipt"):
        switch(root, llvm={"prefix": "llvm-1", "exports": {}})
    assert current(root) == {"llvm": "llvm-2"}


def test_two_runs_never_combine_a_component_with_what_it_was_not_built_with(root):
    planned_earlier = install(root, "tvm-1", llvm="llvm-1")
    with pytest.raises(StepFailed, match="tvm would not fit llvm"):
        switch(root, tvm=planned_earlier)
    switch(root, tvm=install(root, "tvm-2", llvm="llvm-2"))
    with pytest.raises(StepFailed, match="tvm would not fit llvm"):
        switch(root, llvm=install(root, "llvm-3"))


def test_an_interrupted_switch_does_not_cost_the_way_back(root):
    (root / "hosts/h/generations/3").mkdir()
    assert collect(root, keep=2)["prefixes"] == []
    assert switch(root, llvm=install(root, "llvm-3")) == {"generation": 3}


@pytest.mark.parametrize("on_scratch_disk", [False, True])
def test_the_next_gc_finishes_what_an_interrupted_one_began(root, tmp_path_factory, monkeypatch, on_scratch_disk):
    disk = tmp_path_factory.mktemp("scratch") if on_scratch_disk else root / "builds"
    (disk / BUILD / "toolchain").mkdir(parents=True)
    if on_scratch_disk:
        files.write_link(root / "builds" / BUILD, str(disk / BUILD))
    files.write_record(root / "prefixes/llvm-1" / state.RECEIPT, {"build": BUILD})
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(collect_garbage, "delete_tree", lambda path: 1 / 0)
        collect(root)
    assert not (disk / BUILD).exists() and os.listdir(disk)
    collect(root)
    assert (os.listdir(root / "prefixes"), os.listdir(root / "builds"), os.listdir(disk)) == (["llvm-2"], [], [])


def test_only_what_had_not_reached_the_disk_is_damaged_by_a_power_cut(root, monkeypatch):
    durability.mark_unsynced(root / "prefixes/llvm-1", "h")
    durability.flush(root, "h", wait=True)
    durability.mark_unsynced(root / "prefixes/llvm-2", "h")

    def damaged(host):
        return [name for name in ("llvm-1", "llvm-2") if state.inspect(str(root), host, name)["damage"]]

    assert damaged("h") == []
    monkeypatch.setattr(state, "boot_id", lambda: "a later boot")
    durability.flush(root, "h", wait=True)
    assert (damaged("h"), damaged("another")) == (["llvm-2"], [])


def test_a_held_lock_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.1)
    with files.locked(tmp_path / "lock"), pytest.raises(StepFailed, match="has held"), files.locked(tmp_path / "lock"):
        pass


def test_a_change_in_place_waits_for_an_installer_that_is_still_running(root):
    for name in ("tmp", "logs"):
        (root / name).mkdir()
    os.mkfifo(begun := root / "begun")
    (root / "installer").write_text(f"echo >{begun}; sleep 0.3; touch {root}/ended")
    site = Site({"root": root, "host": "h", "name": "cann_toolkit", "prefix": "llvm-2"})
    arguments = (site, str(root / "installer"), [], {}, [], [0], {}, None, None)
    (installer := threading.Thread(target=vendor_installer.run_installer, args=arguments)).start()
    begun.read_text()
    ours, others = ({"directory": str(root / name)} for name in "ab")
    placement.journal(site, "begin", ours, False, repairs=False, only_if="always", displaces=[])
    assert (root / "ended").exists()
    installer.join()
    with pytest.raises(StepFailed, match="Another run"):
        placement.journal(site, "end", others, False)
