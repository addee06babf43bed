---
argument_specs:
  main:
    short_description: CANN's graph-autofusion, built from source and installed into the toolkit
    options:
      graph_autofusion_version:
        type: str
        description: A version or its beginning. It is always CANN's, so setting either decides both.
      graph_autofusion_method:
        type: str
        default: auto
        choices: [auto, source]
        description: Both build it. The toolkit's own copy needs no role.
      graph_autofusion_source:
        type: str
        description: A git URL, archive, zip or controller directory in place of upstream's.
      graph_autofusion_sha256:
        type: str
        description: Digest of `graph_autofusion_source`. Unset, the first one seen is pinned.
      graph_autofusion_ref:
        type: str
        description: A branch, tag or full commit, in place of the tag that matches CANN.
      graph_autofusion_checkout:
        type: str
        description: A tree on the host that a person edits. A copy of it is built, as its owner.
      graph_autofusion_patches:
        type: list
        elements: str
        default: []
        description: Controller paths or URLs of patches, applied in order with `-p1`.
      graph_autofusion_build_type:
        type: str
        default: Release
        choices: [Release, Debug]
        description: CMake's build type.
      graph_autofusion_third_party:
        type: str
        description: >-
          A controller directory with the third-party archives, or an unpacked `makeself/`.
          Unset, the controller downloads them.
      graph_autofusion_third_party_sha256:
        type: dict
        default: {}
        description: Digests of those archives, by file name, in place of the tables' or the first ones seen.
      graph_autofusion_python:
        type: str
        description: Python of the build, and of the conda environment `graph_autofusion`. Unset, 3.10.
      graph_autofusion_packages:
        type: list
        elements: str
        default: []
        description: More Python packages for both, as requirements.
      graph_autofusion_pylocal:
        type: bool
        default: true
        description: Put its Python package into the toolkit. With false it goes into the conda environment.
      graph_autofusion_tests:
        type: list
        elements: str
        default: []
        description: Any of `unit`, `system` and `examples`, to run after each install of a new build.
      graph_autofusion_coverage:
        type: bool
        default: false
        description: Measure the tests' coverage, and fetch the files. With no suite named, both run.
      graph_autofusion_coverage_directory:
        type: str
        description: Where on the controller they go, in a folder for each host. Unset, `~/.local/state/hostforge/coverage`.
