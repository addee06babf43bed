"""A compiler engineer's day of work, done as an ordinary user in a bare shell."""

from pathlib import Path

from tests.lab.podman import podman

PROGRAMS = "/srv/acceptance"
TVM_STEPS = ("onnx_relax.py", "tuning.py", "export_rpc.py", "inline_cpp.py")
# By the environment whose Python runs them.
STEPS = {
    "tvm": (*TVM_STEPS, "cuda_kernel.py"),
    "mindspore": ("mindspore_operator.py",),
    "": ("llvm_config.sh", "llvm_cmake.sh", "cuda_cmake.sh"),
}
ENTRY_POINTS = ("activated", "stable_path")


def copy_programs(host):
    podman("cp", f"{Path(__file__).with_name('programs')}/.", f"{host.container}:{PROGRAMS}")
    host.run(f"chmod -R a+rX {PROGRAMS}")


def run_step(host, step, entry_point, root="/opt/hostforge", user="plain"):
    """Returns the finished process."""
    environment = next(name for name, steps in STEPS.items() if step in steps)
    if entry_point == "activated":
        command = f". {root}/env.sh; " + (f"conda activate {environment}; python" if environment else "sh")
    elif environment:
        command = f"{root}/current/{environment}/bin/python"
    else:
        command = f"PATH={root}/current/llvm/bin:{root}/current/cuda/bin:$PATH:{root}/current/toolchain/bin sh"
    bare_shell = f"env -i HOME=$HOME PATH=/usr/bin:/bin PROGRAMS={PROGRAMS} bash -ec"
    done = host.run(f"cd $(mktemp -d) && {bare_shell} '{command} {PROGRAMS}/{step}' </dev/null", user)
    assert done.stdout.endswith("passed\n"), done.stdout + done.stderr
    return done
