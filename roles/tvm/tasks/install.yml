---
# A wheel needs no more than its environment. A build makes that while it compiles.
- name: Install TVM
  ansible.builtin.include_tasks:
    file: "{{ 'source' if component.method == 'source' else 'environment' }}.yml"
