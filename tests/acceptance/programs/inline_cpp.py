"""Compiles a C++ function with tvm-ffi, and calls it."""

import tvm_ffi.cpp

SOURCE = "int64_t count_digits(tvm::ffi::String text) { return std::count_if(text.data(), text.data() + text.size(), ::isdigit); }"  # noqa: E501

module = tvm_ffi.cpp.load_inline(
    "digits", cpp_sources=["#include <algorithm>", SOURCE], functions="count_digits", build_directory="digits"
)
assert module.count_digits("sm_90a") == 2
print("passed")
