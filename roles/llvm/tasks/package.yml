---
- name: Install the LLVM packages and a compiler
  hostforge.stack.distro_packages:
    site: "{{ component.site }}"
    manager: "{{ component.options.manager }}"
    packages: "{{ component.options.packages }}"
    repository: >-
      {{ component.options.repository | combine({'key': component.packages.files | first})
         if 'repository' in component.options else omit }}
  become: "{{ true if not component.is_root else omit }}"

- name: Link the packages' tools into the prefix
  hostforge.stack.links:
    site: "{{ component.site }}"
    links:
      bin/llvm-config: "{{ component.options.llvm_config }}"
    gather:
      bin: "{{ [component.options.llvm_config | dirname] | product(_llvm_tools) | map('path_join') }}"
