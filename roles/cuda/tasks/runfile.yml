---
- name: Write the script that keeps the installer to its folder
  hostforge.stack.write_files:
    site: "{{ component.site }}"
    files:
      cuda-installer: "{{ lookup('ansible.builtin.file', 'run_runfile.sh') }}"

# Without --toolkit, --silent installs the driver too. --override is for a host whose own GCC is too new, or absent.
- name: Run NVIDIA's installer for the toolkit alone
  hostforge.stack.vendor_installer:
    site: "{{ component.site }}"
    installer: "{{ component.prefix }}/cuda-installer"
    arguments:
      - "{{ component.version }}"
      - "{{ component.packages.files | first | hostforge.stack.delivered(component.site) }}"
      - --silent
      - --toolkit
      - --override
      - --no-man-page
      - --installpath={{ component.prefix }}/toolkit
      - --tmpdir={{ component.site.root }}/tmp
    environment:
      LD_LIBRARY_PATH: "{{ component.prefix }}/toolchain/lib"
    expects:
      file: "{{ component.prefix }}/toolkit/bin/nvcc"

- name: Lay the toolkit out
  ansible.builtin.include_tasks: layout.yml
