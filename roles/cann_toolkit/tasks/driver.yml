---
- name: Check that every NPU is idle
  hostforge.stack.idle_device:
    site: "{{ component.site }}"
    kind: ascend
    every: true

- name: Install what compiles the kernel modules
  hostforge.stack.distro_packages:
    site: "{{ component.site }}"
    manager: "{{ component.options.manager }}"
    packages: "{{ component.options.packages }}"
  when: "'packages' in component.options"

- name: Add the group that owns the devices
  hostforge.stack.builtin:
    group:
      name: HwHiAiUser

- name: Add the user that the driver runs as
  hostforge.stack.builtin:
    user:
      name: HwHiAiUser
      group: HwHiAiUser

- name: Take the installers out of the zip
  hostforge.stack.keep_installer:
    site: "{{ component.site }}"
    file: "{{ component.packages.files | first }}"
    member: "*-{{ item.part }}_*.run"
    name: "{{ item.part }}.run"
  loop: "{{ component.options.steps }}"
  register: __cann_toolkit_installers

# On a fresh host the driver comes first, and over an install the firmware. Status 2 asks for a reboot.
- name: Install the driver and the firmware
  hostforge.stack.vendor_installer:
    site: "{{ component.site }}"
    installer: "{{ component.prefix }}/installers/{{ item.item.part }}.run"
    arguments: "{{ [item.item.mode, '--quiet'] + (['--install-for-all'] if item.item == __cann_toolkit_fresh else []) }}"
    succeeds_with: [0, 2]
    expects:
      file: "{{ component.options.path }}/{{ item.item.part }}/version.info"
      line: Version={{ item.original.removesuffix('.run').split('_')[1] }}
    vendor_log: /var/log/ascend_seclog/ascend_install.log
  loop: "{{ __cann_toolkit_installers.results }}"
  loop_control:
    label: "{{ item.original }}"
    break_when: __cann_toolkit_step is failed
  register: __cann_toolkit_step
  vars:
    __cann_toolkit_fresh: {part: driver, mode: --full}

- name: Ask for a reboot
  ansible.builtin.include_role:
    name: hostforge.stack.core
    tasks_from: reboot_due
