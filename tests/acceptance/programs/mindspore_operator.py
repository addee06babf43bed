"""Compiles a custom operator from C++, runs it in a network, and takes a network through MindIR and back."""

import os
from pathlib import Path

import mindspore as ms
import numpy as np
from mindspore import nn, ops

Path("square.cc").write_text("""
#include <cstdint>
extern "C" int Square(int count, void** buffers, int* ranks, int64_t** shapes, const char**, void*, void*) {
  int64_t size = 1;
  for (int axis = 0; axis < ranks[0]; ++axis) size *= shapes[0][axis];
  const float* input = static_cast<float*>(buffers[0]);
  for (int64_t i = 0; i < size; ++i) static_cast<float*>(buffers[1])[i] = input[i] * input[i];
  return count == 2 ? 0 : 1;
}
""")
ms.set_device("CPU")
ms.set_context(mode=ms.GRAPH_MODE)
samples = np.random.default_rng(0).normal(size=(4, 8)).astype("float32")


class Square(nn.Cell):
    def __init__(self):
        super().__init__()
        # Given a source file, MindSpore calls g++ itself.
        self.square = ops.Custom(f"{os.path.abspath('square.cc')}:Square", lambda x: x, lambda x: x, "aot")

    def construct(self, x):
        return self.square(x)


np.testing.assert_allclose(Square()(ms.Tensor(samples)).asnumpy(), samples * samples, rtol=1e-6)

network = nn.SequentialCell(nn.Dense(8, 16), nn.ReLU(), nn.Dense(16, 3))
ms.export(network, ms.Tensor(samples), file_name="network", file_format="MINDIR")
reloaded = nn.GraphCell(ms.load("network.mindir"))
np.testing.assert_allclose(reloaded(ms.Tensor(samples)).asnumpy(), network(ms.Tensor(samples)).asnumpy(), rtol=1e-5)
print("passed")
