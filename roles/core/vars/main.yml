---
# For tasks on Ansible's own modules, which would run with whatever the login scripts have set.
_core_plain_environment:
  PYTHONHOME: ""
  PYTHONPATH: ""
  LD_LIBRARY_PATH: ""
  LC_ALL: C
