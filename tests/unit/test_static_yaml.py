import subprocess
import sys

import yaml

from hostforge.static_yaml import parsed


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    text, value = b"a: [1, b, {2: null}]", {"a": [1, "b", {2: None}]}
    assert parsed(text, yaml.SafeLoader) == parsed(text, yaml.SafeLoader) == value
    (kept,) = tmp_path.glob("hostforge/parsed/*")
    kept.write_bytes(kept.read_bytes()[:5])
    assert parsed(text, yaml.SafeLoader) == value
    assert parsed(text, yaml.BaseLoader) == {"a": ["1", "b", {"2": "null"}]}
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept))
    assert parsed(text, yaml.SafeLoader) == value


def test_ansibles_own_files_are_kept_and_a_users_yaml_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    task = {"debug": {"msg": "{{ 'plugin_routing: hush-hush' | from_yaml }}"}}
    (tmp_path / "play.yml").write_text(yaml.dump([{"hosts": "localhost", "gather_facts": False, "tasks": [task]}]))
    command = [sys.executable, "-m", "hostforge.launcher.playbook", tmp_path / "play.yml"]
    assert b"hush-hush" in subprocess.run(command, input=b"", capture_output=True, check=True).stdout
    kept = b"".join(path.read_bytes() for path in tmp_path.glob("hostforge/parsed/*"))
    assert b"DEFAULT_FORKS" in kept and b"import_redirection" in kept
    assert b"hush-hush" not in kept
