---
- name: Put back what was changed in place
  ansible.builtin.include_tasks: place.yml
  loop: "{{ __core_survey.order.put_back }}"
  loop_control:
    loop_var: component  # noqa: loop-var-prefix
    label: "{{ component.name }}"

- name: Discard what was not proved
  hostforge.stack.discard:
    root: "{{ __core_survey.order.root }}"
    prefixes: "{{ __core_survey.order.new_prefixes }}"
  when: __core_survey.order.new_prefixes | length > 0
  failed_when: false  # The host may have failed before it had a Python. `gc` takes what is left.

# A host whose driver is half changed must get no work.
- name: Run the user's resume tasks
  ansible.builtin.include_tasks: resume.yml
  when: __core_drained | default(false) and not __core_survey.order.has_driver_work
