---
_toolchain_compilers: [cc, c++, gcc, g++]
_toolchain_tools: [addr2line, ar, as, c++filt, cpp, gcc-ar, gcc-nm, gcc-ranlib, gcov, ld, nm, objcopy, objdump, ranlib,
                   readelf, size, strings, strip]
