"""The steps of playbook.yml, for pyinfra."""

from pyinfra import host
from pyinfra.facts.server import Command
from pyinfra.operations import files, server

host.get_fact(Command, host.data.preflight)

kit = files.put(name="Upload the installer, specs and proofs", src=host.data.kit, dest="/opt/stack/kit.tar")
server.shell(name="Unpack them", commands="tar -C /opt -xf /opt/stack/kit.tar", _if=kit.did_change)

for component in host.data.components:
    is_intact = host.get_fact(Command, f"sh /opt/stack/kit/intact.sh {component} && echo yes || true")
    server.shell(
        name=f"Install and prove {component}",
        commands=f"sh /opt/stack/kit/install.sh {host.data.mirror} {component}",
        _if=lambda is_intact=is_intact: not is_intact or kit.did_change(),
    )
    files.link(name=f"Link {component}", path=f"/opt/stack/current/{component}", target=f"/opt/stack/{component}")

files.template(name="Write env.sh", src="env.sh.j2", dest="/opt/stack/env.sh", components=host.data.components)
