---
# Newest llvmdev of each major.
conda:
  "22.1.2": {source: conda-forge index}
  "21.1.8": {source: conda-forge index}
  "20.1.8": {source: conda-forge index}
  "19.1.7": {source: conda-forge index}
  "18.1.8": {source: conda-forge index}
  "17.0.6": {source: conda-forge index}
  "16.0.6": {source: conda-forge index}
  "15.0.7": {source: conda-forge index}
  "14.0.6": {source: conda-forge index}
  "13.0.1": {source: conda-forge index}
  "12.0.1": {source: conda-forge index}
  "11.1.0": {source: conda-forge index}
  "10.0.0": {source: conda-forge index}
  "9.0.1": {source: conda-forge index}
  "8.0.1": {source: conda-forge index}

archive_url: https://github.com/llvm/llvm-project/releases/download/llvmorg-{version}/{filename}

# Names and digests are from bazel-contrib/toolchains_llvm. `glibc` is that of the system in the name,
# or of Ubuntu 22.04 for the LLVM-* names; `needs` is from llvm/llvm-project issues 75490 and 106393.
archives:
  - version: "22.1.7"
    machine: aarch64
    filename: LLVM-22.1.7-Linux-ARM64.tar.xz
    sha256: 118ca2d3ad9da34367e05735317854e7977db45dc4c02a32af58da64c23b8789
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "22.1.7"
    machine: x86_64
    filename: LLVM-22.1.7-Linux-X64.tar.xz
    sha256: edb0522b41e261819c06ea437d249f9b8acfa413d3805bc9920eec6fb76ff830
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "21.1.8"
    machine: aarch64
    filename: LLVM-21.1.8-Linux-ARM64.tar.xz
    sha256: 65ce0b329514e5643407db2d02a5bd34bf33d159055dafa82825c8385bd01993
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "21.1.8"
    machine: x86_64
    filename: LLVM-21.1.8-Linux-X64.tar.xz
    sha256: b3b7f2801d15d50736acea3c73982994d025b01c2f035b91ae3b49d1b575732b
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "20.1.8"
    machine: aarch64
    filename: LLVM-20.1.8-Linux-ARM64.tar.xz
    sha256: b855cc17d935fdd83da82206b7a7cfc680095efd1e9e8182c4a05e761958bef8
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "20.1.8"
    machine: x86_64
    filename: LLVM-20.1.8-Linux-X64.tar.xz
    sha256: 1ead36b3dfcb774b57be530df42bec70ab2d239fbce9889447c7a29a4ddc1ae6
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "19.1.7"
    machine: aarch64
    filename: clang+llvm-19.1.7-aarch64-linux-gnu.tar.xz
    sha256: a73d9326e5d756e3937df6a9f621664d76403b59119f741901106b387e53a6ae
    source: bazel-contrib/toolchains_llvm
  - version: "19.1.7"
    machine: x86_64
    filename: LLVM-19.1.7-Linux-X64.tar.xz
    sha256: 4a5ec53951a584ed36f80240f6fbf8fdd46b4cf6c7ee87cc2d5018dc37caf679
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "18.1.8"
    machine: aarch64
    filename: clang+llvm-18.1.8-aarch64-linux-gnu.tar.xz
    sha256: dcaa1bebbfbb86953fdfbdc7f938800229f75ad26c5c9375ef242edad737d999
    source: bazel-contrib/toolchains_llvm
  - version: "18.1.8"
    machine: x86_64
    filename: clang+llvm-18.1.8-x86_64-linux-gnu-ubuntu-18.04.tar.xz
    sha256: 54ec30358afcc9fb8aa74307db3046f5187f9fb89fb37064cdde906e062ebf36
    glibc: "2.27"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm
  - version: "17.0.6"
    machine: aarch64
    filename: clang+llvm-17.0.6-aarch64-linux-gnu.tar.xz
    sha256: 6dd62762285326f223f40b8e4f2864b5c372de3f7de0731cb7cd55ca5287b75a
    source: bazel-contrib/toolchains_llvm
  - version: "17.0.6"
    machine: x86_64
    filename: clang+llvm-17.0.6-x86_64-linux-gnu-ubuntu-22.04.tar.xz
    sha256: 884ee67d647d77e58740c1e645649e29ae9e8a6fe87c1376be0f3a30f3cc9ab3
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "16.0.4"
    machine: aarch64
    filename: clang+llvm-16.0.4-aarch64-linux-gnu.tar.xz
    sha256: 2e0b5b20d21ff80dea9f31d3f7636e458028ad0d5ee0bda42608fa8744ea3a12
    source: bazel-contrib/toolchains_llvm
  - version: "16.0.4"
    machine: x86_64
    filename: clang+llvm-16.0.4-x86_64-linux-gnu-ubuntu-22.04.tar.xz
    sha256: fd464333bd55b482eb7385f2f4e18248eb43129a3cda4c0920ad9ac3c12bdacf
    glibc: "2.35"
    source: bazel-contrib/toolchains_llvm
  - version: "15.0.3"
    machine: aarch64
    filename: clang+llvm-15.0.3-aarch64-linux-gnu.tar.xz
    sha256: fa59fad997025da49b5001d6dc193bb7899e59de6268406b76c4fdbe2b56b7fd
    source: bazel-contrib/toolchains_llvm
  - version: "15.0.6"
    machine: x86_64
    filename: clang+llvm-15.0.6-x86_64-linux-gnu-ubuntu-18.04.tar.xz
    sha256: 38bc7f5563642e73e69ac5626724e206d6d539fbef653541b34cae0ba9c3f036
    glibc: "2.27"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm
  - version: "14.0.0"
    machine: aarch64
    filename: clang+llvm-14.0.0-aarch64-linux-gnu.tar.xz
    sha256: 1792badcd44066c79148ffeb1746058422cc9d838462be07e3cb19a4b724a1ee
    source: bazel-contrib/toolchains_llvm
  - version: "14.0.0"
    machine: x86_64
    filename: clang+llvm-14.0.0-x86_64-linux-gnu-ubuntu-18.04.tar.xz
    sha256: 61582215dafafb7b576ea30cc136be92c877ba1f1c31ddbbd372d6d65622fef5
    glibc: "2.27"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm
  - version: "13.0.1"
    machine: x86_64
    filename: clang+llvm-13.0.1-x86_64-linux-gnu-ubuntu-18.04.tar.xz
    sha256: 84a54c69781ad90615d1b0276a83ff87daaeded99fbc64457c350679df7b4ff0
    glibc: "2.27"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm
  - version: "12.0.1"
    machine: x86_64
    filename: clang+llvm-12.0.1-x86_64-linux-gnu-ubuntu-16.04.tar.xz
    sha256: 6b3cc55d3ef413be79785c4dc02828ab3bd6b887872b143e3091692fc6acefe7
    glibc: "2.23"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm
  - version: "11.1.0"
    machine: aarch64
    filename: clang+llvm-11.1.0-aarch64-linux-gnu.tar.xz
    sha256: 18df38247af3fba0e0e2991fb00d7e3cf3560b4d3509233a14af699ef0039e1c
    source: bazel-contrib/toolchains_llvm
  - version: "11.0.0"
    machine: x86_64
    filename: clang+llvm-11.0.0-x86_64-linux-gnu-ubuntu-20.04.tar.xz
    sha256: 829f5fb0ebda1d8716464394f97d5475d465ddc7bea2879c0601316b611ff6db
    glibc: "2.31"
    source: bazel-contrib/toolchains_llvm
  - version: "10.0.0"
    machine: x86_64
    filename: clang+llvm-10.0.0-x86_64-linux-gnu-ubuntu-18.04.tar.xz
    sha256: b25f592a0c00686f03e3b7db68ca6dc87418f681f4ead4df4745a01d9be63843
    glibc: "2.27"
    needs: libtinfo.so.5
    source: bazel-contrib/toolchains_llvm

