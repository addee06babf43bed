---
- name: Give the host its files and a Python
  ansible.builtin.import_tasks: prepare.yml

- name: Take out what was installed in place
  ansible.builtin.include_tasks: place.yml
  loop: "{{ __core_survey.order.leaving }}"
  loop_control:
    loop_var: component  # noqa: loop-var-prefix
    label: "{{ component.name }}"

# Ansible runs includes in the order in which it first meets them, so every host goes through the same list.
- name: Install and prove each component
  ansible.builtin.include_tasks: component.yml
  loop: "{{ __core_rollout.components }}"
  loop_control:
    loop_var: __core_name

- name: Run the user's drain tasks
  ansible.builtin.include_tasks: drain.yml
  when: __core_survey.order.replaces and __core_survey.order.drains and 'deferred_in' not in __core_survey.order

# Roles listed together make one generation, so all but the last leave the switch to it.
- name: Switch
  ansible.builtin.import_tasks: switch.yml
  when: "'deferred_in' not in __core_survey.order"

- name: Leave the switch to the next role
  ansible.builtin.debug:
    msg: The roles listed together make one generation.
  when: "'deferred_in' in __core_survey.order"
  changed_when: true
  notify: Switch to the new generation
