---
- name: Probe and plan
  hostforge.stack.survey:
  register: __core_survey
