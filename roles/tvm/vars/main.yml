---
_tvm_site_packages: lib/python{{ component.inputs.tvm_python.split('.')[:2] | join('.') }}/site-packages
_tvm_tvmc: "{{ lookup('ansible.builtin.template', 'tvmc.j2') }}"
# The libraries lie in tvm/build or in tvm/build/lib.
_tvm_rpath: [$ORIGIN, $ORIGIN/lib, $ORIGIN/../../lib, $ORIGIN/../../../lib]

_tvm_cuda: "{{ component.uses.cuda | default('') }}"
_tvm_kernel_link: [kernel.o, "-L{{ _tvm_cuda }}/lib64", -lcudart_static, -ldl, -lrt, -pthread]
_tvm_architectures: "{{ component.inputs.cuda_architectures | default([]) | join(';') }}"
_tvm_cuda_cmake:
  CMAKE_CUDA_COMPILER: "{{ _tvm_cuda }}/bin/nvcc"
  CMAKE_CUDA_HOST_COMPILER: "{{ component.build.toolchain }}/bin/g++"
  CMAKE_CUDA_ARCHITECTURES: "{{ _tvm_architectures }}"

_tvm_windows_llvm_config: "{{ component.uses.llvm }}/Library/bin/llvm-config.exe --ignore-libllvm --link-static"
_tvm_windows_cuda: "{{ component.options.cuda_home or component.uses.cuda | default('') }}"
_tvm_windows_cuda_cmake:
  CMAKE_CUDA_COMPILER: "{{ _tvm_windows_cuda }}/bin/nvcc.exe"
  CMAKE_CUDA_ARCHITECTURES: "{{ _tvm_architectures }}"
_tvm_cuda_dlls: ["cudart64*.dll", "nvrtc*.dll", "cublas*.dll"]
_tvm_llvm_dlls: ["Library/bin/*z*.dll", "Library/bin/*xml2.dll", "Library/bin/ic*.dll", Library/bin/charset.dll]

# What a source build has on both systems.
_tvm_own_options: "{{ component.inputs.tvm_cmake_options | default({}) }}"
_tvm_cmake:
  CMAKE_BUILD_TYPE: "{{ component.inputs.tvm_build_type }}"
  CMAKE_JOB_POOLS: link=@LINK_JOBS@
  CMAKE_JOB_POOL_LINK: link
_tvm_build_files:
  # An empty one here keeps a config.cmake in the source from overriding the build's options.
  tree/config.cmake: ""
  trial.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../llvm/files/prove_llvm.py') }}"
  jit.cpp: "{{ lookup('ansible.builtin.file', role_path ~ '/../llvm/files/jit.cpp') }}"
  kernel.cu: "{{ lookup('ansible.builtin.file', role_path ~ '/../cuda/files/kernel.cu') }}"
  configure.sh: "{{ lookup('ansible.builtin.file', 'configure.sh') }}"
  build_ffi.py: "{{ lookup('ansible.builtin.file', 'build_ffi.py') }}"
  collect.py: "{{ lookup('ansible.builtin.file', 'collect.py') }}"
_tvm_develop:
  TVM_HOME: "{{ component.build.source }}"
  TVM_LIBRARY_PATH: "{{ component.build.tree ~ component.options.libraries }}"
  TVM_TIRX_LIBRARY_PATH: "{{ component.build.tree }}/lib"
_tvm_python_path:
  - "{{ component.build.source }}/python"
  - "{{ component.build.source }}/3rdparty/tvm-tirx/python"
  - "{{ component.build.tree }}/ffi-site"

_tvm_known_failures:
  - pattern: (dlpack/dlpack|dmlc/\w+|rang)\.h(pp)?.{1,2} No such file|3rdparty/tvm-(ffi|tirx)\s+does not contain a CMakeLists
    fix: >-
      The submodules are missing. In a checkout, run `git submodule update --init --recursive`.
      GitHub's archives of a tag lack them, so use Apache's apache-tvm-src archive or git.
  - pattern: cannot find -l(xml2|z|zstd|tinfo|Polly)|libPolly\w*\.a|LNK1181
    fix: This LLVM lacks a library that its static link names. Install its -dev package, or set llvm_method to conda.
  - pattern: "llvm/[\\w/]+\\.h: No such file|llvm_\\w+\\.cc:\\d+:\\d+: error|codegen_\\w+\\.cc:\\d+:\\d+: error"
    fix: This source does not compile with this LLVM. Set tvm_version to the release it is closest to, or llvm_version.
  - pattern: unsupported (GNU|Microsoft Visual Studio) version
    fix: This nvcc refuses the compiler. Raise cuda_version.
  - pattern: Unsupported gpu architecture
    fix: This toolkit lacks one of cuda_architectures. Change that list or cuda_version.
