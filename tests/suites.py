"""A pytest plugin that sorts tests into suites by marker, and allows no skips in CI."""

from pathlib import Path

import pytest

from tests.servers import in_ci

BROWSER_TESTS = Path(__file__).parent / "browser"
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
SLOW_FIXTURES = {"server", "installed_tallyhand", "postgres_url", "redis_url"}


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("browser")
        if fixtures & DATABASE_FIXTURES or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if fixtures & SLOW_FIXTURES:
            item.add_marker("slow")
    result = yield
    # Once started, Playwright holds an event loop in the main thread, where the ORM and
    # async_to_sync then refuse to run. So it starts after everything else has finished.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if in_ci() and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {reason}"
    return report
