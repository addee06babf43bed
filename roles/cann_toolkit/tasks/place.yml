---
- name: Run Huawei's installers
  vars:
    __cann_toolkit: "{{ component.placement }}"
    __cann_toolkit_records: "{{ __cann_toolkit.directory }}/{{ 'aarch64' if 'aarch64' in component.inputs.platform else 'x86_64' }}-linux"
    __cann_toolkit_logs: "{{ '' if component.is_root else '~' }}/var/log/ascend_seclog"
    # --quiet accepts the licence. Without --install-for-all, only the driver's group may install or use it.
    __cann_toolkit_arguments: [--install, --quiet, --nox11, --install-for-all, "--install-path={{ __cann_toolkit.path }}"]
  block:
    - name: Make the directories above the install path
      hostforge.stack.builtin:
        command:
          argv: [sh, -c, 'umask 022 && mkdir -p "$0"', "{{ __cann_toolkit.path | dirname }}"]
          creates: "{{ __cann_toolkit.path | dirname }}"
      environment: "{{ _core_plain_environment }}"

    - name: Install the toolkit
      hostforge.stack.vendor_installer:
        site: "{{ component.site }}"
        installer: "{{ component.prefix }}/installers/toolkit.run"
        arguments: "{{ __cann_toolkit_arguments }}"
        path: ["{{ component.prefix }}/bin", "{{ component.prefix }}/compiler"]
        expects:
          file: "{{ __cann_toolkit_records }}/ascend_toolkit_install.info"
          line: version={{ __cann_toolkit.version }}
        vendor_log: "{{ __cann_toolkit_logs }}/ascend_toolkit_install.log"

    - name: Install the operators
      hostforge.stack.vendor_installer:
        site: "{{ component.site }}"
        installer: "{{ component.prefix }}/installers/ops.run"
        arguments: "{{ __cann_toolkit_arguments }}"
        path: ["{{ component.prefix }}/bin", "{{ component.prefix }}/compiler"]
        expects: "{{ __cann_toolkit_ops_record if __cann_toolkit.has_ops_record else __cann_toolkit_kernels_record }}"
        vendor_log: "{{ __cann_toolkit_logs }}/ascend_ops_{{ __cann_toolkit.soc }}_install.log"
      vars:
        __cann_toolkit_ops_record:
          file: "{{ __cann_toolkit_records }}/ascend_ops_install.info"
          line: package_name=Ascend-cann-{{ __cann_toolkit.soc }}-ops
        __cann_toolkit_kernels_record:
          file: "{{ __cann_toolkit.directory }}/opp_kernel/version.info"
      when: __cann_toolkit.soc != 'none'
