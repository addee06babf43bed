---
# For a role's driver.yml. A boot empties /run.
- name: Note that a reboot is due
  hostforge.stack.builtin:
    copy:
      content: "{{ component.name }}\n"
      dest: /run/hostforge-reboot-due
      mode: "0644"
