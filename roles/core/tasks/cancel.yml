---
- name: Begin
  ansible.builtin.import_tasks: begin.yml

- name: End the running builds
  hostforge.stack.cancel_builds:
    directories: "{{ __core_survey.order.builds }}"
