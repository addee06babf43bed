DOCUMENTATION = """
module: deliver
short_description: Download files on the controller and send them to a host
description:
  - An action plugin. Needs no Python on the host, and checks digests at both ends.
options:
  root: {description: The hostforge root., type: str, required: true}
  host: {description: The host's own name., type: str, required: true}
  files: {description: Files from the plan., type: list, elements: dict, required: true}
  runtime: {description: The Python to install if the host has none., type: dict, required: true}
"""
