---
- name: Install GCC, binutils, CMake, Ninja and Make
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"
    subdirectory: packages

- name: Install CMake and Ninja where they come as wheels
  hostforge.stack.wheels:
    site: "{{ component.site }}"
    wheels: "{{ component.packages.wheels }}"
    subdirectory: packages
  when: component.packages.wheels | length > 0

- name: Write the compilers' wrappers
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    directory: compiler
    files: "{{ dict(_toolchain_compilers | product([lookup('ansible.builtin.template', 'compiler.j2')])) }}"

# packages/bin also has the programs of CMake's dependencies, which must stay off PATH.
# compiler/ and cmake/ go first on PATH where the host's own are too old.
- name: Link the tools under their usual names
  hostforge.stack.links:
    site: "{{ component.site }}"
    links: >-
      {{ dict(_toolchain_tools | map('regex_replace', '^', 'bin/')
              | zip(_toolchain_tools | map('regex_replace', '^', '../packages/bin/' ~ component.options.triplet ~ '-'))) }}
    gather:
      cmake: [packages/bin/cmake, packages/bin/cpack, packages/bin/ctest]
      bin: ["compiler/*", "cmake/*", packages/bin/make, packages/bin/ninja]
