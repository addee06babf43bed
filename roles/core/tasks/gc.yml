---
- name: Begin
  ansible.builtin.import_tasks: begin.yml

- name: Free what no kept generation uses
  hostforge.stack.collect_garbage:
    root: "{{ __core_survey.order.root }}"
    host: "{{ __core_survey.order.host }}"
    keep: "{{ __core_survey.order.keep }}"
    dry_run: "{{ __core_survey.order.dry_run }}"
