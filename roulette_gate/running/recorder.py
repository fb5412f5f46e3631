"""A pytest plugin that runs the planned cases, and reports how each really ended."""

import time
import warnings
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from ..implementation import Implementation
from ..plan import Plan
from ..results import Result, Status
from ..steps.machinery import game
from ..tracebacks import origin, plain_text
from .events import CaseEnded, Channel, StepBegan
from .measure import Meter


class _OffPlan(BaseException):
    """pytest is about to run a step that the plan does not have there."""


class Recorder:
    judged: Implementation

    def __init__(
        self, plan: Plan, contexts: list[list[str]], channel: Channel, meter: Meter, own: list[Path]
    ) -> None:
        """``own`` are the files of a team's steps."""
        self.plan, self.contexts, self.channel, self.meter = plan, contexts, channel, meter
        self.own_steps = [path.resolve() for path in own]
        self.features = dict.fromkeys(case.feature for case in plan.to_run)
        self._openings: set[str] = set()
        self._case = 0
        self._steps_begun = 0
        self._error: BaseException | None = None

    @pytest.fixture(name="library")
    def library_fixture(self) -> object:
        return self.judged.library

    @pytest.fixture(name="game")
    def game_fixture(self) -> game.Game:
        return self.judged.new_game()

    def run(self, items: list[pytest.Item], judged: Implementation) -> None:
        """pytest-bdd makes a test of each case in order, so the two lists pair off."""
        self.judged = judged
        cases = [case for case in self.plan.spec.cases if case.feature in self.features]
        item_of = dict(zip(cases, items, strict=True))
        planned = [item_of[case] for case in self.plan.to_run]
        for self._case, item in enumerate(planned):
            self._steps_begun, self._error, start = 0, None, time.perf_counter()
            following = next(iter(planned[self._case + 1 : self._case + 2]), None)
            with self.channel.watched():
                with warnings.catch_warnings(record=True) as warned:
                    warnings.filterwarnings("always", "coroutine .* was never awaited")
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                self.meter.pause()
                self.channel.rewind_watchdog()
                result = self._result([str(warning.message) for warning in warned])
            result = result._replace(message=plain_text(result.message), got=plain_text(result.got))
            self.channel.send(CaseEnded(self._case, result, time.perf_counter() - start))

    def _result(self, warned: list[str]) -> Result:
        case, error = self.plan.to_run[self._case], self._error
        step = self._steps_begun - 1 if self._steps_begun else None
        if isinstance(error, _OffPlan) or (error is None and self._steps_begun < len(case.steps)):
            return Result(Status.NOT_RUN, "pytest did not run it with its own steps, once each")
        if error is not None:
            result = self.judged.failed(error, case, step)
            at = origin(error, *self.own_steps)
            if at and at == origin(error, self.judged.home, *self.own_steps):
                result = _from_own_step(result, error)._replace(code=at)
            return result
        if unawaited := [text for text in warned if text.endswith("was never awaited")]:
            return Result(Status.NOT_RUN, f"a step did not run to its end: {unawaited[0]}")
        return self.judged.passed()

    def _catch(self) -> Generator[None, None, None]:
        """Take the outcome from the exception itself, which no mark or option can soften."""
        try:
            yield
        except BaseException as error:
            self._error = error if self._error is None else self._error

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Generator[None, None, None]:
        if self.own_steps:  # their fixtures may run the judged code, before or after any step
            self.meter.resume(self.contexts[self._case][-1])
        yield from self._catch()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        yield from self._catch()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self) -> Generator[None, None, None]:
        yield from self._catch()

    def pytest_bdd_before_step(self, step: Any) -> None:
        due = self.plan.to_run[self._case].steps[self._steps_begun :]
        if not due or due[0].text != step.name:
            raise _OffPlan
        self.channel.send(StepBegan(self._case, self._steps_begun))
        self._steps_begun += 1
        self.channel.rewind_watchdog()

    def pytest_bdd_before_step_call(self, step: Any) -> None:
        # Building a wheel is slow under coverage. Where it runs the same lines every time, and
        # they go under one name, to trace it again would change nothing.
        context = self.contexts[self._case][self._steps_begun - 1]
        if self._steps_begun == 1 and self.judged.repeats_exactly and not self.own_steps:
            if f"{context}\n{step.name}" in self._openings:
                return
            self._openings.add(f"{context}\n{step.name}")
        self.meter.resume(context)

    def pytest_bdd_after_step(self) -> None:
        if not self.own_steps:
            self.meter.pause()


def _from_own_step(result: Result, error: BaseException) -> Result:
    """A team's check fails by ``assert`` or ``pytest.fail``. The judged code did not raise it."""
    if isinstance(error, AssertionError | pytest.fail.Exception):
        said = str(error).partition("\n +  ")[0]
        return result._replace(
            message=f"the step's check fails: {said}".removesuffix(": "), alike=""
        )
    return result._replace(message=f"the step raises {type(error).__name__}: {error}", alike="")
