---
- name: Create TVM's Python environment
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"

- name: Install the wheels
  hostforge.stack.wheels:
    site: "{{ component.site }}"
    wheels: "{{ component.packages.wheels + component.packages.files }}"

- name: Have TVM find its tools, and keep CANN's fork of TVM from hiding it
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    directory: "{{ _tvm_site_packages }}"
    files:
      without_cann.pth: "{{ lookup('ansible.builtin.file', 'without_cann.pth') }}"
      hostforge_startup.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/hostforge_startup.py') }}"
      hostforge_tvm.py: "{{ lookup('ansible.builtin.file', 'hostforge_tvm.py') }}"
      hostforge_tvm.pth: "{{ lookup('ansible.builtin.template', 'hostforge_tvm.pth.j2') }}"

# The wheel's CUDA runtime has $ORIGIN as its RUNPATH, which stops the loader from using Python's RPATH.
- name: Link libcudart beside the wheel's libraries
  hostforge.stack.links:
    site: "{{ component.site }}"
    gather: "{{ {_tvm_site_packages ~ '/tvm/lib': ['lib/libcudart.so.*']} }}"
  when: component.method == 'wheel' and 'tvm_cuda' in component.inputs
