"""The matrix product that the TVM programs compile."""

import numpy as np
import tvm
import tvm.testing
from tvm import te

SIZE = 32


def create_function():
    left, right = (te.placeholder((SIZE, SIZE), name=name) for name in ("left", "right"))
    k = te.reduce_axis((0, SIZE), name="k")
    product = te.compute((SIZE, SIZE), lambda i, j: te.sum(left[i, k] * right[k, j], axis=k), name="product")
    return te.create_prim_func([left, right, product])


def check_result(function, device):
    left, right = np.random.default_rng(0).normal(size=(2, SIZE, SIZE)).astype("float32")
    arguments = [tvm.runtime.tensor(array, device) for array in (left, right, np.zeros_like(left))]
    function(*arguments)
    tvm.testing.assert_allclose(arguments[-1].numpy(), left @ right, rtol=1e-4, atol=1e-4)
