"""Written by hostforge. Lets TVM find a compiler, Ninja and CUDA, whether or not env.sh has been sourced."""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager, suppress

import hostforge_startup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator


def install_hook(root: str, has_cuda: bool) -> None:
    @contextmanager
    def prepare_import() -> Iterator[None]:
        prefixes = hostforge_startup.apply_exports(root, ["cuda", "toolchain"] if has_cuda else ["toolchain"])
        if "cuda" in prefixes:
            # The wheel's default, NVRTC, needs bindings that it does not bring.
            os.environ.setdefault("TVM_CUDA_COMPILE_MODE", "nvcc")
            _load_driver(prefixes["cuda"])
        yield

    hostforge_startup.wrap_import(["tvm", "tvm_ffi", "tvm_tirx"], prepare_import)


def _load_driver(toolkit: str) -> None:
    """TVM's CUDA runtime links libcuda. On a library path, the stub would hide a driver that is installed later."""
    import ctypes

    for library in ("libcuda.so.1", f"{toolkit}/lib64/stubs/libcuda.so", f"{sys.base_prefix}/lib/stubs/libcuda.so"):
        with suppress(OSError):
            ctypes.CDLL(library)
            return
