---
# `driver` is the one released with the toolkit; `gcc` is the newest major that nvcc accepts.
releases:
  "13.2": {driver: "595.45.04", gcc: 15, conda: true, source: CUDA release notes; Spack}
  "13.1": {driver: "590.48.01", gcc: 15, conda: true, source: CUDA release notes; Spack}
  "13.0": {driver: "580.95.05", gcc: 15, conda: true, source: CUDA release notes; crt/host_config.h}
  "12.9": {driver: "575.57.08", gcc: 14, conda: true, source: CUDA release notes; crt/host_config.h}
  "12.8": {driver: "570.124.06", gcc: 14, conda: true, source: CUDA release notes; Spack}
  "12.6": {driver: "560.35.05", gcc: 13, conda: true, source: CUDA release notes; Spack}
  "12.4": {driver: "550.54.15", gcc: 13, conda: true, source: CUDA release notes; Spack}
  "12.1": {driver: "530.30.02", gcc: 12, conda: true, source: CUDA release notes; Spack}
  "12.0": {driver: "525.60.13", gcc: 12, conda: false, source: CUDA release notes; did not solve on conda-forge}
  "11.8": {driver: "520.61.05", gcc: 11, conda: false, source: CUDA release notes; Spack}
  "11.6": {driver: "510.47.03", gcc: 11, conda: false, source: Spack}
  "11.1": {driver: "455.32.00", gcc: 9, conda: false, source: Spack}
  "10.1": {driver: "418.87.00", gcc: 8, conda: false, source: Spack}

# The oldest driver that runs any toolkit of a major.
driver_floors:
  "13": {driver: "580", source: CUDA release notes}
  "12": {driver: "525.60.13", source: CUDA release notes}
  "11": {driver: "450.80.02", source: CUDA release notes}
  "10": {driver: "418.39", source: unconfirmed}

# By driver branch, the newest CUDA that it supports: conda's virtual package `__cuda`. From the CUDA release notes.
driver_cuda:
  {"410": "10.0", "418": "10.1", "440": "10.2", "450": "11.0", "455": "11.1", "460": "11.2", "465": "11.3",
   "470": "11.4", "495": "11.5", "510": "11.6", "515": "11.7", "520": "11.8", "525": "12.0", "530": "12.1",
   "535": "12.2", "545": "12.3", "550": "12.4", "555": "12.5", "560": "12.6", "570": "12.8", "575": "12.9",
   "580": "13.0", "590": "13.1", "595": "13.2"}

# The toolkits that compile for each architecture; no `last` means that the newest still does.
architectures:
  30: {first: "4.2", last: "10.2", source: Spack}
  35: {first: "5.0", last: "11.8", source: Spack}
  37: {first: "6.5", last: "11.8", source: Spack}
  50: {first: "6.0", last: "12.9", source: Spack}
  52: {first: "6.5", last: "12.9", source: Spack}
  53: {first: "6.5", last: "12.9", source: Spack}
  60: {first: "8.0", last: "12.9", source: Spack}
  61: {first: "8.0", last: "12.9", source: Spack; nvcc 12.9 and 13.0}
  62: {first: "8.0", last: "12.9", source: Spack}
  70: {first: "9.0", last: "12.9", source: Spack}
  72: {first: "9.0", last: "12.9", source: Spack; nvcc 12.9 and 13.2}
  75: {first: "10.0", source: Spack}
  80: {first: "11.0", source: Spack}
  86: {first: "11.1", source: Spack}
  87: {first: "11.4", source: Spack}
  89: {first: "11.8", source: Spack}
  90: {first: "11.8", source: CUDA release notes}
  100: {first: "12.8", source: Spack}
  101: {first: "12.8", last: "12.9", source: Spack}
  103: {first: "12.9", source: Spack}
  110: {first: "13.0", source: Spack}
  120: {first: "12.8", source: Spack}
  121: {first: "12.9", source: Spack}

# Proved on a host with no GPU: every toolkit above compiles for it.
default_architecture: 75

# The newest toolkit whose headers clash with this glibc's. From Spack.
glibc_clash: {glibc: "2.41", last: "13.0"}

downloads: https://developer.download.nvidia.com/compute/cuda

