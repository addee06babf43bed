"""What the planner does on a host that has something installed."""

from dataclasses import replace

from tests.support.planning import DEBIAN, actions, after, plan, said, versions, with_gpu

ALL = {"hostforge_components": ["conda", "llvm", "cuda", "tvm", "mindspore"], "tvm_cuda": True}


def changed(done):
    return {name for name, action in actions(done).items() if action != "keep"}


def test_what_was_left_open_stays_put_when_upstream_moves():
    installed = after(plan(llvm_version="18", tvm_version="0.26", tvm_python="3.11"))
    again = plan(installed=installed, epoch="a year later")
    assert changed(again) == set()
    assert (versions(again)["llvm"], versions(again)["tvm"]) == ("18.1.8", "0.26.0")


def test_a_change_redoes_the_component_and_its_dependants_alone():
    installed = after(plan(**ALL))
    assert changed(plan(installed=installed, llvm_version="18", **ALL)) == {"llvm"}
    done = plan(installed=installed, cuda_version="13.0", **ALL)
    assert changed(done) == {"cuda", "tvm"}
    assert done.steps["cuda"].reason == "cuda_version changed: 13.2 -> 13.0"
    assert done.steps["tvm"].reason.startswith("cuda changed")


def test_a_narrowed_run_takes_along_what_it_would_leave_stale():
    installed = after(plan(**ALL))
    assert set(plan(installed=installed, hostforge_only=["cuda"], **ALL).steps) == {"toolchain", "cuda"}
    assert changed(plan(installed=installed, hostforge_only=["cuda"], cuda_version="13.0", **ALL)) == {"cuda", "tvm"}


def test_mirrors_and_limits_are_no_inputs():
    source = {"tvm_version": "0.13"}
    others = {"hostforge_conda_channel": "https://mirror.example", "hostforge_build_cores": 3}
    fingerprints = {plan(**source, **extra).steps["tvm"].receipt["fingerprint"] for extra in ({}, others)}
    assert len(fingerprints) == 1


def test_a_repair_makes_a_new_prefix_from_the_same_packages():
    installed = after(plan())
    installed["llvm"] = replace(installed["llvm"], damage=["bin/llvm-config is missing"])
    step = plan(installed=installed, epoch="later").steps["llvm"]
    assert (step.action, step.reason) == ("repair", "bin/llvm-config is missing")
    assert step.packages == installed["llvm"].receipt["packages"]
    assert step.entry["prefix"] != installed["llvm"].entry["prefix"]


def test_log_settings_and_architectures_reinstall_nothing():
    done = plan(installed=after(plan(**ALL)), mindspore_glog_v=0, cuda_architectures=[90], **ALL)
    assert changed(done) == set()
    assert done.steps["mindspore"].entry["exports"]["variables"] == {"GLOG_v": "0"}
    assert {name for name, step in done.steps.items() if step.proves} == {"cuda", "tvm"}


def test_a_vanished_gpu_is_an_error():
    installed = after(plan(with_gpu("H100", 90, "595.45.04"), **ALL))
    assert "proved on 1 GPU" in said(plan(DEBIAN, installed, **ALL), "ERROR")
    assert changed(plan(DEBIAN, installed, cuda_gpus_removed=True, **ALL)) == set()


def test_a_downgraded_driver_is_an_error_and_moves_no_version():
    installed = after(plan(with_gpu("H100", 90, "595.45.04"), hostforge_components=["cuda"]))
    assert "needs driver 580" in said(
        plan(with_gpu("H100", 90, "550.1"), installed, hostforge_components=["cuda"]), "ERROR"
    )


def test_packages_added_by_hand_are_named():
    installed = after(plan())
    installed["tvm"] = replace(installed["tvm"], added=["rich-14.0"])
    assert "rich-14.0" in said(plan(installed=installed, operation="status"), "WARNING")
    assert "rich-14.0" in said(plan(installed=installed, tvm_version="0.26"), "WARNING")


def test_the_fix_for_packages_left_behind_names_a_real_variable():
    installed = {name: replace(found, added=["rich-14.0"]) for name, found in after(plan()).items()}
    assert "in tvm_packages" in said(plan(installed=installed, tvm_version="0.26"), "WARNING")
    assert "in conda_environments" in said(plan(installed=installed, llvm_version="18"), "WARNING")


def test_a_component_dropped_from_the_inventory_is_not_removed():
    done = plan(installed=after(plan()), hostforge_components=["llvm"])
    assert actions(done) == {"toolchain": "keep", "llvm": "keep"}
    assert "hostforge remove tvm" in said(done, "WARNING")


def test_remove_refuses_to_pull_out_a_dependency():
    installed = after(plan(**ALL))
    assert "tvm needs cuda" in said(plan(installed=installed, operation="remove", hostforge_only=["cuda"]), "ERROR")
    both = plan(installed=installed, operation="remove", hostforge_only=["cuda", "tvm"])
    assert actions(both) == {"cuda": "remove", "tvm": "remove"}


def test_verify_with_nothing_to_prove_is_no_success():
    assert "Nothing is installed" in said(plan(operation="verify"), "ERROR")


def test_status_counts_only_what_was_asked_for_as_drift():
    installed = after(plan(hostforge_only=["llvm"]))
    assert not plan(installed=installed, operation="status").drifted
    assert plan(installed=installed, operation="status", hostforge_components=["llvm", "tvm"]).drifted


def test_a_branch_moves_only_on_rebuild():
    installed = after(plan(tvm_ref="main"))
    assert changed(plan(installed=installed, epoch="later", tvm_ref="main")) == set()
    step = plan(installed=installed, epoch="later", operation="rebuild", tvm_ref="main").steps["tvm"]
    assert step.reason.startswith("source changed")


def test_options_share_a_build_tree_and_compilers_do_not():
    def tree(**variables):
        return plan(**variables).steps["tvm"].build["directory"]

    assert tree(tvm_version="0.13") == tree(tvm_version="0.13", tvm_build_type="Debug")
    assert tree(tvm_version="0.13") != tree(tvm_version="0.9")
