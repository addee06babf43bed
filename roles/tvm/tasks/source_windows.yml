---
# The steps run in MSVC's environment, with /utf-8 on every cl. Ninja takes the compiler from there, and shows progress.
- name: Build TVM
  hostforge.stack.build:
    site: "{{ component.site }}"
    build: "{{ component.build }}"
    steps:
      - name: Try nvcc with this compiler
        run: [nvcc, -c, kernel.cu, -o, kernel.obj]
        trial: true
        when: "{{ _tvm_windows_cuda != '' }}"

      - name: Try linking LLVM with this compiler
        run: [python, trial.py, "{{ component.uses.llvm }}"]
        trial: true

      - name: Configure
        run: [cmake, -G, Ninja, -S, "{{ component.build.source }}", -B, tree]
        definitions:
          - "{{ _tvm_cmake }}"
          - "{{ component.options.cmake }}"
          - CMAKE_PREFIX_PATH: "{{ component.uses.llvm }}/Library"
            Python_EXECUTABLE: "{{ component.build.toolchain }}/python.exe"
          - "{{ {component.options.llvm_option: _tvm_windows_llvm_config, component.options.cuda_option: _tvm_windows_cuda or 'OFF'} }}"
          - "{{ _tvm_windows_cuda_cmake if _tvm_windows_cuda else {} }}"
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
    files: "{{ _tvm_build_files }}"
    environment:
      # Before 0.14 or so, TVM hands the linker LLVM's own dependencies by their bare names.
      LINK: /LIBPATH:{{ component.uses.llvm }}/Library/lib
      # nvcuda.dll is the driver's. Loaded only when called, it lets a host with no driver import TVM.
      LDFLAGS: "{{ '/DELAYLOAD:nvcuda.dll delayimp.lib' if _tvm_windows_cuda else '' }}"
    develop: "{{ _tvm_develop | combine({'PYTHONPATH': _tvm_python_path | join(';')}) }}"
    known_failures: "{{ _tvm_known_failures }}"

- name: Add the tvmc command
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    files:
      commands/tvmc.bat: '@"%~dp0..\python.exe" -m tvm.driver.tvmc %*'
  when: "'tvm_tvmc' in component.inputs"
