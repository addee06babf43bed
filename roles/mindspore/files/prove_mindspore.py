"""Adds two tensors with MindSpore, then trains a layer in graph mode until its loss has fallen."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

import listed_packages

STEPS = 20
DEVICE = {"cpu": "CPU", "gpu": "GPU", "ascend": "Ascend"}[sys.argv[2]]
if DEVICE != "CPU":
    os.environ["CUDA_VISIBLE_DEVICES" if DEVICE == "GPU" else "ASCEND_RT_VISIBLE_DEVICES"] = sys.argv[3]

# MindSpore may open the devices as it loads, so it is told of the idle one first.
import mindspore as ms  # noqa: E402
import numpy as np  # noqa: E402
from mindspore import nn  # noqa: E402

ms.set_device(DEVICE)
ms.set_context(mode=ms.GRAPH_MODE)
ms.set_seed(1)

samples = np.random.default_rng(1).normal(size=(64, 8)).astype("float32")
inputs = ms.Tensor(samples)
targets = inputs + inputs
np.testing.assert_array_equal(targets.asnumpy(), samples + samples)

layer = nn.Dense(8, 8)
squared_error = nn.MSELoss()
optimizer = nn.SGD(layer.trainable_params(), learning_rate=0.5)


# Graph mode parses this function's source, so it cannot be a lambda.
def loss_of(batch: Any, expected: Any) -> Any:
    return squared_error(layer(batch), expected)


loss_and_gradients = ms.value_and_grad(loss_of, None, optimizer.parameters)
losses = []
for _ in range(STEPS):
    loss, gradients = loss_and_gradients(inputs, targets)
    optimizer(gradients)
    losses.append(float(loss.asnumpy()))

if not losses[-1] < losses[0] / 2:
    raise SystemExit(f"error: the loss did not fall: {losses}")
listed_packages.warn_of_failed_imports(sys.prefix, json.loads(sys.argv[1]))
where = "CPU only" if DEVICE == "CPU" else f"idle {DEVICE} device {sys.argv[3]}"
print(
    f"PROVED {ms.__version__}: added tensors and trained in graph mode, on the {where}; "
    f"loss fell from {losses[0]:.2f} to {losses[-1]:.2f}"
)
