DOCUMENTATION = """
module: builtin
short_description: Run a module of ansible.builtin on a host that is not trusted
description:
  - An action plugin. Its one option is the module's name, with that module's arguments.
  - The reply sets no facts, and is limited in size.
options: {}
"""
