---
# Never ends the play. Its condition is evaluated once, with no worker process, and an error in it stops the run.
- name: Refuse more hosts than one run can take
  ansible.builtin.meta: end_play
  when: >-
    ansible_play_hosts_all | length > 2000
    and undef('The run has ' ~ ansible_play_hosts_all | length ~ ' hosts, and the limit is 2,000.')
