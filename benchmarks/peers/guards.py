"""The least that a deploy can do: it installs what has no mark, and notices neither drift nor another version."""

from pyinfra import host
from pyinfra.facts.files import File
from pyinfra.operations import server

for component in host.data.components:
    if not host.get_fact(File, f"/opt/stack/{component}.proved"):
        server.shell(
            name=f"Install and prove {component}",
            commands=f"sh /opt/stack/kit/install.sh {host.data.mirror} {component}",
        )
