---
- name: Test the package
  vars:
    __graph_autofusion_fetched_to: "{{ component.options.coverage_directory }}/{{ inventory_hostname }}/"
    __graph_autofusion_options: >-
      {{ ['--build-type=' ~ component.inputs.graph_autofusion_build_type]
         + (['-c'] if 'graph_autofusion_coverage' in component.inputs and item != 'examples' else []) }}
  block:
    - name: Run each suite
      hostforge.stack.build:
        site: "{{ component.site }}"
        build: "{{ component.build | combine({'identity': component.build.identity ~ '-' ~ item, 'clean': false}) }}"
        steps:
          - name: Run the {{ item }} tests
            run: "{{ ['bash', 'upstream.sh', item] + _graph_autofusion_suites[item] + __graph_autofusion_options }}"
        environment: "{{ _graph_autofusion_environment }}"
        known_failures: "{{ _graph_autofusion_known_failures }}"
      loop: "{{ component.inputs.graph_autofusion_tests | sort(reverse=true) }}"

  always:
    - name: Report the tests' results
      hostforge.stack.autofusion_results:
        site: "{{ component.site }}"
        directory: "{{ component.build.work }}/tests"
        fetched_to: "{{ __graph_autofusion_fetched_to }}"
      register: __graph_autofusion_results

    - name: Fetch the coverage files
      hostforge.stack.fetch:
        files: "{{ __graph_autofusion_results.coverage }}"
        directory: "{{ __graph_autofusion_fetched_to }}"
