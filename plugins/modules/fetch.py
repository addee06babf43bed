DOCUMENTATION = """
module: fetch
short_description: Copy files from a Linux host to the controller
description:
  - An action plugin. Unlike the builtin one, it works where a login script prints.
options:
  files: {description: Their paths on the host., type: list, elements: str, required: true}
  directory: {description: Where they go. Each keeps its own name., type: str, required: true}
"""
