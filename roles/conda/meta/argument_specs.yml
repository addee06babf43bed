---
argument_specs:
  main:
    short_description: A real conda on conda-forge alone, and your own environments
    options:
      conda_version:
        type: str
        description: A version or its beginning. Unset, the host keeps what it has, or gets the newest in the tables.
      conda_method:
        type: str
        default: auto
        choices: [auto, conda]
        description: Both install conda-forge's package with micromamba.
      conda_environments:
        type: list
        elements: raw
        default: []
        description: >-
          Your own environments. Each is the path of an environment.yml on the controller, or a mapping of
          `name`, `file`, `packages` (conda), `pip` and `variables` (literal values). A changed one is made anew.
