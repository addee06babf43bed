---
- name: Create graph-autofusion's Python environment
  hostforge.stack.conda_prefix:
    site: "{{ component.site }}"
    packages: "{{ component.packages.conda }}"

- name: Install its Python requirements
  hostforge.stack.wheels:
    site: "{{ component.site }}"
    wheels: "{{ component.packages.wheels }}"

- name: Build the package
  block:
    # check_env.sh counts each missing Python package as an error, so it comes after them.
    - name: Build graph-autofusion
      hostforge.stack.build:
        site: "{{ component.site }}"
        build: "{{ component.build }}"
        steps:
          - name: Lay out the sources
            run: "{{ ['sh', 'prepare.sh', component.build.source] + __graph_autofusion_third_party }}"
          - name: Run check_env.sh
            run: [bash, upstream.sh, check]
          - name: Run build.sh --pkg
            run: [bash, upstream.sh, package, "--build-type={{ component.inputs.graph_autofusion_build_type }}"]
            # CMake stays with the toolkit and the build type that it first saw.
            resets: [tree/graph-autofusion/build]
        environment: "{{ _graph_autofusion_environment }}"
        files:
          prepare.sh: "{{ lookup('ansible.builtin.file', 'prepare.sh') }}"
          upstream.sh: "{{ lookup('ansible.builtin.file', 'upstream.sh') }}"
        known_failures: "{{ _graph_autofusion_known_failures }}"
      vars:
        __graph_autofusion_third_party: >-
          {{ (component.packages.files + component.site.offline_files) | map('hostforge.stack.delivered', component.site) | list }}

  always:
    - name: Report what check_env.sh found
      hostforge.stack.autofusion_results:
        site: "{{ component.site }}"
        directory: "{{ component.build.work }}/checks"
      when: "'made' not in component.build"
