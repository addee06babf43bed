"""A checkout, a driver and vendors' installers, on a host with every oddity."""

import pytest

from tests.lab import hosts, machines, oddities
from tests.lab.oddities import aside, printed
from tests.lab.podman import podman
from tests.standins import ascend, tvm
from tests.standins.__main__ import publish
from tests.support.controller import hostforge

pytestmark = pytest.mark.slow

ROOT = "/opt/hostforge"
TWO_NPUS = """
mkdir -p /lib/modules/$(uname -r)/build; ln -s /bin/true /usr/bin/gcc; ln -s /bin/true /usr/bin/dkms
echo 'touch /dev/davinci0 /dev/davinci1' > /etc/lab-boot.d/npu
"""


@pytest.fixture
def host():
    yield machines.start("odd-builds", "debian12", ["--tmpfs", f"{ROOT}:exec,size=16g", *oddities.NOEXEC_TMP])
    hosts.stop("odd-builds")


def test_a_private_checkout_gives_a_tvm_that_everyone_can_use(host, inventory_of, tmp_path):
    oddities.settle_in(host)
    podman("cp", tvm.create(tmp_path, "0.13.0"), f"{host.container}:/home/plain/tvm")
    aside(host, "chown -R plain: /home/plain/tvm; chmod -R go= /home/plain/tvm")

    hostforge("apply", inventory_of(host), "tvm", tvm_checkout="/home/plain/tvm", hostforge_build_disk_gb=1)

    script = f". {ROOT}/env.sh; conda activate tvm; python -c 'import tvm; print(tvm.__version__)'"
    assert printed(host, "sudoer", script) == ["0.13.0"]


def test_a_driver_a_toolkit_and_a_package_go_in_and_leave_no_litter(host, inventory_of, tmp_path):
    publish(tmp_path, "9.1.0")
    ascend.publish_driver(tmp_path / "driver", "25.2.0")
    machines.plug_in(host, *["0x19e5 0xd802 0x120000"] * 2)
    aside(host, TWO_NPUS)
    oddities.settle_in(host)
    before = set(aside(host, "ls -Ab /root").split())
    inventory = inventory_of(host, hostforge_components=["graph_autofusion"], hostforge_reboot=True)

    result = hostforge(
        "apply",
        inventory,
        cann_toolkit_accept_eula=True,
        cann_toolkit_version="9.1.0",
        cann_toolkit_source=tmp_path / "cann",
        cann_toolkit_driver=True,
        cann_toolkit_driver_source=next((tmp_path / "driver").rglob("*.zip")),
        graph_autofusion_source=tmp_path / "graph-autofusion",
        graph_autofusion_third_party=tmp_path / "third_party",
        graph_autofusion_tests=["unit"],
        graph_autofusion_coverage=True,
        graph_autofusion_coverage_directory=tmp_path / "coverage",
        hostforge_build_disk_gb=1,
    )

    assert "on NPU 0" in result.host["components"]["cann_toolkit"]["proof"]
    assert (tmp_path / f"coverage/{host.name}/coverage-ut.xml").read_text().startswith("<?xml")
    assert set(aside(host, "ls -Ab /root").split()) - before <= {".ansible"}
    assert printed(host, "plain", f". {ROOT}/env.sh; ls $ASCEND_HOME_PATH/lib64/libascendsk.so")
