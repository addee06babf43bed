---
- name: Start building TVM
  hostforge.stack.build:
    site: "{{ component.site }}"
    build: "{{ component.build }}"
    phase: start
    steps:
      - name: Try nvcc with this compiler
        run: [nvcc, -ccbin, "{{ component.build.toolchain }}/bin/g++", -Dmain=unused_main, -c, kernel.cu, -o, kernel.o]
        trial: true
        when: "{{ _tvm_cuda != '' }}"

      - name: Try linking LLVM with this compiler
        run: "{{ ['python', 'trial.py', component.uses.llvm] + (_tvm_kernel_link if _tvm_cuda else []) }}"
        trial: true

      - name: Configure
        run: [sh, configure.sh, "{{ component.options.llvm_option }}", "{{ component.uses.llvm }}", "{{ component.build.source }}"]
        definitions:
          - "{{ _tvm_cmake }}"
          - "{{ component.options.cmake }}"
          - CMAKE_PREFIX_PATH: "{{ component.build.toolchain }}"
            Python_EXECUTABLE: "{{ component.build.toolchain }}/bin/python"
            # The libraries find each other and their prefix's wherever they are copied, and never a stub of the driver.
            CMAKE_BUILD_WITH_INSTALL_RPATH: "ON"
            CMAKE_INSTALL_RPATH: "{{ (_tvm_rpath + component.options.library_path) | join(';') }}"
          - "{{ {component.options.cuda_option: _tvm_cuda or 'OFF'} }}"
          - "{{ _tvm_cuda_cmake if _tvm_cuda else {} }}"
          - "{{ _tvm_own_options }}"
        once: true
        resets: [tree/CMakeCache.txt]
        rejects: "{{ _tvm_own_options | hostforge.stack.unused_by_cmake }}"

      - name: Compile
        run: [cmake, --build, tree]

      - name: Build tvm-ffi's Python package
        run: [python, build_ffi.py, "{{ component.build.source }}/{{ component.options.ffi }}"]
        resets: [tree/ffi-wheel]
        when: "{{ component.options.ffi is not none }}"

      - name: Collect the result
        run: [python, collect.py, "{{ component.build.source }}"]
    path: "{{ [_tvm_cuda ~ '/bin'] if _tvm_cuda else [] }}"
    files: "{{ _tvm_build_files }}"
    develop: "{{ _tvm_develop | combine({'PYTHONPATH': _tvm_python_path | join(':')}) }}"
  # Else another host has built it, and the last task unpacks that.
  when: "'made' not in component.build"

- name: Make its environment meanwhile
  ansible.builtin.import_tasks: environment.yml

- name: Put the built package on Python's path, and tvmc alone on PATH
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    files: >-
      {{ {_tvm_site_packages ~ '/tvm.pth': lookup('ansible.builtin.template', 'tvm.pth.j2')}
         | combine({'bin/tvmc': _tvm_tvmc, 'commands/tvmc': _tvm_tvmc} if 'tvm_tvmc' in component.inputs else {}) }}

- name: Build TVM
  hostforge.stack.build:
    site: "{{ component.site }}"
    build: "{{ component.build }}"
    phase: finish
    known_failures: "{{ _tvm_known_failures }}"
