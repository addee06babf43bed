from hostforge.launcher.announcer import Announcer
from hostforge.launcher.events import Collector
from hostforge.report import Report


def test_a_failed_loop_is_told_by_its_failed_item():
    item = {"msg": "No headers.", "ansible_loop_var": "component", "component": {"name": "cuda"}}
    result = {"msg": "One or more items failed", "results": [{"changed": True}, item]}
    report = Report("apply")
    data = {"host": "gpu1", "task": "Install each driver", "task_action": "x", "res": result}

    collector = Collector(report, Announcer(None))
    collector.handle({"event": "runner_item_on_failed", "event_data": data | {"res": item}})
    collector.handle({"event": "runner_on_failed", "event_data": data})

    assert (report.hosts["gpu1"].failure.message, report.hosts["gpu1"].failure.component) == ("No headers.", "")
