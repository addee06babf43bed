"""Imports a small convolutional network from ONNX, compiles it through Relax, and compares it with ONNX's reference."""

import numpy as np
import onnx
import tvm
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

generator = np.random.default_rng(0)
weights = {"kernel": (4, 3, 3, 3), "dense": (5, 144), "bias": (5,)}
graph = helper.make_graph(
    [
        helper.make_node("Conv", ["image", "kernel"], ["features"], kernel_shape=[3, 3]),
        helper.make_node("Relu", ["features"], ["activations"]),
        helper.make_node("Flatten", ["activations"], ["row"]),
        helper.make_node("Gemm", ["row", "dense", "bias"], ["logits"], transB=1),
    ],
    "classifier",
    [helper.make_tensor_value_info("image", TensorProto.FLOAT, (1, 3, 8, 8))],
    [helper.make_tensor_value_info("logits", TensorProto.FLOAT, (1, 5))],
    [numpy_helper.from_array(generator.normal(size=shape).astype("float32"), name) for name, shape in weights.items()],
)
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), "classifier.onnx")

model = onnx.load("classifier.onnx")
image = generator.normal(size=(1, 3, 8, 8)).astype("float32")
module = tvm.ir.load_json(tvm.ir.save_json(from_onnx(model)))
tvm.compile(module, target="llvm").export_library("classifier.so")
machine = relax.VirtualMachine(tvm.runtime.load_module("./classifier.so"), tvm.cpu())
(expected,) = ReferenceEvaluator(model).run(None, {"image": image})
np.testing.assert_allclose(machine["main"](tvm.runtime.tensor(image)).numpy(), expected, rtol=1e-3, atol=1e-3)
print("passed")
