"""Tells of queued steps when they have run, not when they were queued."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

RUN_QUEUE = "hostforge.stack.run_queue"


def unfolded(event: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    data = event.get("event_data", {})
    action, result = data.get("task_action", ""), data.get("res") or {}
    if action.startswith("hostforge.stack.") and result.get("queued"):
        yield {**event, "event": "runner_on_skipped"}
    elif action == RUN_QUEUE and (steps := result.get("queued_steps")):
        yield {**event, "event": "runner_on_skipped", "event_data": {**data, "res": {}}}
        ended, length = datetime.fromisoformat(event["created"]), max(step["end"] for step in steps)
        # A host's first failure ends its part of the report.
        for step in sorted(steps, key=lambda step: bool(step["res"].get("failed"))):
            outcome = "runner_on_failed" if step["res"].get("failed") else "runner_on_ok"
            for kind, moment, res in (("runner_on_start", step["start"], {}), (outcome, step["end"], step["res"])):
                created = (ended - timedelta(seconds=length - moment)).isoformat()
                yield {"event": kind, "created": created, "is_past": True, "event_data": {**data, **step, "res": res}}
    else:
        yield event
