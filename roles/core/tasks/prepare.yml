---
- name: Download and send files
  hostforge.stack.deliver:
    root: "{{ __core_survey.order.root }}"
    host: "{{ __core_survey.order.host }}"
    files: "{{ __core_survey.order.files }}"
    runtime: "{{ __core_survey.order.runtime }}"

- name: Finish an interrupted change of distribution packages
  hostforge.stack.distro_packages:
    site: "{{ __core_survey.order.unfinished.site }}"
    manager: "{{ __core_survey.order.unfinished.manager }}"
    packages: "{{ __core_survey.order.unfinished.packages }}"
  become: "{{ true if not __core_survey.order.is_root else omit }}"
  when: __core_survey.order.unfinished | length > 0
