---
- name: Find an idle device
  hostforge.stack.idle_device:
    site: "{{ component.site }}"
    kind: "{{ component.inputs.mindspore_target }}"
  register: __mindspore_idle
  when: "'devices' in component.proved_for"

- name: Add tensors and train a layer with MindSpore
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.prefix }}/bin/python"
    program: "{{ lookup('ansible.builtin.file', 'prove_mindspore.py') }}"
    activates: "{{ component.inputs.mindspore_target != 'cpu' }}"
    files:
      listed_packages.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/listed_packages.py') }}"
    arguments: >-
      {{ [component.inputs.mindspore_packages | default([]) | to_json]
         + ([component.inputs.mindspore_target, __mindspore_idle.device] if 'devices' in component.proved_for else ['cpu']) }}
    version: "{{ component.reports }}"
    fix: Check mindspore_packages and the GLOG settings, or try another mindspore_version.
