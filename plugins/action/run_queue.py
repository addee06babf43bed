"""Has a host run the queued steps, and gives each step's result as if its own task had run it."""

from collections.abc import Mapping
from typing import Any

from ansible.utils.display import Display

from ansible_collections.hostforge.stack.plugins.plugin_utils import queues
from ansible_collections.hostforge.stack.plugins.plugin_utils.host_modules import BOOTSTRAP, ModuleAction, result_of

# isort: split
from hostforge.errors import HostforgeError
from hostforge.progress import ProgressWriter
from hostforge.shapes import fits
from hostforge.text import printable

REPLY = {"rc": int, "stdout": str, "stderr": str, "start": float, "end": float}
MAX_SECONDS = 1e6
DEVICE_COUNTS = ("gpus", "npus", "devices")


class ActionModule(ModuleAction):
    _supports_check_mode = False
    _VALID_ARGS = frozenset({"queue"})

    def perform(self, task_vars: Mapping[str, Any]) -> dict[str, Any]:
        queue, host = self._task.args["queue"], task_vars["inventory_hostname"]
        steps = queues.take(queue["id"])
        orders = list(map(_order, steps))
        names = ", ".join(dict.fromkeys(order["component"] for order in orders))
        ProgressWriter(host).update(f"Work on {names}, side by side")
        arguments = {"steps": orders, "width": queue["width"], "bootstrap": BOOTSTRAP}
        outcome = self.call_module("run_queue", arguments)
        if outcome.get("failed"):
            return outcome

        ran = [
            step["task"] | {"start": reply["start"], "end": reply["end"], "res": result_of(step["name"], reply)}
            for step, reply in zip(steps, _replies(outcome, len(steps)), strict=True)
            if reply
        ]
        Display().display("\n".join(printable(f"[{host}] {_summary(step)}") for step in ran))
        failure = next((step["res"] for step in ran if step["res"].get("failed")), None)
        if not failure and len(ran) < len(steps):
            raise HostforgeError("The host left out some steps.", "Run the command again.")
        return {"changed": any(step["res"].get("changed") for step in ran), **(failure or {}), "queued_steps": ran}


def _order(step: Mapping[str, Any]) -> dict[str, Any]:
    site, is_proof = step["call"]["arguments"]["site"], step["name"] == "proof"
    scope = site["environment"][site["name"]]["proved_for"]
    return {
        "component": site["name"],
        "call": step["call"],
        "after": list(site["environment"]) if is_proof else [],
        "uses_device": is_proof and any(map(scope.get, DEVICE_COUNTS)),
    }


def _replies(outcome: Mapping[str, Any], count: int) -> list[dict[str, Any]]:
    """One for each step; None where it was not run."""
    replies: Any = outcome.get("steps")
    is_whole = fits(replies, [(REPLY, None)]) and len(replies) == count
    if is_whole and all(0 <= reply["start"] <= reply["end"] < MAX_SECONDS for reply in filter(None, replies)):
        return list(replies)
    raise HostforgeError("The host's account of its steps cannot be read.", "Run the command again.")


def _summary(step: Mapping[str, Any]) -> str:
    outcome = "failed" if step["res"].get("failed") else step["res"].get("summary", "done")
    warnings = "".join(f"\n{check['level']} {check['message']}" for check in step["res"].get("checks", []))
    return f"{step['role']}: {step['task']}: {outcome} ({step['end'] - step['start']:.1f} s){warnings}"
