"""Written by hostforge. Lets MindSpore find a compiler for custom operators, whether or not env.sh has been sourced."""

from __future__ import annotations

import os
from contextlib import contextmanager

import hostforge_startup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator


def install_hook(root: str, target: str) -> None:
    @contextmanager
    def prepare_import() -> Iterator[None]:
        hostforge_startup.apply_exports(root, ["toolchain"])
        # As it loads, MindSpore warns of a CUDA_HOME that none of its GPU plugins, all for CUDA 11, can use.
        toolkit = os.environ.get("CUDA_HOME")
        if target == "gpu" or toolkit is None or os.path.exists(f"{toolkit}/lib64/libcudart.so.11.0"):
            yield
            return
        del os.environ["CUDA_HOME"]
        try:
            yield
        finally:
            os.environ["CUDA_HOME"] = toolkit

    hostforge_startup.wrap_import(["mindspore"], prepare_import)
