"""Puts a build that has passed its proof into the cache, for the other hosts that it fits."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from ansible_collections.hostforge.stack.plugins.module_utils.build.sharing import archive_path
from ansible_collections.hostforge.stack.plugins.module_utils.site import Site
from ansible_collections.hostforge.stack.plugins.plugin_utils import posix
from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import ModuleAction

# isort: split
from hostforge import run_id
from hostforge.errors import SupplyError
from hostforge.supply.builds import BuildCache


class ActionModule(ModuleAction):
    _VALID_ARGS = frozenset({"site", "build"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        site, share = self._task.args["site"], self._task.args["build"]["share"]
        archive = archive_path(Site(site)).as_posix()
        packed = self.call_module("build", {**self._task.args, "phase": "pack"})
        if packed.get("failed"):
            return _not_shared(site["name"], packed.get("msg", ""))

        def receive(path: Path) -> str:
            if self.powershell():
                self._connection.fetch_file(archive, str(path))
            else:
                posix.fetch(self, archive, path)
            return str(packed.get("sha256", ""))

        features = share["cpu_features"] if packed.get("is_tuned", True) else []
        try:
            cache = BuildCache(self.settings(task_vars))
            cache.add(share["key"], receive, features, run_id.CURRENT, task_vars["inventory_hostname"])
        except AnsibleConnectionFailure:
            raise
        except (AnsibleError, SupplyError, OSError) as error:
            return _not_shared(site["name"], str(error))
        finally:
            if powershell := self.powershell():
                powershell.run("[IO.File]::Delete($given.path)", {"path": archive})
            else:
                self.shell(shlex.join(["rm", "-f", "--", archive]))
        return {"changed": True}


def _not_shared(name: str, cause: str) -> dict[str, Any]:
    message = f"The build of {name} is not in the cache, so other hosts make their own: {cause}"
    return {"changed": False, "checks": [{"level": "WARNING", "message": message, "fix": "Check both disks."}]}
