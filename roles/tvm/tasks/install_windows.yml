---
- name: Create TVM's Python environment
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"

- name: Install the wheels
  hostforge.stack.wheels:
    site: "{{ component.site }}"
    wheels: "{{ component.packages.wheels + component.packages.files }}"

- name: Build TVM from source
  ansible.builtin.include_tasks: source_windows.yml
  when: component.method == 'source'

# Copies, since a repair replaces the prefixes that they come from.
- name: Bring the DLLs of LLVM and CUDA that TVM loads
  hostforge.stack.copy_files:
    site: "{{ component.site }}"
    gather:
      Library/bin: "{{ (__tvm_from_llvm + __tvm_from_cuda) | map('join', '/') }}"
  vars:
    __tvm_from_llvm: "{{ [component.uses.llvm] | product(_tvm_llvm_dlls) | list if 'llvm' in component.uses else [] }}"
    __tvm_from_cuda: "{{ [_tvm_windows_cuda] | product(['bin', 'bin/x64'], _tvm_cuda_dlls) | list if _tvm_windows_cuda else [] }}"
  when: component.uses | length > 0

- name: Have Python find TVM and its DLLs, activated or not
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    directory: Lib/site-packages
    files:
      tvm_dlls.py: "{{ lookup('ansible.builtin.file', 'tvm_dlls.py') }}"
      # Python passes over a folder that is not there, as this one is not for a wheel.
      tvm.pth: "../../tvm/python\nimport tvm_dlls"