# Each release's last update, and its runfile. For aarch64 the name has _sbsa before .run.
updates:
  "13.2":
    update: "13.2.0"
    runfile: 13.2.0/local_installers/cuda_13.2.0_595.45.04_linux.run
    sha256:
      x86_64: c599b651582c8f345ebde7bcf089b7dcfcd8afd7d3ea7f50525698c563a239d7
      aarch64: 9684ebc64988f71ef1c70846cc9d158fb27950c1355bf37c8795c346346b6a72
    source: Spack
  "13.1":
    update: "13.1.1"
    runfile: 13.1.1/local_installers/cuda_13.1.1_590.48.01_linux.run
    sha256:
      x86_64: 24ff323723722781436804b392a48f691cb40de9808095d3e2192d0db6dfb8e4
      aarch64: 8adcd5d4b3e1e70f7420959b97514c0c97ec729da248d54902174c4d229bfd2c
    source: Spack
  "13.0":
    update: "13.0.2"
    runfile: 13.0.2/local_installers/cuda_13.0.2_580.95.05_linux.run
    sha256:
      x86_64: 81a5d0d0870ba2022efb0a531dcc60adbdc2bbff7b3ef19d6fd6d8105406c775
      aarch64: 93ab4c77ae2bc0f1f600ef48ccd3ff25a3203a6a6161a84511a33cbf5b5621fc
    source: Spack
  "12.9":
    update: "12.9.1"
    runfile: 12.9.1/local_installers/cuda_12.9.1_575.57.08_linux.run
    sha256:
      x86_64: 0f6d806ddd87230d2adbe8a6006a9d20144fdbda9de2d6acc677daa5d036417a
      aarch64: 64f47ab791a76b6889702425e0755385f5fa216c5a9f061875c7deed5f08cdb6
    source: Spack
  "12.8":
    update: "12.8.1"
    runfile: 12.8.1/local_installers/cuda_12.8.1_570.124.06_linux.run
    sha256:
      x86_64: 228f6bcaf5b7618d032939f431914fc92d0e5ed39ebe37098a24502f26a19797
      aarch64: 353cbab1b57282a1001071796efd95c1e40ec27a3375e854d12637eaa1c6107c
    source: Spack
  "12.6":
    update: "12.6.3"
    runfile: 12.6.3/local_installers/cuda_12.6.3_560.35.05_linux.run
    sha256:
      x86_64: 81d60e48044796d7883aa8a049afe6501b843f2c45639b3703b2378de30d55d3
      aarch64: 213ea63a6357020978a8b0a79a8c9d12a2a5941afa1cdc69d5a3f933fa8bed04
    source: Spack
  "12.4":
    update: "12.4.1"
    runfile: 12.4.1/local_installers/cuda_12.4.1_550.54.15_linux.run
    sha256:
      x86_64: 367d2299b3a4588ab487a6d27276ca5d9ead6e394904f18bccb9e12433b9c4fb
      aarch64: b0fbc77effa225498974625b6b08b3f6eff4a37e379f5b60f1d3827b215ad19b
    source: Spack
  "12.1":
    update: "12.1.1"
    runfile: 12.1.1/local_installers/cuda_12.1.1_530.30.02_linux.run
    sha256:
      x86_64: d74022d41d80105319dfa21beea39b77a5b9919539c0487a05caaf2446d6a70e
      aarch64: 45ea4cd860f0a26d3db8ce032530f2ee0b55abdd587545213d395a73623b4278
    source: Spack
  "12.0":
    update: "12.0.1"
    runfile: 12.0.1/local_installers/cuda_12.0.1_525.85.12_linux.run
    sha256:
      x86_64: 1b205a06272f1463f477276fdab903f3f666917c068e520738001e69c7a1875b
      aarch64: 835270a8db419b9dbaefc1bab8fe5caf6f2caf381975c4b0d35cc0718c26074a
    source: Spack
  "11.8":
    update: "11.8.0"
    runfile: 11.8.0/local_installers/cuda_11.8.0_520.61.05_linux.run
    sha256:
      x86_64: 9223c4af3aebe4a7bbed9abd9b163b03a1b34b855fbc2b4a0d1b706ac09a5a16
      aarch64: e6e9a8d31163c9776b5e313fd7590877c5684e1ecddee741154f95704d4ed27c
    source: Spack
  "11.6":
    update: "11.6.2"
    runfile: 11.6.2/local_installers/cuda_11.6.2_510.47.03_linux.run
    sha256:
      x86_64: 99b7a73dcc52a52cef4c1fceb4a60c3015ac9b6404082c1677d9efdaba1d4593
      aarch64: b20c014c6bba36b13c50da167ad42e9bd1cea24f3b6297b495ea129c0889f36e
    source: Spack
  "11.1":
    update: "11.1.1"
    runfile: 11.1.1/local_installers/cuda_11.1.1_455.32.00_linux.run
    sha256:
      x86_64: 3eae6727086024925ebbcef3e9a45ad379d8490768fd00f9c2d8b6fd9cd8dd8f
      aarch64: 9ab1dbafba205c06bea8c88e38cdadb3038af19cb56e7b3ba734d3d7a84b8f02
    source: Spack
  "10.1":
    update: "10.1.243"
    runfile: 10.1/Prod/local_installers/cuda_10.1.243_418.87.00_linux.run
    sha256:
      x86_64: e7c22dc21278eb1b82f34a60ad7640b41ad3943d929bebda3008b72536855d31
    source: Spack

# What the `archive` method takes from redistrib_UPDATE.json, each from its first release on.
archives:
  first: "11.5"
  parts: {cuda_nvcc: "0", cuda_cudart: "0", cuda_cccl: "0", cuda_nvrtc: "0", cuda_cuobjdump: "0", cuda_crt: "13",
          libnvvm: "13"}

