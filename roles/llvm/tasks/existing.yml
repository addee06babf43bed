---
- name: Install the libraries that LLVM links, if the host has no compiler
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"
    subdirectory: toolchain

- name: Link the host's LLVM tools into the prefix
  hostforge.stack.links:
    site: "{{ component.site }}"
    links: "{{ component.options.compiler | combine({'bin/llvm-config': component.inputs['llvm-config']}) }}"
    gather:
      bin: "{{ [component.inputs['llvm-config'] | dirname] | product(_llvm_tools) | map('path_join') if
               component.inputs['llvm-config'] is search('/llvm-config$') else [] }}"
