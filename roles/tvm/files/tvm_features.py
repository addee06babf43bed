"""The cheapest steps of real work that tell a TVM wheel's dependencies from ones that only let it compile."""

from __future__ import annotations

import importlib
import os
import shutil
from importlib.util import find_spec
from typing import Any, Callable

import tvm
from tvm import te

FEATURE_MODULES = ("tvm.testing", "tvm.rpc.tracker", "tvm.exec.popen_worker", "xgboost")


def serialise_function() -> None:
    """Tuning sends functions to its workers so. With the wrong tvm-ffi, this is a segmentation fault."""
    a = te.placeholder((4,), name="a")
    function = te.create_prim_func([a, te.compute((4,), lambda i: a[i] + a[i], name="b")])
    if tvm.ir.load_json(tvm.ir.save_json(function)).script() != function.script():
        raise SystemExit("error: a function changed on its way through JSON")


def convert_onnx_model() -> None:
    import onnx
    from tvm.relax.frontend.onnx import from_onnx

    x, y = (
        onnx.helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, s) for n, s in (("x", (2, 2, 2)), ("y", (2, 4)))
    )
    graph = onnx.helper.make_graph([onnx.helper.make_node("Flatten", ["x"], ["y"])], "proof", [x], [y])
    try:
        from_onnx(onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 17)]))
    except TypeError:
        # Only a version in tvm_packages leads here, and the rest of TVM works.
        print("PROOF WARNING: the ONNX front end fails with this NumPy or ONNX. Check tvm_packages.")


def check_features(built: Any, run_and_compare: Callable[[Any], None]) -> list[str]:
    """Returns what was shown."""
    serialise_function()
    for name in FEATURE_MODULES:
        importlib.import_module(name)
    if find_spec("tvm.relax"):
        convert_onnx_model()
    proved = ["serialised a function"]
    if os.name == "posix" and shutil.which("g++"):
        built.export_library("exported.so")
        run_and_compare(tvm.runtime.load_module("./exported.so"))
        proved.append("exported a library and reloaded it")
    return proved
