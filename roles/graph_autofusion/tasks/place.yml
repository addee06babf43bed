---
# With the toolkit's own copy still there, an installer that did nothing would pass for one that worked.
- name: Take out the copy that the toolkit has
  ansible.builtin.include_tasks: unplace.yml
  vars:
    leftovers: ["{{ component.placement }}"]  # noqa: var-naming[no-role-prefix]

- name: Install the package into the toolkit
  hostforge.stack.vendor_installer:
    site: "{{ component.site }}"
    installer: "{{ component.prefix }}/installers/package.run"
    arguments: >-
      {{ ['--full', '--quiet', '--install-for-all', '--install-path=' ~ component.placement.path]
         + (['--pylocal'] if 'graph_autofusion_pylocal' in component.inputs else []) }}
    path: ["{{ component.prefix }}/bin"]
    environment:
      # Without root or --pylocal it runs `pip3 install --user`, which must not reach ~/.local.
      PYTHONUSERBASE: "{{ component.prefix }}"
    expects:
      file: "{{ component.placement.directory }}/share/info/graph_autofusion/ascend_install.info"
    vendor_log: "{{ '' if component.is_root else '~' }}/var/log/ascend_seclog/ascend_install.log"
