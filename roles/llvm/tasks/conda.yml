---
- name: Install the conda packages
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"

- name: Give its own compiler, if it has one, the usual names
  hostforge.stack.links:
    site: "{{ component.site }}"
    links: "{{ component.options.compiler }}"
