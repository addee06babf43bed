---
- name: Create an environment with conda, and run a program in it
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.prefix }}/{{ component.interpreter }}"
    program: "{{ lookup('ansible.builtin.file', 'prove_conda.py') }}"
    files:
      conda_session.py: "{{ lookup('ansible.builtin.file', 'conda_session.py') }}"
    version: "{{ component.reports }}"
    fix: Try another conda_version.
  when: component.name == 'conda'

- name: Check the environment against its specification
  hostforge.stack.proof:
    site: "{{ component.site }}"
    python: "{{ component.site.root }}/prefixes/{{ component.site.environment.conda.prefix }}/{{ component.interpreter }}"
    program: "{{ lookup('ansible.builtin.file', 'prove_environment.py') }}"
    files:
      conda_session.py: "{{ lookup('ansible.builtin.file', 'conda_session.py') }}"
      listed_packages.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/listed_packages.py') }}"
    arguments:
      - "{{ component.prefix }}"
      - "{{ component.inputs.packages | default([]) | to_json }}"
      - "{{ component.inputs.pip | default([]) | to_json }}"
    version: ""
    fix: Correct this environment in conda_environments.
  when: component.name != 'conda'
