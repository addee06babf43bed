"""The terminal on which ansible-runner starts Ansible."""

from types import SimpleNamespace

import pexpect
from ansible_runner import runner


class Terminal(pexpect.spawn):  # type: ignore[misc]
    def close(self, force: bool = True) -> None:
        # pexpect waits a tenth of a second for the child to go, even when it has gone.
        if not self.isalive():
            self.ptyproc.delayafterclose = 0
        super().close(force)


def install() -> None:
    """ansible-runner has no setting for it. Other users of pexpect are left as they are."""
    runner.pexpect = SimpleNamespace(**vars(pexpect) | {"spawn": Terminal})
