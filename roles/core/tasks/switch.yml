---
- name: Switch to the new generation
  hostforge.stack.generation:
    root: "{{ __core_survey.order.root }}"
    host: "{{ __core_survey.order.host }}"
    generation: "{{ __core_survey.order.generation }}"
  when: __core_survey.order.switches
