"""A pytest plugin that runs the planned cases, and reports how each really ended."""

import inspect
import threading
import time
import warnings
from collections.abc import Generator
from functools import wraps
from itertools import zip_longest
from typing import Any, NoReturn

import pytest

from ..problems import GATE, Place, Problem, Unusable
from ..reading.vocabulary import Vocabulary, place_of
from ..results import Failure, Kind
from ..steps.machinery import binding, game
from .case_run import CaseRun, without_origins
from .channel import Channel
from .measure import Meter
from .session import Session

_GRACE_SECONDS = 2.0
"""How long a case waits for the threads that it started, at most half of --timeout."""


class Recorder:
    _running: CaseRun

    def __init__(self, session: Session, channel: Channel, meter: Meter) -> None:
        self.is_red = False
        self._session = session
        self._channel = channel
        self._meter = meter
        self._items: list[pytest.Item] = []
        self._traced_openings: set[tuple[str, str]] = set()

    @pytest.fixture(name="library")
    def library_fixture(self) -> object:
        return self._session.judged.library

    @pytest.fixture(name="game")
    def game_fixture(self, library: object) -> game.Game:
        judged = self._session.judged
        file = getattr(library, "__file__", None)
        if library is not judged.library and file not in judged.files():
            cause = "a step file's fixture `library` gives other code than the gate judges"
            self._refuse(f"{cause}; remove it, and name that code with --against")
        return self._running.game

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """pytest-bdd makes a test of each case in order. A plugin may shuffle them afterwards."""
        self._items.append(item)
        for name in getattr(getattr(item, "callspec", None), "params", ()):
            if not name.startswith("_pytest_bdd"):
                cause = f"the fixture `{name}` has params, and so would run each scenario again"
                self._refuse(f"{cause}; use an Examples table")

    def _refuse(self, cause: str) -> NoReturn:
        self._channel.end_with(Problem(GATE, None, cause))

    def run(self, known: Vocabulary, collected: list[pytest.Item]) -> None:
        binding.find_steps_with(known.for_step)
        if self._session.step_files:
            self._fail_on_false(known.definitions)
        threading.excepthook = lambda caught: self._running.stop(caught.exc_value or SystemExit())
        planned = self._planned(set(collected))
        items = list(planned)
        for item, following in zip_longest(items, items[1:]):
            self._run_case(planned[item], item, following)

    def _planned(self, collected: set[pytest.Item]) -> dict[pytest.Item, int]:
        """Return the test of each case that is to run, with the number of that case."""
        plan = self._session.plan
        features = {case.feature for case in plan.to_run}
        cases = [case for case in plan.spec.cases if case.feature in features]
        item_of = dict(zip(cases, self._items, strict=True))
        numbers = {item_of[case]: number for number, case in enumerate(plan.to_run)}
        return {item: number for item, number in numbers.items() if item in collected}

    def _run_case(self, number: int, item: pytest.Item, following: pytest.Item | None) -> None:
        self._running = CaseRun(number, self._session)
        threads_before = set(threading.enumerate())
        with self._channel.watched():
            with warnings.catch_warnings(record=True) as warned:
                warnings.filterwarnings("always", "coroutine .* was never awaited")
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            self._wait_for(set(threading.enumerate()) - threads_before)
            self._meter.pause()
            self._end_case([str(warning.message) for warning in warned])

    def _wait_for(self, threads: set[threading.Thread]) -> None:
        self._channel.rewind_watchdog()
        deadline = time.monotonic() + min(_GRACE_SECONDS, self._channel.timeout / 2)
        for thread in threads:
            if not thread.daemon:
                thread.join(max(deadline - time.monotonic(), 0))

    def _end_case(self, warned: list[str]) -> None:
        unawaited = next((text for text in warned if text.endswith("was never awaited")), None)
        try:
            ended = self._running.end(unawaited)
        except Unusable as unusable:
            self._channel.end_with(unusable.problem)
        self.is_red |= ended.result.status.is_red
        self._channel.send(ended)

    def _fail_on_false(self, definitions: list[binding.Definition]) -> None:
        for definition in definitions:
            if not (definition.target_fixture or inspect.isgeneratorfunction(definition.step_func)):
                definition.step_func = self._minding_false(definition)

    def _minding_false(self, definition: binding.Definition) -> Any:
        function = definition.step_func

        @wraps(function)
        def checked(**arguments: object) -> None:
            if function(**arguments) is False and self._running.step.kind == "then":
                said = "the step's check fails: it returns False"
                self._running.stop(Failure(Kind.WRONG_ANSWER, said, code=place_of(definition)))

        return checked

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        """Take the outcome from the exception itself, which no mark or option can soften."""
        if self._session.step_files:  # their fixtures may run the judged code, outside any step
            self._meter.resume(self._contexts[-1])
        try:
            yield
        except BaseException as error:
            self._running.stop(error)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A subtest or a soft check fails with no exception, and shows only in pytest's report."""
        if report.passed:
            return
        crash = getattr(report.longrepr, "reprcrash", None)
        said = without_origins(crash.message if crash else report.longreprtext)
        failure = Failure(Kind.WRONG_ANSWER, f"pytest reports it {report.outcome}: {said}")
        if crash and crash.path in self._session.step_files:
            failure = failure._replace(code=Place(crash.path, crash.lineno))
        self._running.stop(failure, has_step=isinstance(report, pytest.SubtestReport))

    def pytest_bdd_before_step(self, step: Any) -> None:
        self._channel.send(self._running.begin_step(step.name))
        self._channel.rewind_watchdog()

    def pytest_bdd_before_step_call(self, step: Any) -> None:
        # Building a wheel is slow under coverage. Where it runs the same lines every time, and
        # they go under one name, to trace it again would change nothing.
        context = self._contexts[self._running.steps_begun - 1]
        repeats = self._session.judged.repeats_exactly and not self._session.step_files
        if repeats and self._running.steps_begun == 1:
            if (context, step.name) in self._traced_openings:
                return
            self._traced_openings.add((context, step.name))
        self._meter.resume(context)

    def pytest_bdd_after_step(self) -> None:
        if not self._session.step_files:
            self._meter.pause()

    @property
    def _contexts(self) -> list[str]:
        return self._session.plan.contexts[self._running.case]
