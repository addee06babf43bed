cmake_minimum_required(VERSION 3.20)
project(counting C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(LLVM REQUIRED CONFIG)
include_directories(${LLVM_INCLUDE_DIRS})

add_library(counter MODULE counter.cc)

add_executable(with_shared emit.cc)
target_link_libraries(with_shared LLVM)

llvm_map_components_to_libnames(components core native)
add_executable(with_static emit.cc)
target_link_libraries(with_static ${components})

install(TARGETS with_shared with_static)
