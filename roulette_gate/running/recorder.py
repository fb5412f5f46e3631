"""A pytest plugin that runs the planned cases, and reports how each really ended."""

import inspect
import threading
import time
import warnings
from collections.abc import Generator
from functools import wraps
from itertools import zip_longest
from typing import Any

import pytest

from ..implementation import Implementation, stopped_by
from ..plan import Plan
from ..problems import GATE, Place, Problem, Unusable
from ..reading.vocabulary import Vocabulary, place_of
from ..results import Failure, Kind, Result, Status
from ..specification import Case
from ..steps.machinery import binding, checks, game
from ..tracebacks import describe, is_users_code, last_line
from .events import CaseEnded, Channel, StepBegan
from .measure import Meter

_GRACE_SECONDS = 2.0
"""How long a case waits for the threads that it started, at most half of --timeout."""
_WHERE = "\n +  "
"""Begins the lines in which pytest says where the values of an assert came from."""


class _OffPlan(BaseException):
    """pytest is about to run a step that the plan does not have there."""


class Recorder:
    judged: Implementation
    plan: Plan
    _case: Case

    def __init__(self, channel: Channel, meter: Meter) -> None:
        self.channel, self.meter = channel, meter
        self.own_files: set[str] = set()
        """Those of a team's steps."""
        self.is_red = False
        self._items: list[pytest.Item] = []
        self._openings: set[tuple[str, str]] = set()
        self._number = self._steps_begun = 0
        self._stops: list[tuple[BaseException | Failure, int | None]] = []
        """What went wrong in this case, each with its step."""

    @pytest.fixture(name="library")
    def library_fixture(self) -> object:
        return self.judged.library

    @pytest.fixture(name="game")
    def game_fixture(self, library: object) -> game.Game:
        file = getattr(library, "__file__", None) or ""
        if library is not self.judged.library and file not in self.judged.files():
            cause = "a step file's fixture `library` gives other code than the gate judges"
            self._refuse(f"{cause}; remove it, and name that code with --against")
        return self.judged.new_game()

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """pytest-bdd makes a test of each case in order. A plugin may shuffle them afterwards."""
        self._items.append(item)
        for name in getattr(getattr(item, "callspec", None), "params", ()):
            if not name.startswith("_pytest_bdd"):
                cause = f"the fixture `{name}` has params, and so would run each scenario again"
                self._refuse(f"{cause}; use an Examples table")

    def _refuse(self, cause: str) -> None:
        self.channel.end_with(Problem(GATE, None, cause))

    def run(self, known: Vocabulary, collected: list[pytest.Item]) -> None:
        features = {case.feature for case in self.plan.to_run}
        cases = [case for case in self.plan.spec.cases if case.feature in features]
        item_of, kept = dict(zip(cases, self._items, strict=True)), set(collected)
        planned = [(n, item_of[c]) for n, c in enumerate(self.plan.to_run) if item_of[c] in kept]
        binding.find_steps_with(known.for_step)
        for definition in known.definitions if self.own_files else ():
            if not (definition.target_fixture or inspect.isgeneratorfunction(definition.step_func)):
                definition.step_func = self._minding_false(definition)
        threading.excepthook = lambda caught: self._stop(caught.exc_value or SystemExit())
        followers = [item for _, item in planned[1:]]
        for (self._number, item), following in zip_longest(planned, followers):
            self._case = self.plan.to_run[self._number]
            self._steps_begun, start, threads = 0, time.perf_counter(), threading.enumerate()
            with self.channel.watched():
                with warnings.catch_warnings(record=True) as warned:
                    warnings.filterwarnings("always", "coroutine .* was never awaited")
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                self.channel.rewind_watchdog()
                deadline = time.monotonic() + min(_GRACE_SECONDS, self.channel.timeout / 2)
                for thread in set(threading.enumerate()) - set(threads):
                    thread.join(0 if thread.daemon else max(deadline - time.monotonic(), 0))
                self.meter.pause()
                result, self._stops = self._result([str(w.message) for w in warned]), []
            self.is_red |= result.status.is_red
            self.channel.send(CaseEnded(self._number, result, time.perf_counter() - start))

    def _minding_false(self, definition: binding.Definition) -> Any:
        @wraps(function := definition.step_func)
        def checked(**arguments: object) -> None:
            step = self._case.steps[self._steps_begun - 1]
            if function(**arguments) is False and step.kind == "then":
                said = "the step's check fails: it returns False"
                self._stop(Failure(Kind.WRONG_ANSWER, said, code=place_of(definition)))

        return checked

    def _stop(self, cause: BaseException | Failure, has_step: bool = True) -> None:
        step = self._steps_begun - 1 if has_step and self._steps_begun else None
        self._stops.append((cause, step))

    def _result(self, warned: list[str]) -> Result:
        case, (cause, step) = self._case, self._stops[0] if self._stops else (None, None)
        if isinstance(cause, _OffPlan) or (cause is None and self._steps_begun < len(case.steps)):
            return Result(Status.NOT_RUN, "pytest did not run it with its own steps, once each")
        if isinstance(cause, BaseException):
            return self._raised(cause, case, step)
        if cause is not None:
            return stopped_by(cause, case, step)
        if unawaited := [text for text in warned if text.endswith("was never awaited")]:
            return Result(Status.NOT_RUN, f"a step did not run to its end: {unawaited[0]}")
        return self.judged.passed()

    def _raised(self, error: BaseException, case: Case, step: int | None) -> Result:
        """A team's check fails by ``assert`` or ``pytest.fail``, which is no crash."""
        at = last_line(error, lambda f: f in self.own_files or is_users_code(f, self.judged.home))
        is_ordinary = isinstance(error, Exception | pytest.fail.Exception)
        is_the_gates = isinstance(error, checks.Mistake | checks.Mismatch) or not is_ordinary
        if at is None or at.file not in self.own_files or is_the_gates:
            try:
                return self.judged.failed(error, case, step)
            except Unusable as unusable:
                self.channel.end_with(unusable.problem)
        failure = Failure(Kind.CRASH, describe(error, "the step"), code=at)
        if isinstance(error, AssertionError | pytest.fail.Exception):
            said = f"the step's check fails: {str(error).partition(_WHERE)[0]}".removesuffix(": ")
            failure = Failure(Kind.WRONG_ANSWER, said, code=at)
        return stopped_by(failure, case, step)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        """Take the outcome from the exception itself, which no mark or option can soften."""
        if self.own_files:  # their fixtures may run the judged code, before or after any step
            self.meter.resume(self.plan.contexts[self._case][-1])
        try:
            yield
        except BaseException as error:
            self._stop(error)

    pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A subtest or a soft check fails with no exception, and shows only in pytest's report."""
        if not report.passed:
            crash = getattr(report.longrepr, "reprcrash", None)
            said = (crash.message if crash else report.longreprtext).partition(_WHERE)[0]
            at = Place(crash.path, crash.lineno) if crash and crash.path in self.own_files else None
            failure = Failure(Kind.WRONG_ANSWER, f"pytest reports it {report.outcome}: {said}")
            self._stop(failure._replace(code=at), isinstance(report, pytest.SubtestReport))

    def pytest_bdd_before_step(self, step: Any) -> None:
        due = self._case.steps[self._steps_begun :]
        if not due or due[0].text != step.name:
            raise _OffPlan
        self.channel.send(StepBegan(self._number, self._steps_begun))
        self._steps_begun += 1
        self.channel.rewind_watchdog()

    def pytest_bdd_before_step_call(self, step: Any) -> None:
        # Building a wheel is slow under coverage. Where it runs the same lines every time, and
        # they go under one name, to trace it again would change nothing.
        context = self.plan.contexts[self._case][self._steps_begun - 1]
        if self._steps_begun == 1 and self.judged.repeats_exactly and not self.own_files:
            if (context, step.name) in self._openings:
                return
            self._openings.add((context, step.name))
        self.meter.resume(context)

    def pytest_bdd_after_step(self) -> None:
        if not self.own_files:
            self.meter.pause()
