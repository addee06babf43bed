"""What the controller's plugins share. Importing any of it makes the hostforge library importable."""

import sys
from pathlib import Path

# The library lies beside `ansible_collections`, in a checkout as in an installed wheel.
sys.path.append(str(Path(__file__).parents[5]))
