# Builds a C++ and CUDA project with CMake and Make, and runs it: on the GPU, if there is one.
set -eu
cmake -S "$PROGRAMS/cuda_project" -B build
cmake --build build --parallel 2
env -i build/scale
cuobjdump --list-elf build/scale | grep -q sm_90
nm build/scale | grep -q scale_on_gpu
strip build/scale
# By hand, against the shared runtime.
printf '#include <cuda_runtime.h>\nint main() { int version = 0; cudaRuntimeGetVersion(&version); return !version; }' >version.cc
nvcc -cudart shared version.cc -o version
env -i ./version
echo passed