keys:
  3bf863cc.pub: EB693B3035CD5710E231E123A4B469963BF863CC
  8793F200.pub: 02182E60104FCDC26EAE1B8597A5D4CB8793F200
  D42D0685.pub: 610C7B14E068A878070DA4E99CD0A493D42D0685

# NVIDIA's repositories, with the first and last toolkit and driver branch in each. The source is that of the span.
repositories:
  ubuntu1804: {key: 3bf863cc.pub, cuda: ["10.1", "12.1"], source: public Dockerfiles; the last unconfirmed}
  ubuntu2004: {key: 3bf863cc.pub, cuda: ["11.0", "12.9"], drivers: [570, 575], source: unconfirmed}
  ubuntu2204: {key: 3bf863cc.pub, cuda: ["11.7", "99"], drivers: [570, 999], source: bazel-contrib/rules_cuda}
  ubuntu2404: {key: 3bf863cc.pub, cuda: ["12.5", "99"], drivers: [570, 999], source: Jimver/cuda-toolkit}
  debian11: {key: 3bf863cc.pub, cuda: ["11.5", "12.6"], sbsa: false, source: unconfirmed}
  debian12: {key: 3bf863cc.pub, cuda: ["12.3", "99"], drivers: [570, 999], source: public scripts}
  debian13: {key: 8793F200.pub, cuda: ["13.1", "99"], drivers: [590, 999], source: public listings; CUDA unconfirmed}
  rhel8: {key: D42D0685.pub, cuda: ["10.1", "99"], drivers: [570, 999], source: unconfirmed}
  rhel9: {key: D42D0685.pub, cuda: ["11.7", "99"], drivers: [570, 999], source: unconfirmed}
rhel_clones: [rhel, rocky, almalinux, centos, ol]

# The toolkit in Debian's non-free.
distributions:
  debian 12: {cuda: "11.8", source: its package lists}
  debian 13: {cuda: "12.4", source: its package lists}

# Newest first. One newer than these can be asked for.
driver_branches: [595, 590, 580, 575, 570]

# From each architecture on: the driver branches and the kernel modules, best first, that run it.
generations:
  30: {name: Kepler, drivers: [0, 470], modules: [proprietary], source: NVIDIA's legacy GPU list}
  50: {name: Maxwell, drivers: [0, 580], modules: [proprietary], source: NVIDIA's R560 announcement}
  60: {name: Pascal, drivers: [0, 580], modules: [proprietary], source: NVIDIA's R560 announcement}
  70: {name: Volta, drivers: [0, 580], modules: [proprietary], source: NVIDIA's R560 announcement}
  75: {name: Turing, drivers: [0, 999], modules: [open, proprietary], source: NVIDIA's R560 announcement}
  80: {name: Ampere, drivers: [0, 999], modules: [open, proprietary], source: NVIDIA's R560 announcement}
  89: {name: Ada, drivers: [0, 999], modules: [open, proprietary], source: NVIDIA's R560 announcement}
  90: {name: Hopper, drivers: [0, 999], modules: [open, proprietary], source: NVIDIA's R560 announcement}
  100: {name: Blackwell, drivers: [570, 999], modules: [open], source: NVIDIA's R560 announcement}

# First and last PCI device id, chip and architecture; the first match counts. The ids are from pci.ids.
pci:
  - [0x0fc0, 0x0fff, GK107, 30]
  - [0x102d, 0x102d, GK210, 37]
  - [0x1000, 0x103f, GK110, 35]
  - [0x1180, 0x11ff, GK10x, 30]
  - [0x1280, 0x12bf, GK208, 35]
  - [0x1340, 0x13bf, GM10x, 50]
  - [0x13c0, 0x143f, GM20x, 52]
  - [0x15c0, 0x15ff, GP100, 60]
  - [0x1600, 0x167f, GM20x, 52]
  - [0x1700, 0x173f, GP100, 60]
  - [0x1740, 0x17bf, GM10x, 50]
  - [0x17c0, 0x17ff, GM200, 52]
  - [0x1b00, 0x1d7f, GP10x, 61]
  - [0x1d80, 0x1dff, GV100, 70]
  - [0x1e00, 0x1fff, TU1xx, 75]
  - [0x2080, 0x20ff, GA100, 80]
  - [0x2180, 0x21ff, TU116, 75]
  - [0x2200, 0x227f, GA102, 86]
  - [0x2300, 0x23ff, GH100, 90]
  - [0x2400, 0x25ff, GA10x, 86]
  - [0x2680, 0x28ff, AD10x, 89]
  - [0x2900, 0x29ff, GB10x, 100]
  - [0x2b80, 0x2dff, GB20x, 120]
  - [0x2e00, 0x2e7f, GB20B, 121]
  - [0x2f00, 0x2f7f, GB205, 120]
  - [0x3180, 0x31ff, GB110, 103]

nvswitches: [0x1ac2, 0x1af1, 0x22a3]
# B200 and B300. Their boards of eight have switches too, but not on the PCI bus.
hidden_nvswitches: [0x2901, 0x2909, 0x3182]
