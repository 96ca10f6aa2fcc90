import gc

import pytest
from hypothesis import settings

from tests.browser import chromium, published, runtime, visit  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "runtime"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    # The collector would otherwise go through thousands of tests' objects again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """The browser tests run only when asked for, so none of them may then be skipped."""
    report = yield
    if report.skipped and item.get_closest_marker("browser"):
        report.outcome, report.longrepr = "failed", f"it was skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("HORRORCRAFT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HORRORCRAFT_TRACEBACK", "1")
    # Each process that a test starts would otherwise compile the whole engine again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return tmp_path / "home"
