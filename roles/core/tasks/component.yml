---
- name: Bring up one component
  vars:
    component: "{{ __core_survey.order.components[__core_name] }}"  # noqa: var-naming[no-role-prefix]
  when: __core_name in __core_survey.order.components
  block:
    - name: Install the component
      ansible.builtin.include_role:
        name: hostforge.stack.{{ component.role }}
        tasks_from: "{{ component.install_tasks }}"
      vars:
        ansible_python_interpreter: "{{ __core_survey.order.python }}"
      when: component.installs

    - name: Put the component in place
      ansible.builtin.include_tasks: place.yml
      when: component.places

    - name: Prove the component
      ansible.builtin.include_role:
        name: hostforge.stack.{{ component.role }}
        tasks_from: prove
      vars:
        ansible_python_interpreter: "{{ __core_survey.order.python }}"

    - name: Write the receipt
      hostforge.stack.receipt:
        site: "{{ component.site }}"
        receipt: "{{ component.receipt }}"
        witnesses: "{{ component.witnesses }}"
      when: component.installs

    # The tasks above may only have been queued: see planner/queueing.py.
    - name: Run the queued installs and proofs side by side
      hostforge.stack.run_queue:
        queue: "{{ component.ends_queue }}"
      when: component.ends_queue | length > 0

    - name: Share the build
      hostforge.stack.share_build:
        site: "{{ component.site }}"
        build: "{{ component.build }}"
      when: "'share' in component.build and 'made' not in component.build"
