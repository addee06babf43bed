---
- name: Build MindSpore
  hostforge.stack.build:
    site: "{{ component.site }}"
    build: "{{ component.build }}"
    steps:
      - name: Try nvcc with this compiler
        run: [nvcc, -ccbin, "{{ component.build.toolchain }}/bin/g++", kernel.cu, -o, kernel]
        trial: true
        when: "{{ __mindspore_cuda != '' }}"

      - name: Try linking LLVM with this compiler
        run: [python, trial.py, "{{ __mindspore_llvm }}"]
        trial: true
        when: "{{ __mindspore_llvm != '' }}"

      - name: Run build.sh
        run: >-
          {{ ['bash', 'run_build.sh', component.build.source, '-e', __mindspore_target, '-j@JOBS@',
              '-S', 'on' if component.options.gitee else 'off']
             + (['-V', component.inputs['build.sh -V']] if __mindspore_cuda else [])
             + (['-d'] if component.inputs.mindspore_build_type == 'Debug' else []) }}
        # build.sh only ever turns options on, and cannot patch a download twice. The objects stay.
        resets: [tree/CMakeCache.txt, tree/_deps]

      - name: Collect the result
        run: [sh, collect.sh, "{{ component.build.source }}", "{{ __mindspore_llvm }}"]
    path: "{{ [__mindspore_cuda ~ '/bin'] if __mindspore_cuda else [] }}"
    environment:
      # Its CMake takes Python only from an active environment.
      CONDA_PREFIX: "{{ component.build.toolchain }}"
      # Holds numa.h alone: the toolchain's other headers must not hide the bundled libraries'.
      CPLUS_INCLUDE_PATH: "{{ component.build.work }}/include"
      CXXFLAGS: "{{ component.inputs.mindspore_definitions | default([]) | map('regex_replace', '^', '-D') | join(' ') }}"
      LLVM_DIR: "{{ __mindspore_llvm and __mindspore_llvm ~ '/lib/cmake/llvm' }}"
      # Not read by the build: a change of toolkit must configure it again.
      HOSTFORGE_TOOLKIT: "{{ __mindspore_cuda ~ component.inputs.CANN | default('') }}"
      # Outside the tree, so that it outlasts `rebuild --clean`.
      MSLIBS_CACHE_PATH: "{{ component.build.work }}/third-party"
    files:
      trial.py: "{{ lookup('ansible.builtin.file', role_path ~ '/../llvm/files/prove_llvm.py') }}"
      jit.cpp: "{{ lookup('ansible.builtin.file', role_path ~ '/../llvm/files/jit.cpp') }}"
      kernel.cu: "{{ lookup('ansible.builtin.file', role_path ~ '/../cuda/files/kernel.cu') }}"
      run_build.sh: "{{ lookup('ansible.builtin.file', 'run_build.sh') }}"
      third-party.txt: |
        {% for file in component.site.offline_files if 'package' in file %}
        {{ file.package }} {{ file | hostforge.stack.delivered(component.site) }}
        {% endfor %}
      collect.sh: "{{ lookup('ansible.builtin.file', 'collect.sh') }}"
      device.sh: "{{ lookup('ansible.builtin.template', 'activate.sh.j2') if __mindspore_target != 'cpu' else '' }}"
    develop:
      PYTHONPATH: "{{ component.build.source }}/mindspore/python"
    known_failures: "{{ _mindspore_known_failures }}"
  vars:
    __mindspore_llvm: "{{ component.uses['llvm.mindspore'] | default('') }}"
    __mindspore_cuda: "{{ component.uses['cuda.mindspore'] | default('') }}"
    __mindspore_target: "{{ component.inputs.mindspore_target }}"
