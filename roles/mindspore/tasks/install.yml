---
- name: Create MindSpore's Python environment
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"

- name: Install the wheels
  hostforge.stack.wheels:
    site: "{{ component.site }}"
    wheels: "{{ component.packages.wheels + component.packages.files }}"

- name: Build MindSpore from source
  ansible.builtin.include_tasks: source.yml
  when: component.method == 'source'

- name: Have MindSpore find its compiler
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    directory: lib/python{{ component.inputs.mindspore_python.split('.')[:2] | join('.') }}/site-packages
    files:
      hostforge_startup.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../core/files/hostforge_startup.py') }}"
      hostforge_mindspore.py: "{{ lookup('ansible.builtin.file', 'hostforge_mindspore.py') }}"
      hostforge_mindspore.pth: "{{ lookup('ansible.builtin.template', 'hostforge_mindspore.pth.j2') }}"

- name: Have activation set up the device toolkit
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    directory: etc/conda
    files:
      activate.d/hostforge.sh: "{{ lookup('ansible.builtin.template', 'activate.sh.j2') }}"
      deactivate.d/hostforge.sh: "{{ lookup('ansible.builtin.template', 'deactivate.sh.j2') }}"
  when: component.inputs.mindspore_target != 'cpu'

# MindSpore finds its CUDA through the nvcc on PATH.
- name: Put MindSpore's own nvcc in its environment
  hostforge.stack.links:
    site: "{{ component.site }}"
    links:
      bin/nvcc: "{{ component.uses['cuda.mindspore'] }}/bin/nvcc"
  when: component.inputs.mindspore_target == 'gpu'
