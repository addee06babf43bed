"""Seeded faults at every phase of a run, on real SSH hosts. `python -m tests.faults --help` says how to run it."""
