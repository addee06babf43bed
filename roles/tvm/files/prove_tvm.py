"""Compiles a function with TVM, runs it and compares the numbers; also a Relay model and a kernel, if it can."""

from __future__ import annotations

import ctypes
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import listed_packages

SIZE = 64
EXPECTED = json.loads(sys.argv[1])
CHECKS_FEATURES = EXPECTED["tvm_method"] == "wheel" and not EXPECTED["is_defective"]
if CHECKS_FEATURES and os.name == "posix":
    # As through the stable path, where env.sh has set nothing.
    for variable in os.environ.get("HOSTFORGE_VARIABLES", "").split():
        os.environ.pop(variable, None)
    system_path = [path for path in os.get_exec_path() if "/prefixes/" not in path]
    os.environ["PATH"] = os.pathsep.join(system_path)

import numpy as np  # noqa: E402
import tvm  # noqa: E402
import tvm_api  # noqa: E402
from tvm import te  # noqa: E402


def multiply_add(target: Any, on_threads: bool = False) -> Any:
    a = te.placeholder((SIZE,), name="a")
    b = te.placeholder((SIZE,), name="b")
    return tvm_api.build([a, b, te.compute((SIZE,), lambda i: a[i] * b[i] + a[i], name="c")], target, on_threads)


def run_and_compare(function: Any, device: Any) -> None:
    a = np.arange(SIZE, dtype="float32")
    b = a[::-1].copy()
    arguments = [tvm_api.to_device(array, device) for array in (a, b, np.zeros_like(a))]
    function(*arguments)
    np.testing.assert_array_equal(tvm_api.to_numpy(arguments[-1]), a * b + a)


def run_relay_model(executor: str) -> None:
    """One layer of a network. Small whole numbers are exact in float32, in whatever order they are added."""
    # Else a build downloads tuning records.
    os.environ["TOPHUB_LOCATION"] = "NONE"
    from tvm import relay

    data, weight, bias = (np.arange(n, dtype="float32").reshape(-1, 8) % 7 - 3 for n in (16, 64, 8))
    x = relay.var("x", shape=data.shape, dtype="float32")
    layer = relay.nn.relu(relay.add(relay.nn.dense(x, relay.const(weight)), relay.const(bias)))
    model = tvm.IRModule.from_expr(relay.Function([x], layer))
    result = relay.create_executor(executor, model, tvm_api.cpu(0), "llvm").evaluate()(data)
    np.testing.assert_array_equal(tvm_api.to_numpy(result), np.maximum(data @ weight.T + bias, 0))


def run_on_gpu(index: int) -> None:
    device = tvm_api.gpu(index)
    if not device.exist:
        raise SystemExit(f"error: nvidia-smi lists GPU {index}, but TVM's CUDA runtime does not see it")
    target = tvm_api.cuda_target("sm_" + device.compute_version.replace(".", ""))
    with target:
        run_and_compare(multiply_add(target, on_threads=True), device)


def check_cuda_runtime(architecture: str) -> None:
    """TVM ignores a failure to load it. Once it is loaded, a build compiles its kernels as it will for users."""
    if not tvm.runtime.enabled("cuda"):
        ctypes.CDLL(str(Path(tvm.__file__).parent / "lib/libtvm_runtime_cuda.so"))
        raise SystemExit("error: TVM has not loaded its CUDA runtime")
    with tvm_api.cuda_target(architecture) as target:
        multiply_add(target, on_threads=True)


def compile_with_nvcc(architecture: str) -> None:
    """With no CUDA runtime loaded, a build passes without ever calling nvcc, so call it here."""
    compile_kernel = tvm_api.use_nvcc(architecture)
    target = tvm_api.cuda_target(architecture)
    with target:
        binary = compile_kernel(tvm_api.kernel_source(multiply_add(target, on_threads=True)))
    if bytes(binary[:4]) != b"\x7fELF":
        raise SystemExit(f"error: nvcc gave no cubin for {architecture}")


def has_debug_info(library: str) -> bool:
    with open(library, "rb") as elf:
        table_offset, entry_size, names_index = struct.unpack("<40xQ10xH2xH", elf.read(64))
        elf.seek(table_offset + entry_size * names_index)
        names_offset, names_size = struct.unpack("<24xQQ", elf.read(40))
        elf.seek(names_offset)
        return b".debug_info\0" in elf.read(names_size)


def check_debug_info() -> None:
    if sys.platform == "win32":
        # MSVC keeps it in a file beside the library.
        loaded = {str(path) for path in Path(os.environ["TVM_LIBRARY_PATH"]).glob("tvm*.dll")}
        has_it = all(Path(library).with_suffix(".pdb").exists() for library in loaded)
    else:
        loaded = set(re.findall(r"/\S+/libtvm(?:_compiler)?\.so$", Path("/proc/self/maps").read_text(), re.MULTILINE))
        has_it = all(map(has_debug_info, loaded))
    if not loaded or not has_it:
        raise SystemExit(f"error: the library that Python loaded has no debug info: {loaded}")


def main(wanted: dict[str, Any]) -> None:
    run_and_compare(built := multiply_add("llvm"), tvm_api.cpu(0))
    proved = [f"compiled a function with LLVM {tvm_api.llvm_major()} and ran it"]

    # A wheel of another era, given in tvm_source, has other names for these.
    checks_features = CHECKS_FEATURES and hasattr(tvm, "s_tir") and not tvm_api.IS_SPLIT
    if checks_features:
        import tvm_features

        proved += tvm_features.check_features(built, lambda library: run_and_compare(library, tvm_api.cpu(0)))

    if find_spec("tvm.relay"):
        run_relay_model("vm" if wanted.get("tvm_graph_executor") == "OFF" else "graph")
        proved.append("compiled a Relay model and ran it")

    if wanted.get("tvm_cuda"):
        if checks_features and os.name == "posix":
            check_cuda_runtime(f"sm_{wanted['architectures'][0]}")
            proved.append("loaded its CUDA runtime")
        # First, while TVM still compiles kernels the way it will for users.
        for index in range(wanted["gpus"]):
            run_on_gpu(index)
        architectures = [f"sm_{number}" for number in wanted["architectures"]]
        for architecture in architectures:
            compile_with_nvcc(architecture)
        ran = f"ran it on {wanted['gpus']} GPU(s)" if wanted["gpus"] else "no GPU to run it on"
        proved.append(f"put a kernel through nvcc for {', '.join(architectures)}; {ran}")

    if wanted.get("tvm_build_type", "Release") != "Release":
        check_debug_info()
        proved.append("its library has debug info")

    if wanted.get("tvm_tvmc"):
        subprocess.run([shutil.which("tvmc") or "tvmc", "--help"], check=True, stdout=subprocess.DEVNULL)
        proved.append("tvmc starts")
    listed_packages.warn_of_failed_imports(sys.prefix, wanted.get("tvm_packages", []))
    print(f"PROVED {tvm.__version__}: {'; '.join(proved)}")


main(EXPECTED)
