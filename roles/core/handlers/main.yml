---
# Has work only when the last of several hostforge roles in a play was skipped.
- name: Switch
  ansible.builtin.import_tasks: ../tasks/switch.yml
  when: "'deferred_in' in __core_survey.order"
