---
- name: Check the number of hosts
  ansible.builtin.import_tasks: limit.yml

- name: Describe the host
  hostforge.stack.describe:
    operation: "{{ core_operation }}"
  register: __core_described

- name: Resolve for every host
  hostforge.stack.pin:
    operation: "{{ core_operation }}"
    described: __core_described
  register: __core_pinned
  run_once: true  # noqa: run-once[task]

- name: Report
  hostforge.stack.pin_outcome:
    outcome: "{{ __core_pinned.outcomes[inventory_hostname] }}"
