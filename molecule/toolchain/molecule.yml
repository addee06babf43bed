---
scenario:
  name: toolchain
