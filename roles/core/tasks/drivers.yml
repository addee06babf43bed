---
- name: Give the host its files and a Python
  ansible.builtin.import_tasks: prepare.yml

- name: Run the user's drain tasks
  ansible.builtin.include_tasks: drain.yml
  when: __core_survey.order.drains

- name: Change the drivers as root
  vars:
    ansible_python_interpreter: "{{ __core_survey.order.python }}"
    # Not the keyword, which a role included from a role would inherit unrendered.
    ansible_become: "{{ __core_survey.order.becomes_for_root }}"
  environment: "{{ _core_plain_environment }}"
  block:
    - name: Install each driver
      ansible.builtin.include_role:
        name: hostforge.stack.{{ component.role }}
        tasks_from: driver
      loop: "{{ __core_survey.order.drivers }}"
      loop_control:
        loop_var: component  # noqa: loop-var-prefix
        label: "{{ component.name }}"

    - name: See whether a reboot is due
      hostforge.stack.builtin:
        stat:
          path: /run/hostforge-reboot-due
      register: __core_reboot_due

    - name: Stop until the host has been rebooted
      hostforge.stack.stop:
        message: The driver is installed, and a reboot is due.
        fix: "{{ __core_survey.order.reboot_obstacle }}"
      when: __core_reboot_due.stat.exists and __core_survey.order.reboot_obstacle != ''

    - name: Reboot
      hostforge.stack.builtin:
        reboot:
          msg: hostforge is rebooting this host to load a driver
          # Servers with many cards take minutes to reach their boot loader.
          reboot_timeout: 1800
      when: __core_reboot_due.stat.exists

  always:
    - name: Discard the unpacked installers
      hostforge.stack.discard:
        root: "{{ __core_survey.order.root }}"
        prefixes: "{{ __core_survey.order.new_prefixes }}"

- name: Plan again, now that the devices can be seen
  ansible.builtin.include_tasks: survey.yml
  vars:
    __core_again_after: drivers
