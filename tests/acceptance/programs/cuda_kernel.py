"""Compiles a kernel as TVM does by default, exports it, and runs it if there is a GPU."""

from pathlib import Path

import matmul
import tvm

FATBIN_MAGIC = b"\x50\xed\x55\xba"

assert tvm.runtime.enabled("cuda")
device = tvm.cuda()
architecture = "sm_" + device.compute_version.replace(".", "") if device.exist else "sm_80"

schedule = tvm.s_tir.Schedule(matmul.create_function())
row, column, _ = schedule.get_loops(schedule.get_sblock("product"))
schedule.bind(row, "blockIdx.x")
schedule.bind(column, "threadIdx.x")
with tvm.target.Target({"kind": "cuda", "arch": architecture}, host="llvm") as target:
    tvm.compile(schedule.mod, target=target).export_library("kernel.so")

library = tvm.runtime.load_module("./kernel.so")
# Without a CUDA runtime, TVM embeds the source instead.
assert FATBIN_MAGIC in Path("kernel.so").read_bytes()
if device.exist:
    matmul.check_result(library, device)
    print("ran on", device.device_name)
print("passed")
