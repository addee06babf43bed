cmake_minimum_required(VERSION 3.24)
set(CMAKE_CUDA_ARCHITECTURES 90)
project(scaling CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels STATIC scale.cu)
set_target_properties(kernels PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
add_executable(scale main.cc)
target_link_libraries(scale kernels CUDA::cudart)
