---
- name: Install the CUDA toolkit, with a compiler if it accepts neither the host's nor the toolchain's
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"
    subdirectory: toolkit

# conda-forge keeps headers and libraries under targets/, where builds that take CUDA_HOME do not look.
- name: Lay the toolkit out as NVIDIA's installer does
  hostforge.stack.links:
    site: "{{ component.site }}"
    links: "{{ component.options.compiler | combine(__cuda_layout) }}"
    gather:
      bin: "{{ _cuda_tools | map('regex_replace', '^', 'toolkit/bin/') }}"
      include: ["toolkit/include/cudnn*"]
      lib64: ["toolkit/lib/libcudnn*"]
  vars:
    __cuda_layout:
      include: toolkit/targets/{{ component.options.target }}/include
      lib64: toolkit/targets/{{ component.options.target }}/lib
      nvvm: toolkit/nvvm
