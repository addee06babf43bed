---
_graph_autofusion_suites:
  unit: [-u]
  system: [-s]
  examples: [--run_example, "--npu-arch={{ component.options.npu_arch }}"]

_graph_autofusion_environment:
  HOSTFORGE_CANN: "{{ component.uses.cann_toolkit }}"
  PIP_FIND_LINKS: >-
    {{ component.build.toolchain_wheels | map('hostforge.stack.delivered', component.site) | map('dirname') | join(' ') }}

_graph_autofusion_known_failures:
  - pattern: "ERRORS: "
    fix: check_env.sh found errors. Add a missing Python package to graph_autofusion_packages.
  - pattern: "Could not resolve host|Each download failed|Failed to clone"
    fix: >-
      This release needs a third-party file that the tables lack. Put it, with the others, in
      graph_autofusion_third_party, or give the host a proxy.
  - pattern: "SkSystemArgs|requires runtime"
    fix: This source needs another CANN. Set cann_toolkit_version to what its version.cmake names.
  - pattern: "No matching distribution found"
    fix: The tests install that package, and have no index. Add it to graph_autofusion_packages.
  - pattern: "Run superkernel .* failed|Run examples failed"
    fix: Correct the source or its tests. The package that the host had is put back.
