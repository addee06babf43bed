---
- name: Install LLVM by the planned method
  ansible.builtin.include_tasks: "{{ component.method }}.yml"

- name: Have llvm-config and CMake link programs that find LLVM's libraries
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    files:
      bin/llvm-config: "{{ lookup('ansible.builtin.template', 'llvm-config.j2') }}"
      lib/cmake/llvm/LLVMConfig.cmake: "{{ lookup('ansible.builtin.file', 'LLVMConfig.cmake') }}"
    wraps:
      bin/llvm-config: bin/llvm-config.upstream
      lib/cmake/llvm/LLVMConfig.cmake: lib/cmake/llvm/LLVMConfigUpstream.cmake
