---
# By GCC's major, in order of preference. 14 is the newest that CUDA 12.8 and 12.9 accept.
# On Arm, the default is the first that has been solved there.
releases:
  "14": {source: conda-forge index}
  "13": {aarch64: true, source: conda-forge index}
  "15": {aarch64: true, source: conda-forge index}
  "12": {source: conda-forge index}
  "11": {source: conda-forge index}

# Not every mirror of conda-forge has CMake and Ninja for these, so they come from their makers' wheels.
wheel_platforms: [linux-aarch64]

# The oldest of the host's own tools that come first on PATH.
oldest_host_gcc: {version: 9, source: the first with std::filesystem in libstdc++ itself}
oldest_host_cmake: {version: "3.24", source: TVM's install guide}
