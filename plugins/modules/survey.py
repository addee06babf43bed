DOCUMENTATION = """
module: survey
short_description: Probe a host and plan for it
description:
  - An action plugin. Makes one read-only call, and returns C(report) and the work C(order).
  - Reads C(core_operation), C(core_role) and C(core_companions), and its own last result in C(__core_survey).
"""
