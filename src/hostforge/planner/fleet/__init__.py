"""What is decided across hosts: who builds, who goes when, and which run is undone."""