# Majors that each distribution packages as llvm-N-dev. Others come from apt.llvm.org.
distributions:
  debian 11: {majors: ["16", "13", "11", "9"], source: Debian package index}
  debian 12: {majors: ["22", "19", "16", "15", "14", "13"], source: Debian package index}
  debian 13: {majors: ["22", "19", "18", "17"], source: Debian package index}
  ubuntu 20.04: {majors: ["18", "12", "11", "10", "9", "8"], source: canonical/ubuntu-for-developers-docs}
  ubuntu 22.04: {majors: ["15", "14", "13", "12", "11"], source: canonical/ubuntu-for-developers-docs}
  ubuntu 24.04: {majors: ["20", "19", "18", "17", "16", "15", "14"], source: canonical/ubuntu-for-developers-docs}
  ubuntu 26.04: {majors: ["22", "21", "20", "19", "18", "17"], source: canonical/ubuntu-for-developers-docs}

repository: https://github.com/llvm/llvm-project.git
source_url: https://github.com/llvm/llvm-project/releases/download/llvmorg-{version}/llvm-project-{version}.src.tar.xz

# The GCC for a source build, by the first major that it is used for. Later ones lack includes that these rely on.
gcc:
  "10": {gcc: 9, source: unconfirmed}
  "13": {gcc: 11, source: unconfirmed}
  "15": {gcc: 12, source: a build of 15.0.6}
  "17": {gcc: 13, source: unconfirmed}

gigabytes:
  Release: {disk: 12, job: 1, link: 3}
  RelWithDebInfo: {disk: 90, job: 1.5, link: 12}
  Debug: {disk: 90, job: 1.5, link: 12}

# See planner/defects.py.
defects:
  - methods: [conda]
    platforms: [linux-64, linux-aarch64]
    layout_revision: 1
    reason: programs linked with llvm-config's flags cannot find libLLVM
