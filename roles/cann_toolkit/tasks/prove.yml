---
- name: Find an idle NPU
  hostforge.stack.idle_device:
    site: "{{ component.site }}"
    kind: ascend
  register: __cann_toolkit_idle
  when: component.proved_for.npus > 0

- name: Compile a program against CANN, and run it
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.prefix }}/bin/python"
    program: "{{ lookup('ansible.builtin.file', 'prove_cann.py') }}"
    files:
      cann_home.py: "{{ lookup('ansible.builtin.file', 'cann_home.py') }}"
      half_floats.c: "{{ lookup('ansible.builtin.file', 'half_floats.c') }}"
      listed_packages.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/listed_packages.py') }}"
    arguments:
      - "{{ component.prefix }}"
      - "{{ __cann_toolkit_idle.device | default('') }}"
      - "{{ component.inputs.cann_toolkit_packages | default([]) | to_json }}"
    version: "{{ component.reports }}"
    fix: >-
      With an NPU, check `npu-smi info` and that this user may open /dev/davinci*. For a missing module,
      add it to cann_toolkit_packages.
