"""A pytest plugin that reports unit tests and pytest-bdd's scenarios to bdd.

It has no asserts, and rewriting it would slow every run: PYTEST_DONT_REWRITE
"""

import collections
import json
import os
import sys

import bdd_events as events
import pytest

_rows = collections.Counter()
_running = {}
_counts = collections.Counter()
_worker = False  # of pytest-xdist, whose reports reach the controller


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests():
    outcome = yield
    if outcome.excinfo:
        events.broken(_cause(outcome.excinfo[1]))


def _cause(error):
    """Unwrap the errors in which pytest carries another."""
    inner = error.__cause__ or error.__context__
    if inner and type(error).__module__.split(".")[0] in ("_pytest", "pytest"):
        return _cause(inner)
    return error


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    global _worker
    _worker = hasattr(config, "workerinput")
    # Evidence needs every test, whatever the last run did.
    config.option.maxfail = 0
    config.option.lf = config.option.stepwise = False


def pytest_exception_interact(call, report):
    if report.when == "collect":
        events.broken(_cause(call.excinfo.value))


def _template(item):
    function = getattr(item, "function", None)
    registry = getattr(
        sys.modules.get("pytest_bdd.scenario"),
        "scenario_wrapper_template_registry",
        None,
    )
    if registry is None or function is None:
        return getattr(function, "__scenario__", None)
    return registry.get(function)


def pytest_itemcollected(item):
    template = _template(item)
    if template is None:
        file, line, _ = item.reportinfo()
        item.bdd = {
            "name": item.nodeid.split("::", 1)[-1],
            "file": str(file),
            "line": (line or 0) + 1,
        }
        return
    # An outline's rows are collected in order, and may be shuffled later.
    file = os.path.abspath(template.feature.filename)
    outline = (item.parent.nodeid, item.originalname)
    item.bdd = {
        "scenario": True,
        "name": template.name,
        "file": file,
        "line": template.line_number,
        "row": _rows[outline],
    }
    _rows[outline] += 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Keep what the filter selects: lines of features, and whole files of unit tests."""
    selection = os.path.join(os.path.dirname(__file__), "selection.json")
    if os.path.exists(selection):
        with open(selection, encoding="utf-8") as file:
            lines = json.load(file)

        def selected(test):
            return test["file"] in lines and (
                not test.get("scenario") or test["line"] in lines[test["file"]]
            )

        items[:] = [item for item in items if selected(item.bdd)]


@pytest.hookimpl(optionalhook=True)
def pytest_bdd_before_step(request, step):
    request.node.bdd_step = step.line_number


@pytest.hookimpl(optionalhook=True)
def pytest_bdd_after_step(request):
    request.node.bdd_step = 0


@pytest.hookimpl(optionalhook=True)
def pytest_bdd_step_func_lookup_error(request, step):
    request.node.bdd_step = step.line_number


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    report.bdd = test = dict(getattr(item, "bdd", {"name": item.name}))
    if call.excinfo is None:
        return
    error = call.excinfo.value
    test["stepLine"] = getattr(item, "bdd_step", 0)
    test.update(events.failure(error, in_step=bool(test["stepLine"])))
    if type(error).__name__ == "StepDefinitionNotFoundError":
        test.update(outcome="undefined", message="the step has no definition", code={})
    elif report.failed and events.is_unloadable(error):
        events.broken(error)
    if not test.get("scenario"):
        lines = [
            at["line"]
            for at in events.own_frames(error)
            if at["file"] == test.get("file")
        ]
        test["line"] = lines[-1] if lines else test.get("line")


def pytest_runtest_logreport(report):
    """Fold a test's set-up, call and tear-down into one result."""
    if _worker:
        return
    test = getattr(report, "bdd", {"name": report.nodeid})
    known = _running.get(report.nodeid)
    if known is None or known["outcome"] in ("passed", "skipped"):
        if report.failed:
            known = dict(
                {"outcome": "failed", "message": report.longreprtext[: events.LIMIT]},
                **test,
            )
        elif report.skipped:
            known = dict(test, outcome="skipped", code={})
        elif report.passed and report.when == "call":
            known = dict(test, outcome="passed")
        _running[report.nodeid] = known
    if report.when == "teardown" and _running.pop(report.nodeid, None):
        _counts["finished"] += 1
        events.emit("result", **known)


def pytest_sessionfinish(session):
    if not _worker and _counts["finished"] >= session.testscollected:
        events.emit("end")
