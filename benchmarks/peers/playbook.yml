---
- name: Install and prove the stack
  hosts: all
  gather_facts: false
  tasks:
    - name: Check the system, the disk and the GPUs
      ansible.builtin.raw: "{{ preflight }}"
      changed_when: false

    - name: Upload the installer, specs and proofs
      ansible.builtin.copy:
        src: "{{ kit }}"
        dest: /opt/stack/
        mode: "0644"
      register: uploaded

    - name: Unpack them
      ansible.builtin.shell: tar -C /opt -xf /opt/stack/kit.tar && mkdir -p /opt/stack/current  # noqa: command-instead-of-module
      when: uploaded is changed  # noqa: no-handler
      changed_when: true

    - name: Install and prove each component that is missing or has drifted
      ansible.builtin.command:
        argv: [sh, /opt/stack/kit/install.sh, "{{ mirror }}", "{{ item }}"]
      loop: "{{ components }}"
      register: installed
      changed_when: installed.stdout != ""

    - name: Link each component
      ansible.builtin.file:
        path: /opt/stack/current/{{ item }}
        src: /opt/stack/{{ item }}
        state: link
      loop: "{{ components }}"

    - name: Write env.sh
      ansible.builtin.template:
        src: env.sh.j2
        dest: /opt/stack/env.sh
        mode: "0644"
