---
- name: Install the driver and the kernel's headers, and hold the driver's version
  hostforge.stack.nvidia_driver:
    site: "{{ component.site }}"
    version: "{{ component.version }}"
    manager: "{{ component.options.manager }}"
    first: "{{ component.options.first }}"
    together: "{{ component.options.together }}"
    others: "{{ component.options.others }}"
    replaces: "{{ component.options.replaces }}"
    stream: "{{ component.options.stream }}"
    repository: "{{ component.options.repository | combine({'key': component.packages.files | first}) }}"
    unfinished: "{{ _cuda_driver_record }}.unfinished"
  register: __cuda_driver

- name: Keep nouveau off the GPUs
  hostforge.stack.builtin:
    copy:
      content: |
        # Written by hostforge: NVIDIA's driver cannot take a GPU that nouveau has.
        blacklist nouveau
        options nouveau modeset=0
      dest: /etc/modprobe.d/hostforge-nouveau.conf
      mode: "0644"

- name: Build the module for this kernel, rebuild the initramfs, and load the driver if nothing is in its way
  hostforge.stack.builtin:
    script:
      cmd: >-
        activate_driver.sh {{ __cuda_driver.version | quote }} {{ component.options.modules }}
        {{ component.options.fabric_manager | int }}
      executable: /bin/sh
  register: __cuda_activation
  changed_when: true
  failed_when: false  # The next task says why, with a fix.

- name: Stop if the driver cannot be loaded
  hostforge.stack.stop:
    message: "Driver {{ __cuda_driver.version }} is installed, but cannot be used: {{ __cuda_output[-3:] | join(' ') }}"
    fix: Mend that, or set cuda_driver_version to a release that builds for this kernel, and apply again.
  vars:
    __cuda_output: "{{ __cuda_activation.stdout_lines + __cuda_activation.stderr_lines | reject('match', 'Shared connection') | list }}"
  when: __cuda_activation.rc != 0

- name: Ask for a reboot
  ansible.builtin.include_role:
    name: hostforge.stack.core
    tasks_from: reboot_due
  when: "'reboot needed' in __cuda_activation.stdout"

- name: Record that this driver is hostforge's, and whole
  hostforge.stack.builtin:
    command:
      argv: [mv, "{{ _cuda_driver_record }}.unfinished", "{{ _cuda_driver_record }}"]
      removes: "{{ _cuda_driver_record }}.unfinished"
