---
# What activation changes for a device, and deactivation restores.
_mindspore_device_variables: [LD_LIBRARY_PATH, PYTHONPATH, CUDA_HOME, CUDNN_HOME, ASCEND_CUSTOM_PATH]

_mindspore_known_failures:
  - pattern: holds a build that hostforge did not make
    fix: Move build/mindspore away. It was made with other tools, and hostforge will not write over it.
  - pattern: not a git repository
    fix: MindSpore's build.sh needs a git checkout. Give a git URL, or an archive that includes .git.
  - pattern: "Failed patch:|robin_hood"
    fix: >-
      A third-party library was left half built. Delete its folder under work/third-party, beside the log,
      and run `hostforge rebuild --clean`.
  - pattern: "Could not resolve host|Each download failed|downloading '\\S+' failed|Failed to clone"
    fix: >-
      The build downloads third-party code on the host. Give the host a proxy, or set mindspore_gitee
      where GitHub cannot be reached.
  - pattern: custom_ascendc_910b
    fix: The source lacks its Git LFS content. Install git-lfs where it is cloned, and run `git lfs pull`.
  - pattern: \[-Werror=
    fix: MindSpore builds with -Werror, so correct the warning that the lines show.
