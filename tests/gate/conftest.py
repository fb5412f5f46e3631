import gc
import os
import shutil
from contextlib import chdir

import pytest
from coverage import Coverage

from roulette_gate import paths
from tests.tracing import no_tracing

from . import support


def pytest_collection_finish():
    """As in the worker: a run makes many objects, and few of them are garbage."""
    gc.set_threshold(20_000)


def pytest_sessionfinish():
    """Once the gate has made a Coverage object, an xdist worker no longer saves its own on exit."""
    if meter := Coverage.current():
        meter.save()


@pytest.fixture(scope="session", autouse=True)
def outside_github():
    """Keep the gates that these tests run out of a real job's annotations and summary."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GITHUB_")]:
            patch.delenv(name)
        yield


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """Run the gate from a temporary folder, with its reports in out/ and direct.py as worker."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: support.quick_gate(tmp_path / "out", *arguments, **options)


@pytest.fixture
def real_gate(tmp_path, monkeypatch):
    """The same with the real worker, for what only pytest, coverage or a process can show."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: support.gate(tmp_path / "out", *arguments, **options)


@pytest.fixture
def planted(tmp_path, monkeypatch):
    """Plant a fault, and return the options that judge it."""

    def plant(fault):
        if not fault.file:
            return "--against", support.edited(tmp_path / "mine", *fault.edits)
        file = shutil.copytree(support.ROOT / "roulette", tmp_path / "roulette") / fault.file
        file.write_text(support.replaced(file.read_text(), *fault.edits))
        monkeypatch.setattr(paths, "LIBRARY", file.parent)
        return ()

    return plant


@pytest.fixture(scope="session")
def whole(tmp_path_factory):
    """The one real, green run of the released features. Its users share the xdist group "whole"."""
    with no_tracing(), chdir(support.ROOT):
        out = tmp_path_factory.mktemp("whole")
        return support.gate(out, "--features", support.RELEASED, "--strict")
