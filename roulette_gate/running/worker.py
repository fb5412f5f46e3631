"""Runs the steps under pytest and coverage, and reports each event to the runner as it happens.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from ..against import loading
from ..against.adapter import Solution
from ..bundled import LIBRARY, STEPS, binding, conftest
from ..problems import Unusable
from ..table import table_of
from . import observe
from .measure import meter


class Worker:
    """A pytest plugin that does one job."""

    def __init__(self, scratch: Path) -> None:
        self.job = json.loads((scratch / "job.json").read_text())
        self.places = {tuple(place): index for index, place in enumerate(self.job["places"])}
        self.subject = Path(self.job["subject"])
        self.home = loading.home_of(self.subject)
        self.meter = meter(scratch, self.home)
        self.events, self.log = (os.fdopen(os.dup(stream), "w", buffering=1) for stream in (1, 2))
        self.measuring = ExitStack()
        self.openings: set[str] = set()
        self.game: Any = None
        _silence(1)
        faulthandler.enable(self.log)

    def emit(self, **event: object) -> None:
        self.events.write(json.dumps(event) + "\n")

    def rewind_watchdog(self) -> None:
        faulthandler.dump_traceback_later(self.job["timeout"], exit=True, file=self.log)

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.rewind_watchdog()
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[binding.PATHS] = [Path(path) for path in dict(self.job["places"])]

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if binding.place(item) in self.places]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.log.write(f"{report.longreprtext}\n")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        """Load the implementation last, so that its module names cannot confuse pytest."""
        if session.testsfailed:
            return (yield)
        _silence(2)
        try:
            library = self.load()
        except Unusable as refusal:
            self.emit(unusable=refusal.problem)
            os._exit(0)
        session.config.stash[conftest.LIBRARY] = library
        with suppress(session.Failed, session.Interrupted):
            yield
        self.meter.save()
        with self.watched():
            table = observe.table(library)
        notes, files = [], set(map(str, LIBRARY.rglob("*.py")))
        if self.job["against"]:
            notes, files = list(library.notes), {str(m.__file__) for m in loading.loaded(self.home)}
        self.emit(done=sorted(files), table=table, notes=notes)
        os._exit(0)  # without waiting for any thread that the implementation left running

    def load(self) -> Any:
        """Return what the steps will use as the library."""
        try:
            with self.watched():
                if not self.job["against"]:
                    with self.meter.collect():
                        return loading.load_path("roulette", LIBRARY)
                book = table_of(loading.load_path(loading.REFERENCE, LIBRARY).american_wheel())
                with self.meter.collect():
                    return Solution(loading.load_solution(self.subject), book)
        except Unusable:
            raise
        except BaseException as error:
            file, line = observe.origin(error, self.home) or (str(self.subject), None)
            raise Unusable(file, line, f"on import, {observe.describe(error)}") from None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        """Take the outcome from the exception itself, which no mark or option can soften."""
        self.game = None
        self.emit(begin=self.places[binding.place(item)])
        try:
            with self.watched(), self.measuring:
                yield
        except BaseException as error:
            self.emit(end=observe.failure(error, self.game, self.home))
        else:
            self.emit(end={"status": "passed"})

    def pytest_bdd_before_step(self, step: Any) -> None:
        self.emit(step=step.name)
        self.rewind_watchdog()

    def pytest_bdd_before_step_call(self, step: Any, step_func_args: dict[str, Any]) -> None:
        # Building a wheel is slow under coverage, and to open a scenario with the same step
        # as an earlier one covers nothing new.
        opens, self.game = self.game is None, step_func_args["game"]
        if not (opens and step.name in self.openings):
            self.measuring.enter_context(self.meter.collect())
        if opens:
            self.openings.add(step.name)

    def pytest_bdd_after_step(self) -> None:
        self.measuring.close()


def _silence(stream: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream)


def main(scratch: Path) -> int:
    (scratch / "pytest.ini").touch()
    options = ["-c", scratch / "pytest.ini", "--rootdir", STEPS, "--confcutdir", STEPS]
    options += ["-p", "pytest_bdd.plugin", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    options += ["--import-mode=append", "--assert=plain", "-s", "-qq", STEPS / "test_features.py"]
    return pytest.main(list(map(str, options)), plugins=[Worker(scratch)])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv.pop())))
