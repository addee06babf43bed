---
requires_ansible: ">=2.22.0"

plugin_routing:
  modules:
    autofusion_results: {action_plugin: hostforge.stack.host_module}
    cancel_builds: {action_plugin: hostforge.stack.host_module}
    collect_garbage: {action_plugin: hostforge.stack.host_module}
    conda_prefix: {action_plugin: hostforge.stack.host_module}
    copy_files: {action_plugin: hostforge.stack.host_module}
    discard: {action_plugin: hostforge.stack.host_module}
    distro_packages: {action_plugin: hostforge.stack.host_module}
    generation: {action_plugin: hostforge.stack.host_module}
    idle_device: {action_plugin: hostforge.stack.host_module}
    keep_installer: {action_plugin: hostforge.stack.host_module}
    links: {action_plugin: hostforge.stack.host_module}
    nvidia_driver: {action_plugin: hostforge.stack.host_module}
    placement: {action_plugin: hostforge.stack.host_module}
    proof: {action_plugin: hostforge.stack.host_module}
    receipt: {action_plugin: hostforge.stack.host_module}
    unpack: {action_plugin: hostforge.stack.host_module}
    vendor_installer: {action_plugin: hostforge.stack.host_module}
    watch_build: {action_plugin: hostforge.stack.host_module}
    wheels: {action_plugin: hostforge.stack.host_module}
    windows_scripts: {action_plugin: hostforge.stack.host_module}
    write_files: {action_plugin: hostforge.stack.host_module}
