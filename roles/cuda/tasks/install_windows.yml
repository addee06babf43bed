---
- name: Unpack NVIDIA's archives into one toolkit
  hostforge.stack.unpack:
    site: "{{ component.site }}"
    archives: "{{ component.packages.files }}"
  when: component.method == 'archive'

# With no subpackage named, -s installs everything, the driver too. -n forbids a reboot.
- name: Run NVIDIA's installer for the toolkit alone
  hostforge.stack.vendor_installer:
    site: "{{ component.site }}"
    installer: "{{ component.packages.files | first | hostforge.stack.delivered(component.site) }}"
    arguments: "{{ ['-s'] + component.options.subpackages + ['-n'] }}"
    expects:
      file: "{{ component.inputs.home }}/bin/nvcc.exe"
  when: component.method == 'installer' and component.options.subpackages | length > 0

# Early archives have them in lib, where neither nvcc nor TVM looks.
- name: Put the import libraries where the installer has them
  hostforge.stack.copy_files:
    site: "{{ component.site }}"
    gather:
      lib/x64: ["lib/*.lib"]
  when: component.method == 'archive'
