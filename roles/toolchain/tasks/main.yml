---
# The core role probes and plans, then comes back for install.yml and prove.yml if there is work.
- name: Converge the toolchain
  ansible.builtin.include_role:
    name: hostforge.stack.core
    rolespec_validate: false
  vars:
    core_role: toolchain
