---
- name: Check the number of hosts
  ansible.builtin.import_tasks: limit.yml

- name: Probe and plan
  ansible.builtin.import_tasks: survey.yml

# Unlike a skipped task, this costs no worker process.
- name: Stop here if there is nothing to do
  ansible.builtin.meta: end_role
  when: not __core_survey.order
