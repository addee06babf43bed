import shlex

import pytest

SQUARE_THROUGH_A_LIBRARY = """
import numpy, six, tvm
from tvm import te
a = te.placeholder((3,), name="a")
square = te.create_prim_func([a, te.compute((3,), lambda i: a[i] * a[i])])
tvm.build(square, target="llvm").export_library("square.so")
result = tvm.runtime.tensor(numpy.zeros(3, "float32"))
tvm.runtime.load_module("./square.so")(tvm.runtime.tensor(numpy.array([1, 2, 3], "float32")), result)
print(result.numpy().tolist())
"""


@pytest.mark.parametrize("program", ["bash", "zsh"])
def test_the_activated_environment_compiles_exports_and_runs(shell, program):
    script = f'cd "$(mktemp -d)"; conda activate tvm; python -c {shlex.quote(SQUARE_THROUGH_A_LIBRARY)}'
    assert shell(script, program) == "[1.0, 4.0, 9.0]"


def test_the_role_alone_gives_the_default_host_in_one_generation(shell, root):
    assert shell(f"ls {root}/current").split() == [
        "conda",
        "env.sh",
        "envs",
        "generation.json",
        "llvm",
        "toolchain",
        "tvm",
    ]
    assert shell(f"ls {root}/hosts/*/generations") == "1"


def test_the_host_still_has_no_python_of_its_own(host):
    assert not host.exists("python3")


def test_canns_fork_on_pythonpath_does_not_hide_it(shell):
    cann = 'cd "$(mktemp -d)"; mkdir tbe tvm; touch tvm/__init__.py; export PYTHONPATH=$PWD; cd /'
    assert "site-packages" in shell(f"{cann}; conda activate tvm; python -c 'import tvm; print(tvm.__file__)'")
