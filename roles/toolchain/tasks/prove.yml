---
- name: Build a C and C++ project with CMake, and run it
  hostforge.stack.proof:
    site: "{{ component.site }}"
    program: "{{ lookup('ansible.builtin.file', 'prove_toolchain.py') }}"
    arguments: ["{{ component.prefix }}"]
    version: "{{ component.reports }}"
    fix: Try another toolchain_version.
