---
# Wheels leave apache-tvm-ffi unbounded, so each row pins one with which tests/acceptance passes.
# `format_1_ffi` is the pin in lock files of format 1.
# `cuda` is the major of the libcudart that the wheel's CUDA runtime links.
wheels:
  "0.27.0.post1": &wheel
    {ffi: "0.1.14.post1", format_1_ffi: "0.1.16", python: ["3.10", "3.14"], glibc: "2.28", cuda: "13", source: the wheel}
  "0.27.0": *wheel
  "0.26.0": *wheel
  "0.25.0.post1": &early_wheel
    {ffi: "0.1.12", format_1_ffi: "0.1.12", python: ["3.10", "3.14"], glibc: "2.28", cuda: "13", source: the wheel}
  "0.25.0": *early_wheel

# Linux has the toolchain's.
windows_features: [ninja]

# See planner/defects.py.
defects:
  - methods: [wheel]
    versions: ["0.27.0.post1", "0.27.0", "0.26.0"]
    wheel: apache-tvm-ffi>=0.1.15
    reason: with apache-tvm-ffi 0.1.15 or later, it crashes when it serialises a function
  - methods: [wheel]
    versions: &through_0_27 ["0.27.0.post1", "0.27.0", "0.26.0", "0.25.0.post1", "0.25.0"]
    wheel: numpy>=2.6
    reason: it takes the scalars of NumPy 2.6 for tensors
  - methods: [wheel]
    versions: *through_0_27
    lacks_wheel: psutil
    reason: tuning and RPC lack their dependencies
  - methods: [wheel]
    platforms: [linux-64, linux-aarch64]
    layout_revision: 1
    reason: it finds no compiler and no CUDA runtime by itself

repository: https://github.com/apache/tvm.git
# What the main branch calls itself.
main: "0.28.dev0"
tags: ["0.27.0", "0.26.0", "0.25.0", "0.24.0", "0.23.0", "0.22.0", "0.21.0", "0.20.0", "0.19.0", "0.18.0", "0.17.0",
       "0.16.0", "0.15.0", "0.14.0", "0.13.0", "0.12.0", "0.11.1", "0.10.0", "0.9.0", "0.8.0", "0.7.0"]

gigabytes:
  Release: {disk: 8, job: 1.5, link: 4}
  RelWithDebInfo: {disk: 25, job: 2, link: 10}
  Debug: {disk: 25, job: 2, link: 10}

