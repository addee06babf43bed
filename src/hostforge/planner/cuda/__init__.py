"""What the planner knows of CUDA: GPUs, toolkits, their packages, and the driver."""
