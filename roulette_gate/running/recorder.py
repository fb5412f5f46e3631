"""A pytest plugin that keeps pytest to the planned cases, and reports how each really ended."""

import threading
import time
import warnings
from collections.abc import Callable, Generator
from typing import Any, NoReturn

import pytest

from ..problems import GATE, Place, Problem, Unusable
from ..reading.vocabulary import Vocabulary, place_of_function
from ..results import Failure, Kind
from ..steps.machinery import binding
from .case_run import CaseRun, without_origins
from .channel import Channel
from .measure import Meter
from .session import Session

_GRACE_SECONDS = 2.0
"""How long a case waits for the threads that it started, at most half of --timeout."""


class Recorder:
    running: CaseRun

    def __init__(self, session: Session, channel: Channel, meter: Meter) -> None:
        self.has_failed_report = False
        self._session = session
        self._channel = channel
        self._meter = meter
        self._items: list[pytest.Item] = []
        self._to_run: dict[pytest.Item, int] = {}
        """The test of each case that is yet to run, with the number of that case."""
        self._is_running = False
        self._traced_openings: set[tuple[str, str]] = set()

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """pytest-bdd makes a test of each case in order. A plugin may shuffle them afterwards."""
        self._items.append(item)
        for name in getattr(getattr(item, "callspec", None), "params", ()):
            if not name.startswith("_pytest_bdd"):
                cause = f"the fixture `{name}` has params, and so would run each scenario again"
                self.refuse(f"{cause}; use an Examples table")

    def refuse(self, cause: str) -> NoReturn:
        self._channel.end_with(Problem(GATE, None, cause))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Drop what the plan leaves out, before a team's hook sees the list."""
        plan = self._session.plan
        features = {case.feature for case in plan.to_run}
        cases = [case for case in plan.spec.cases if case.feature in features]
        if len(cases) == len(self._items):
            item_of = dict(zip(cases, self._items, strict=True))
            self._to_run = {item_of[case]: number for number, case in enumerate(plan.to_run)}
            items[:] = self._to_run
        yield

    def prepare(self, known: Vocabulary) -> None:
        if self._session.step_files:  # which of several fits a sentence is for pytest-bdd to say
            binding.watch_returns(self._fail_on_false)
        else:
            binding.find_steps_with(known.for_step)
        threading.excepthook = lambda caught: self.running.stop(caught.exc_value or SystemExit())

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        if item not in self._to_run:
            cause = "a hook or a plugin adds tests, or repeats them"
            self.refuse(f"{cause}, and the gate runs each scenario once; remove it")
        self.running = CaseRun(self._to_run.pop(item), self._session)
        threads_before = set(threading.enumerate())
        with self._channel.watched():
            self._is_running = True
            is_handled = yield
            self._is_running = False
            self._wait_for(set(threading.enumerate()) - threads_before)
            self._meter.pause()
            self._end_case()
        return is_handled

    def _wait_for(self, threads: set[threading.Thread]) -> None:
        self._channel.rewind_watchdog()
        deadline = time.monotonic() + min(_GRACE_SECONDS, self._channel.timeout / 2)
        for thread in threads:
            if not thread.daemon:
                thread.join(max(deadline - time.monotonic(), 0))

    def _end_case(self) -> None:
        try:
            self._channel.send(self.running.end())
        except Unusable as unusable:
            self._channel.end_with(unusable.problem)

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage) -> None:
        said = str(warning_message.message)
        if self._is_running and said.endswith("was never awaited"):
            self.running.unawaited = said

    def _fail_on_false(self, function: Callable[..., object], returned: object) -> None:
        if returned is False and self.running.step.kind == "then":
            said = "the step's check fails: it returns False"
            self.running.stop(Failure(Kind.WRONG_ANSWER, said, code=place_of_function(function)))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        """Take the outcome from the exception itself, which no mark or option can soften."""
        if self._session.step_files:  # their fixtures may run the judged code, outside any step
            self._meter.resume(self._contexts[-1])
        try:
            yield
        except BaseException as error:
            self.running.stop(error)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A subtest or a soft check fails with no exception, and shows only in pytest's report."""
        if report.passed:
            return
        self.has_failed_report |= report.failed
        crash = getattr(report.longrepr, "reprcrash", None)
        said = without_origins(crash.message if crash else report.longreprtext)
        failure = Failure(Kind.WRONG_ANSWER, f"pytest reports it {report.outcome}: {said}")
        if crash and crash.path in self._session.step_files:
            failure = failure._replace(code=Place(crash.path, crash.lineno))
        self.running.stop(failure, has_step=isinstance(report, pytest.SubtestReport))

    def pytest_bdd_before_step(self, step: Any) -> None:
        self._channel.send(self.running.begin_step(step.name))
        self._channel.rewind_watchdog()

    def pytest_bdd_before_step_call(self, step: Any) -> None:
        # Building a wheel is slow under coverage. Where it runs the same lines every time, and
        # they go under one name, to trace it again would change nothing.
        context = self._contexts[self.running.steps_begun - 1]
        repeats = self._session.judged.repeats_exactly and not self._session.step_files
        if repeats and self.running.steps_begun == 1:
            if (context, step.name) in self._traced_openings:
                return
            self._traced_openings.add((context, step.name))
        self._meter.resume(context)

    def pytest_bdd_after_step(self) -> None:
        if not self._session.step_files:
            self._meter.pause()

    @property
    def _contexts(self) -> list[str]:
        return self._session.plan.contexts[self.running.case]
