---
argument_specs:
  main:
    short_description: GCC, binutils, CMake, Ninja and Make, proved by building a project and running it
    options:
      toolchain_version:
        type: str
        description: GCC's version or its beginning. Unset, the host keeps what it has, or gets 14, and 13 on Arm.
