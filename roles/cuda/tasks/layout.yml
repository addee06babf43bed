---
- name: List the files of Debian's toolkit, which has no folder of its own
  hostforge.stack.builtin:
    command:
      argv: "{{ ['dpkg-query', '--listfiles'] + _cuda_debian_packages }}"
  environment: "{{ _core_plain_environment }}"
  register: __cuda_files
  changed_when: false
  when: component.options.debian | default(false)

# The toolkit may be the system's, so cuDNN joins it in folders of links.
- name: Link the toolkit and cuDNN into the prefix
  hostforge.stack.links:
    site: "{{ component.site }}"
    links: >-
      {{ component.options.compiler | combine(
           {'nvvm': '/usr/lib/cuda/nvvm' if __cuda_listed else 'toolkit/nvvm'},
           {'toolkit': component.options.home} if 'home' in component.options else {},
           {'toolkit/lib64': 'lib'} if component.method == 'archive' else {}) }}
    gather:
      bin: "{{ _cuda_tools | map('regex_replace', '^', 'toolkit/bin/') }}"
      include: "{{ ['toolchain/include/cudnn*'] + (__cuda_headers or ['toolkit/include/*']) }}"
      lib64: >-
        {{ ['toolchain/lib/libcudnn*', 'toolchain/lib/libcublas*.so.*'] + (__cuda_libraries or ['toolkit/lib64/*']) }}
  vars:
    __cuda_listed: "{{ __cuda_files.stdout_lines | default([]) }}"
    __cuda_headers: "{{ __cuda_listed | select('match', '/usr/include/[^/]+$') }}"
    __cuda_libraries: "{{ __cuda_listed | select('match', '/usr/lib/[^/]+-linux-gnu/(lib[^/]+|stubs)$') }}"
