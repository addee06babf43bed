---
- name: Build LLVM
  hostforge.stack.build:
    site: "{{ component.site }}"
    build: "{{ component.build }}"
    steps:
      - name: Configure
        run: [cmake, -G, Ninja, -S, "{{ component.build.source }}/llvm", -B, tree]
        definitions: ["{{ __llvm_cmake }}", "{{ __llvm_for_this_system | default({}) }}", "{{ __llvm_own_options }}"]
        once: true
        resets: [tree/CMakeCache.txt, result]
        rejects: "{{ __llvm_own_options | hostforge.stack.unused_by_cmake }}"
      - name: Compile
        run: [cmake, --build, tree]
      - name: Collect the result
        run: [cmake, --install, tree]
    known_failures: "{{ _llvm_known_failures }}"
  vars:
    __llvm_own_options: "{{ component.inputs.llvm_cmake_options | default({}) }}"
    __llvm_cmake:
      CMAKE_BUILD_TYPE: "{{ component.inputs.llvm_build_type }}"
      CMAKE_INSTALL_PREFIX: "{{ component.build.result }}"
      CMAKE_INSTALL_MESSAGE: NEVER
      LLVM_TARGETS_TO_BUILD: "{{ component.inputs.llvm_targets | join(';') }}"
      LLVM_ENABLE_PROJECTS: "{{ component.inputs.llvm_projects | default([]) | join(';') }}"
      LLVM_ENABLE_ASSERTIONS: "{{ 'ON' if 'llvm_assertions' in component.inputs else 'OFF' }}"
      LLVM_PARALLEL_LINK_JOBS: "@LINK_JOBS@"
      # TVM is compiled with RTTI, and cannot link an LLVM without it.
      LLVM_ENABLE_RTTI: "ON"
      LLVM_INCLUDE_BENCHMARKS: "OFF"
      LLVM_INCLUDE_EXAMPLES: "OFF"
      LLVM_INCLUDE_TESTS: "OFF"
      # With these off, the libraries need nothing from the host but glibc.
      LLVM_ENABLE_LIBEDIT: "OFF"
      LLVM_ENABLE_LIBXML2: "OFF"
      LLVM_ENABLE_TERMINFO: "OFF"
      LLVM_ENABLE_ZLIB: "OFF"
      LLVM_ENABLE_ZSTD: "OFF"
