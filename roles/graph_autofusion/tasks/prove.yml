---
# The tests load the installed libraries, so they come after the install.
- name: Run upstream's tests on a new build
  ansible.builtin.include_tasks: tests.yml
  when: component.installs and 'graph_autofusion_tests' in component.inputs

- name: Load SuperKernel, and run its parser
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.prefix }}/bin/python"
    program: "{{ lookup('ansible.builtin.file', 'prove_autofusion.py') }}"
    files:
      cann_home.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../cann_toolkit/files/cann_home.py') }}"
      listed_packages.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/listed_packages.py') }}"
    arguments:
      - "{{ 'pylocal' if 'graph_autofusion_pylocal' in component.inputs else 'environment' }}"
      - "{{ component.inputs.graph_autofusion_packages | default([]) | to_json }}"
    version: "{{ component.reports }}"
    fix: Check that this source fits the host's CANN.
