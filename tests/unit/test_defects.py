"""Sets that the release tables mark as defective. tests/hosts/test_upgrade.py has real ones."""

from dataclasses import replace

import pytest

from hostforge.planner import holds
from tests.support.planning import DEBIAN, actions, after, plan

SOUND = {"apache_tvm_ffi": "0.1.14.post1", "numpy": "2.5.5", "psutil": "7.0"}


def install_with(name, wheels=None, layout_revision=2, **variables):
    installed = after(plan(**variables))
    files = [
        {"filename": f"{project}-{v}-py3-none-any.whl", "sha256": "0"} for project, v in (wheels or {}).items() if v
    ]
    receipt = installed[name].receipt | {"layout_revision": layout_revision}
    receipt |= {"packages": receipt["packages"] | {"wheels": files}, "fingerprint": "earlier"} if wheels else {}
    return installed | {name: replace(installed[name], receipt=receipt)}


@pytest.mark.parametrize("change", [{"apache_tvm_ffi": "0.1.16"}, {"numpy": "2.6.0"}, {"psutil": None}])
def test_status_reports_defective_packages_and_apply_resolves_again(change):
    installed = install_with("tvm", SOUND | change)
    status = plan(installed=installed, operation="status")
    assert status.drifted and status.steps["tvm"].reason.startswith("defective")
    done = plan(installed=installed)
    assert actions(done)["tvm"] == "install" and done.steps["tvm"].receipt["fingerprint"] != "earlier"
    assert set(actions(plan(installed=after(done))).values()) == {"keep"}


def test_a_sound_set_and_a_users_own_pin_are_kept():
    assert actions(plan(installed=install_with("tvm", SOUND)))["tvm"] == "keep"
    pinned = {"tvm_packages": ["numpy>=2.6"]}
    assert actions(plan(installed=install_with("tvm", SOUND | {"numpy": "2.6.0"}, **pinned), **pinned))["tvm"] == "keep"


def test_a_defective_layout_is_repaired_with_the_same_packages_and_rebuilds_nothing():
    installed = install_with("llvm", layout_revision=1, tvm_method="source")
    done = plan(installed=installed, epoch="later", tvm_method="source")
    assert (actions(done)["llvm"], actions(done)["tvm"]) == ("repair", "keep")
    assert done.steps["llvm"].packages == installed["llvm"].receipt["packages"]


def test_a_rollback_to_a_defective_set_is_held():
    installed = install_with("llvm", layout_revision=1)
    host = replace(
        DEBIAN, state={"hold": {"llvm": holds.signature(installed["llvm"].receipt, installed["llvm"].entry)}}
    )
    assert plan(host, installed).steps["llvm"].reason == "held by a rollback"


def test_a_repaired_prefix_that_has_its_own_compiler_is_then_up_to_date():
    installed = install_with("llvm", layout_revision=1)
    requested = installed["llvm"].receipt["requested"]
    requested["conda"] = sorted([*requested["conda"], "gxx_impl_linux-64"])
    done = plan(installed=installed)
    assert done.steps["llvm"].options["compiler"]
    assert not plan(installed=after(done), operation="status").drifted
