"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import inspect
import os
import pickle
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import pytest

from roulette_bdd.failures import Place

from ..against.tracebacks import last_line
from ..model.problems import GATE, Problem, Unusable
from ..reading.listing import listing
from ..reading.vocabulary import Vocabulary, place_of
from .bdd_internals import pass_over_features
from .channel import Channel
from .comparisons import Comparisons
from .events import Finished
from .generated_suite import GeneratedSuite
from .loading import loading
from .matching import Collected, tests_by_case
from .measure import Meter
from .project_suite import ProjectSuite
from .recorder import Recorder
from .redaction import Redactor
from .session import GATE_SESSION, Session


class Worker:
    """A pytest plugin that does one job, with the project's own suite or with a generated one."""

    suite: ProjectSuite | GeneratedSuite
    has_run = False
    stop: Problem | None = None

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        job, copy = pickle.loads(sys.stdin.buffer.read())
        self.channel = Channel(job.timeout)
        self.meter = Meter(scratch, self.channel.end_with)
        self.session = Session(job, copy, self.meter.importing)
        self.job = self.session.job
        self.comparisons = Comparisons(Redactor(copy))
        self.recorder = Recorder(self.session, self.channel, self.meter)
        self._collected: list[pytest.Item] = []
        with_cases = {case.feature for case in self.session.spec.cases}
        broken = (each for each in self.session.spec.features if each not in with_cases)
        self._broken_files = {self.session.original_of(feature.path) for feature in broken}
        parts = self.session, self.channel, self.meter, scratch
        suite = self.job.suite
        self.suite = ProjectSuite(suite, *parts) if suite else GeneratedSuite(*parts)

    def run_pytest(self) -> int:
        self.session.move_in()
        options = ["-o", f"cache_dir={self.scratch}"]
        options += ["-p", "no:roulette-failure-reports"]  # the gate's messages have the place
        options += ["-p", "no:roulette-pending"]  # the gate judges that from the approval
        plugins: list[object] = [self, self.suite]
        if self.job.has_teams_steps:
            plugins.append(self.comparisons)
        return pytest.main([*options, *self.suite.prepare()], plugins)

    def pytest_plugin_registered(self, plugin: object) -> None:
        if isinstance(plugin, pytest.Config):
            plugin.stash[GATE_SESSION] = self.session

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        """The gate sets this, and the project may have switched off the plugin that knows it."""
        parser.addini("cache_dir", "Cache directory path")

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        session.config.pluginmanager.register(self.recorder)
        pass_over_features(self._is_broken, self._unwatched, session.config)

    def _is_broken(self, file: str) -> bool:
        return self.session.original_of(file) in self._broken_files

    @contextmanager
    def _unwatched(self) -> Iterator[None]:
        """--timeout is for the user's code. A long feature takes pytest-bdd as long as it takes."""
        self.channel.stop_watchdog()
        yield
        self.channel.rewind_watchdog()

    def pytest_collectstart(self) -> None:
        self.channel.rewind_watchdog()

    @pytest.hookimpl(tryfirst=True)
    def pytest_generate_tests(self) -> None:
        self.channel.stop_watchdog()  # the module has been imported

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self._collected.append(item)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Make the plan, and drop what it leaves out before a team's hook sees the list."""
        self.channel.stop_watchdog()
        try:
            self._plan(session, items)
        except Unusable as unusable:
            self.channel.end_with(unusable.problem)
        with self.channel.watched():
            yield

    def _plan(self, pytests: pytest.Session, items: list[pytest.Item]) -> None:
        tests = tests_by_case(self.session.spec.cases, self._collected, self.session.original_of)
        collected = Collected(pytests, self._collected, tests)
        known = self.suite.vocabulary(collected)
        self.channel.stop_watchdog()
        _refuse_async_steps(known)
        if self.job.only_list_steps:
            self.channel.end_with(Finished([], [], list(listing(known))))
        self.suite.check(collected, known)
        plan = self.session.make_plan()
        self.channel.send(plan)
        self.recorder.keep_to_the_plan(tests, items)
        if self.job.suite:
            self.session.test_modules = list(dict.fromkeys(item.path for item in items))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = f"the scenarios could not be run: {_last_error_line(report.longreprtext)}"
            self.stop = self.stop or Problem(GATE, None, cause)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._stop(excinfo.value)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._stop(excinfo.value)

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, object, object]:
        """pytest has found its settings in the copy. From here on, it names the real folder."""
        config.invocation_params = replace(config.invocation_params, dir=self.session.started_in)
        try:
            return (yield)
        except BaseException as error:
            self._stop(error)
            return pytest.ExitCode.INTERNAL_ERROR

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        os.chdir(self.session.current_folder)  # pytest has just gone to the real one
        return (yield)

    def _stop(self, error: BaseException) -> None:
        """Keep the first cause for which pytest stops, with the likeliest line to edit."""
        place = last_line(error, self.session.step_files.__contains__)
        if place is None and self.recorder.is_running:
            case = self.recorder.running.case
            place = Place(str(case.feature.path), case.line)
        cause = f"pytest stops with {type(error).__name__}: {error}".removesuffix(": ")
        self.stop = self.stop or Problem(*(place or Place(GATE)), cause)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if not session.testsfailed:  # or pytest could not collect, and stops by itself
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            # This late, so that the names of the code's modules cannot confuse pytest.
            with loading(self.session, self.channel):
                self.channel.send(self.session.loaded())
            self.recorder.prepare(session.config)
            self.has_run = True
        try:
            return (yield)
        except BaseException as error:
            self._stop(error)
            raise
        finally:
            self.channel.rewind_watchdog()

    def finish(self, code: int) -> NoReturn:
        if not self.has_run:
            self.channel.end_with(self.stop or _unexplained(code))
        self.meter.save()
        self.channel.rewind_watchdog()
        finished = self.session.finished()
        problems = self.recorder.problems
        is_explained = problems or self.recorder.red_cases or not self.session.plan.to_run
        if self.stop or (code and not is_explained):
            problems.append(self.stop or _unexplained(code))
        self.channel.end_with(finished._replace(problems=(*finished.problems, *problems)))


def _unexplained(code: int) -> Problem:
    cause = f"a hook or a plugin fails the run: pytest ends with the exit code {code:d}"
    return Problem(GATE, None, f"{cause}; run it to see why")


def _last_error_line(traceback: str) -> str:
    lines = [line for line in traceback.splitlines() if line.startswith("E ")] or [traceback]
    return lines[-1].removeprefix("E ").strip()


def _refuse_async_steps(known: Vocabulary) -> None:
    for definition in known.definitions:
        for function in definition.step_func, inspect.unwrap(definition.step_func):
            if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
                cause = "this step is async, and pytest-bdd would pass it without running it"
                raise Unusable(*place_of(definition), f"{cause}; use def")


def main(folder: str) -> NoReturn:
    gc.set_threshold(20_000)
    worker = Worker(Path(folder))
    try:
        code = worker.run_pytest()
    except BaseException:
        traceback.print_exc(file=worker.channel.log)
        raise
    worker.finish(code)
