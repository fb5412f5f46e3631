import pytest
from coverage import Coverage

from . import support


def pytest_sessionfinish():
    """Once the gate has made a Coverage object, an xdist worker no longer saves its own on exit."""
    if meter := Coverage.current():
        meter.save()


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """Run the gate from a temporary folder, with its reports in out/."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    return lambda *arguments: support.gate(tmp_path / "out", *arguments)


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Load some code into the worker as a pytest plugin."""

    def load(code):
        monkeypatch.syspath_prepend(support.write(tmp_path / "plugins", {"meddler.py": code}))
        monkeypatch.setenv("PYTEST_PLUGINS", "meddler")

    return load


@pytest.fixture
def unmetered(plugin):
    """Switch off the gate's coverage, which would hide the adapter from that of these tests."""
    plugin("import contextlib, coverage; coverage.Coverage.collect = contextlib.nullcontext")


@pytest.fixture
def untraced(monkeypatch):
    """Keep these tests' coverage out of subprocesses, which it slows by half."""
    monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)
