---
- name: Compile a function with TVM, and run it
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.prefix }}/{{ component.interpreter }}"
    program: "{{ lookup('ansible.builtin.file', 'prove_tvm.py') }}"
    files:
      tvm_api.py: "{{ lookup('ansible.builtin.file', 'tvm_api.py') }}"
      listed_packages.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/listed_packages.py') }}"
      tvm_features.py: "{{ lookup('ansible.builtin.file', 'tvm_features.py') }}"
    arguments: ["{{ component.proved_for | combine(component.inputs, {'is_defective': component.is_defective}) | to_json }}"]
    version: "{{ component.reports }}"
    fix: Check tvm_packages for a package that replaces one of TVM's own, or try another tvm_version.
