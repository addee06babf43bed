---
- name: Converge
  hosts: all
  gather_facts: false
  roles: [hostforge.stack.toolchain]
