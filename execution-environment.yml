---
# An image for AWX and ansible-runner, with this checkout's wheel in it. See docs/awx.md.
version: 3

images:
  base_image:
    name: docker.io/library/python:3.15-slim

options:
  package_manager_path: /usr/bin/apt-get
  skip_pip_install: true

dependencies:
  python_interpreter:
    python_path: /usr/local/bin/python3
  system:
    - git
    - openssh-client

additional_build_files:
  - {src: dist/hostforge-*.whl, dest: hostforge}
  - {src: constraints.txt, dest: hostforge}

additional_build_steps:
  prepend_base:
    - RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates
  append_base:
    # The wheel carries the collection, and brings ansible-core and ansible-runner.
    - COPY _build/hostforge /output/hostforge
    - RUN $PYCMD -m pip install --no-cache-dir --constraint /output/hostforge/constraints.txt /output/hostforge/*.whl
  append_final:
    # ansible-runner turns host key checks off unless it finds this set.
    - ENV ANSIBLE_HOST_KEY_CHECKING=true
    - ENV ANSIBLE_PIPELINING=true ANSIBLE_FORKS=20 LC_ALL=C.UTF-8
    - ENV ANSIBLE_INVENTORY_UNPARSED_FAILED=true ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=true
    - ENV ANSIBLE_HOST_PATTERN_MISMATCH=error
