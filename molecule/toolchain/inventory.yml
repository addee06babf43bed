---
all:
  hosts:
    toolchain-plain:
      lab_system: debian11-no-python
      ansible_user: plain
      toolchain_version: "13"