# Source builds, by the first release of each era. An era states only what differs from the one before.
# `gcc` is the oldest major that works and the one preferred. `options` maps hostforge's switches to CMake
# variables; `fixed` is always passed. Upper bounds are the newest that upstream is known to have supported.
# `features` is what tvm.testing, RPC, tuning and the ONNX front end import; wheels get it too. xgboost-cpu is
# xgboost without NCCL. It starts at 2.1, which has no callbacks of the kind that releases before 0.10 use.
eras:
  "0.7":
    python: ["3.8", "3.8"]
    gcc: [7, 9]
    llvm: ["4", "11"]
    cuda: ["10.1", "12.9"]
    requires: ["numpy<1.20", attrs, decorator, psutil, scipy, typed_ast]
    features: [cloudpickle, pytest, tornado, "onnx<1.18"]
    build_requires: []
    tvmc: true
    ffi: null
    fixed: {HIDE_PRIVATE_SYMBOLS: "ON"}
    options:
      llvm: [USE_LLVM]
      cuda: [USE_CUDA]
      cudnn: [USE_CUDNN]
      cublas: [USE_CUBLAS]
      graph_executor: [USE_GRAPH_RUNTIME]
      profiler: [USE_GRAPH_RUNTIME_DEBUG, USE_VM_PROFILER]
      relay_debug: [USE_RELAY_DEBUG]
    source: CMakeLists.txt and cmake/config.cmake; upper bounds unconfirmed
  "0.8":
    llvm: ["4", "13"]
    requires: ["numpy<1.24", attrs, cloudpickle, decorator, psutil, scipy, "synr==0.5.0", tornado]
    fixed: {HIDE_PRIVATE_SYMBOLS: "ON", USE_GTEST: "OFF"}
    options:
      llvm: [USE_LLVM]
      cuda: [USE_CUDA]
      cudnn: [USE_CUDNN]
      cublas: [USE_CUBLAS]
      graph_executor: [USE_GRAPH_EXECUTOR]
      profiler: [USE_PROFILER]
      relay_debug: [USE_RELAY_DEBUG]
    source: CMakeLists.txt; upper bounds unconfirmed
  "0.9":
    llvm: ["4", "14"]
    requires: ["numpy<1.24", attrs, cloudpickle, decorator, psutil, scipy, "synr==0.6.0", tornado]
    source: the install guide of v0.9.0
  "0.10":
    gcc: [7, 11]
    llvm: ["4", "15"]
    features: [pytest, "onnx<1.18", xgboost-cpu]
    requires: ["numpy<1.24", attrs, cloudpickle, decorator, ml_dtypes, psutil, scipy, "synr==0.6.0", tornado,
               typing_extensions]
    source: the install guide; python/gen_requirements.py; apache/tvm 12682 and 16488
  "0.14":
    python: ["3.8", "3.10"]
    avoid_llvm: ["12"]
    requires: ["numpy<2", attrs, cloudpickle, decorator, ml_dtypes, packaging, psutil, scipy, tornado,
               typing_extensions]
    source: python/gen_requirements.py; apache/tvm 16013 and 16780
  "0.16":
    python: ["3.8", "3.11"]
    llvm: ["4", "18"]
    cuda: ["11.8", "12.9"]
    source: apache/tvm 17452, 17771 and 17823
  "0.20":
    python: ["3.9", "3.12"]
    gcc: [7, 13]
    llvm: ["15", "19"]
    avoid_llvm: []
    # `import tvm` reaches pytest, through tvm.rpc.testing, until 0.25.
    requires: [numpy, attrs, cloudpickle, decorator, ml_dtypes, packaging, psutil, pytest, scipy, tornado,
               typing_extensions]
    # Its default target compiles a Cython module.
    build_requires: ["cython<3.2", setuptools]
    tvmc: false
    options: {llvm: [USE_LLVM], cuda: [USE_CUDA], cudnn: [USE_CUDNN], cublas: [USE_CUBLAS]}
    source: CMakeLists.txt; apache/tvm 17637; upper bounds unconfirmed
  "0.22":
    python: ["3.10", "3.13"]
    llvm: ["15", "21"]
    cuda: ["11.8", "13"]
    requires: [numpy, cloudpickle, ml_dtypes, packaging, psutil, pytest, scipy, tornado, typing_extensions]
    # NumPy 2.6 gives its scalars __dlpack__, so tvm-ffi passes them as tensors.
    features: [cloudpickle, "numpy<2.6", onnx, psutil, pytest, scipy, tornado, xgboost-cpu]
    build_requires: [cython, "scikit-build-core!=1.1.0", setuptools-scm]
    ffi: 3rdparty/tvm-ffi
    source: the install guide; tvm-ffi's pyproject.toml; apache/tvm 18392
  "0.24":
    llvm: ["15", "22"]
    source: apache/tvm 18818, 18853 and 19444
  "0.25":
    python: ["3.10", "3.14"]
    gcc: [10, 13]
    cuda: ["12.0", "13"]
    requires: [numpy, ml_dtypes, typing_extensions]
    source: the wheels' metadata; apache/tvm 19734
  "0.28.dev0":
    llvm: ["17", "23"]
    requires: [numpy, apache-tvm-ffi-orcjit, ml_dtypes, packaging, typing_extensions]
    ffi: 3rdparty/tvm-tirx/3rdparty/tvm-ffi
    # Left on AUTO, Rust makes the configure step go to the network.
    fixed: {TVM_TIRX_USE_RUST: "OFF", TVM_TIRX_USE_Z3: "OFF", TVM_USE_GTEST: "OFF"}
    options:
      llvm: [TVM_TIRX_USE_LLVM]
      cuda: [TVM_TIRX_USE_CUDA]
      cudnn: [TVM_USE_CUDNN]
      cublas: [TVM_USE_CUBLAS]
    source: CMakeLists.txt and pyproject.toml of apache/tvm and apache/tvm-tirx
