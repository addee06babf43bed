---
argument_specs:
  main:
    short_description: Probes, plans, installs, proves and switches, for every other role
    options:
      hostforge_components:
        type: list
        elements: str
        description: Roles to install, with what they need. Unset, it is conda, llvm, tvm and whatever the host already has.
      hostforge_only:
        type: list
        elements: str
        description: Narrows one run to these components and what they need, as COMPONENT does on the command line.
      hostforge_root:
        type: str
        description: >-
          Where everything goes on the host. Unset, it is `/opt/hostforge` for root, else `~/.hostforge`, and on Windows
          `C:\hostforge`.
      hostforge_cache_directory:
        type: str
        description: Where the controller keeps downloads and builds. Hosts that see it at that path read it directly.
      hostforge_cache_url:
        type: str
        description: The HTTP URL, or the path on the hosts, at which hosts read the cache directly.
      hostforge_cache_upload:
        type: bool
        default: false
        description: Send the server at `hostforge_cache_url` what it lacks, with HTTP PUT.
      hostforge_lock_file:
        type: str
        description: The lock file. Unset, it is beside the inventory and named after it, as `hosts.lock` for `hosts.yml`.
      hostforge_mirrors:
        type: str
        choices: [china]
        description: A preset for the four mirror variables. What they say themselves comes first.
      hostforge_conda_channel:
        type: list
        elements: str
        description: Mirrors of conda-forge for the controller, tried in order. `upstream` stands for conda-forge itself.
      hostforge_pypi_index:
        type: list
        elements: str
        description: Simple indexes that mirror PyPI, tried in order. `upstream` stands for PyPI itself.
      hostforge_download_mirrors:
        type: dict
        default: {}
        description: Beginnings of vendors' URLs, each with the one to use in its place, or a list to try in order.
      hostforge_proxy:
        type: str
        description: The URL of a proxy for the controller's downloads. Unset, the usual environment variables apply.
      hostforge_no_proxy:
        type: list
        elements: str
        default: []
        description: Servers and domains that the controller reaches without the proxy.
      hostforge_ca_bundle:
        type: str
        description: A PEM file on the controller, with certificate authorities to trust beside the system's.
      hostforge_foreign_variables:
        type: list
        elements: str
        default: []
        description: Your own variables whose names would be taken for misspellings of hostforge's.
      hostforge_git_mirrors:
        type: dict
        default: {}
        description: Beginnings of git URLs, each with the one to use in its place, or a list. Submodules follow it too.
      hostforge_build_directory:
        type: str
        description: A scratch disk for build trees and ccache. Unset, they go under the root.
      hostforge_build_cores:
        type: int
        description: The most cores that a build may use.
      hostforge_build_memory_gb:
        type: float
        description: The most memory that a build may use. Past it, the build goes on with fewer jobs.
      hostforge_build_disk_gb:
        type: float
        description: The free space that a first build needs, in place of hostforge's estimate.
      hostforge_keep_generations:
        type: int
        default: 3
        description: How many of a host's newest generations `gc` keeps. The current one is always kept.
      hostforge_dry_run:
        type: bool
        default: false
        description: For `gc`, only say what would go, as `--dry-run` does.
      hostforge_clean:
        type: bool
        default: false
        description: For `rebuild`, start from an empty build tree, as `--clean` does.
      hostforge_follow:
        type: bool
        default: false
        description: For `logs`, go on until the build ends, as `--follow` does.
      hostforge_reboot:
        type: bool
        default: false
        description: Reboot a host when a change of driver needs it. The controller's own machine is never rebooted.
      hostforge_batch:
        type: str
        default: 25%
        description: After the canary, how many hosts have something in use replaced at a time. A number or a percentage.
      hostforge_max_failures:
        type: str
        default: "0"
        description: A rollout halts once more hosts than this have failed in it. A number or a percentage.
      hostforge_drain_tasks:
        type: str
        description: A tasks file on the controller, run before a switch, a change in place or a reboot.
      hostforge_resume_tasks:
        type: str
        description: A tasks file on the controller, run afterwards on each host that was drained and works.
      hostforge_stage:
        type: bool
        default: false
        description: For `apply`, install and prove but do not switch, as `--stage` does.
      hostforge_release_hold:
        type: bool
        default: false
        description: For `apply`, go forward again to what `rollback` undid, as `--release-hold` does.
      hostforge_run:
        type: str
        description: For `rollback`, the run to undo, as `--run` does. Unset, it is the last that changed a host.
      hostforge_locked:
        type: bool
        default: false
        description: Fail if the lock file is missing or stale, as `--locked` does.
      hostforge_upgrade:
        type: bool
        default: false
        description: For `lock`, ask upstream again, as `--upgrade` does.
      hostforge_bundle:
        type: str
        description: The bundle that `bundle` writes, or that other verbs take every file from, as `--bundle` does.
      hostforge_platforms:
        type: list
        elements: str
        default: []
        description: For `lock` and `bundle`, platforms to plan for in place of probing the hosts, as `--platform` does.
      hostforge_probes:
        type: str
        description: For `lock` and `bundle`, a directory of saved probes to plan from, as `--probes` does.
      hostforge_save_probes:
        type: str
        description: For `plan`, a directory to save each host's probe in, as `--save-probes` does.
