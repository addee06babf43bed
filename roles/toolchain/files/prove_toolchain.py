"""Builds a C library and a C++ program with CMake and Ninja, strips the program with Make, and runs it."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

FILES = {
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.24)
project(proof C CXX)
add_library(product STATIC product.c)
add_executable(program main.cc)
target_link_libraries(program product)
""",
    "product.c": "int multiply(int a, int b) { return a * b; }",
    "main.cc": """
#include <cstdio>
#include <string>
extern "C" int multiply(int, int);
int main(int, char** argv) { std::puts(std::to_string(multiply(std::stoi(argv[1]), 7)).c_str()); }
""",
    "Makefile": "stripped: build/program\n\tnm $< | grep -q multiply\n\tstrip -o $@ $<\n",
}


def run_command(*command: str) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stdout}error: {command[0]} exited with status {done.returncode}")
    return done.stdout.strip()


# The host's own tools may come first for users. These are the ones to prove.
os.environ["PATH"] = f"{sys.argv[1]}/bin:{os.environ['PATH']}"
for name, content in FILES.items():
    Path(name).write_text(content)
run_command("cmake", "-G", "Ninja", "-S", ".", "-B", "build")
run_command("cmake", "--build", "build")
run_command("make")
if (product := run_command("./stripped", "6")) != "42":
    raise SystemExit(f"error: the program printed {product!r} for 6 * 7")
cmake = run_command("cmake", "--version").split()[2]
print(
    f"PROVED {run_command('g++', '-dumpfullversion')}: built a C and C++ project with GCC and CMake {cmake}, and ran it"
)
