---
- name: Install the toolkit's packages, and none of a driver
  hostforge.stack.distro_packages:
    site: "{{ component.site }}"
    manager: "{{ component.options.manager }}"
    packages: "{{ component.options.packages }}"
    repository: "{{ component.options.repository | combine({'key': component.packages.files | first | default({})}) }}"
    never: "{{ component.options.never }}"
    placeholder: "{{ component.options.placeholder | default(omit) }}"
  become: "{{ true if not component.is_root else omit }}"

- name: Lay the toolkit out
  ansible.builtin.include_tasks: layout.yml
