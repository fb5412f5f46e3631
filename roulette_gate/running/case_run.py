"""One case while it runs: how far it has got, what went wrong, and so how it ended."""

import time
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import pytest

from roulette_bdd.failures import Failure, Kind, StepFailed
from roulette_bdd.game import Game
from roulette_bdd.notes import Landing, Note

from ..against.implementation import steady, stopped_by
from ..against.moving_in import with_advice
from ..against.tracebacks import describe, last_line
from ..model.results import Result, Status
from ..model.specification import Step
from ..model.step_notes import StepNote
from ..paths import is_in_suite
from ..reading.vocabulary import place_of_function
from .events import CaseEnded, StepBegan
from .session import Session

_MOST_NOTES = 200
"""The notes that one step keeps. A team's step may play any number of rounds."""
_NO_SUCH_FIXTURE = "which no loaded file defines; check its name, or define it beside the step"
_THE_STEP = "the step"
IN_THE_TEST = "a hook or the test"
ROUND_THE_TEST = "a fixture or hook"
_OFF_PLAN = Result(Status.NOT_RUN, "pytest did not run it with its own steps, once each")


class OffPlan(BaseException):
    """A step is about to run that the plan does not have there."""


class _Error(NamedTuple):
    cause: BaseException | Failure
    step: int | None
    who: str
    """What raised it, in words."""

    @property
    def is_in_step(self) -> bool:
        return self.who == _THE_STEP


class CaseRun:
    """``number`` is an index into the plan's cases to run."""

    def __init__(self, number: int, session: Session) -> None:
        self.number = number
        self.case = session.plan.to_run[number]
        self.game: Game | None = None
        """What the fixture ``game`` gave, once a step or another fixture has asked for it."""
        session.judged.begin(self.case)
        self.steps_begun = 0
        self.unawaited = ""
        """Python's warning, if a step left a coroutine unfinished."""
        self.step_function: Callable[..., object] | None = None
        """That of the step which was begun last."""
        self._judged = session.judged
        self._session = session
        self._errors: list[_Error] = []
        self.may_be_pending = session.plan.scope.may_be_pending(self.case)
        self._step_notes: list[StepNote] = []
        self._started = time.perf_counter()
        self._step_starts: list[float] = []

    @property
    def step(self) -> Step:
        """The step that was begun last."""
        return self.case.steps[self.steps_begun - 1]

    def begin_step(self, text: str) -> StepBegan:
        due = self.case.steps[self.steps_begun :]
        if not due or due[0].text != text:
            raise OffPlan
        self._take_notes()
        self.steps_begun += 1
        self._step_starts.append(time.perf_counter())
        return StepBegan(self.number, self.steps_begun - 1)

    def fail_step(self, cause: BaseException | Failure) -> None:
        self._record(_Error(cause, max(self.steps_begun - 1, 0), _THE_STEP))

    def fail_soft_check(self, failure: Failure) -> None:
        """pytest reports it after the last step, and does not say which step made it."""
        self._record(_Error(failure, None, _THE_STEP))

    def fail_outside_steps(self, cause: BaseException | Failure, who: str = ROUND_THE_TEST) -> None:
        self._record(_Error(cause, None, who))

    def _record(self, error: _Error) -> None:
        if not self.has_recorded(error.cause):
            self._errors.append(error)

    def has_recorded(self, cause: object) -> bool:
        return any(error.cause is cause for error in self._errors)

    @property
    def has_failed(self) -> bool:
        return bool(self._errors)

    def end(self) -> CaseEnded:
        result = self._result()
        self._take_notes()
        now = time.perf_counter()
        step_seconds = [end - start for start, end in pairwise([*self._step_starts, now])]
        return CaseEnded(self.number, result, now - self._started, step_seconds, self._step_notes)

    def _take_notes(self) -> None:
        """Put what the game has noted beside the last step. It may look one name up many times."""
        if self.game is None:
            return
        taken: list[Note] = []
        for note in self.game.notes[:_MOST_NOTES]:
            if isinstance(note, Landing) or note not in taken:
                taken.append(note)
        self._step_notes += [StepNote(max(self.steps_begun - 1, 0), note) for note in taken]
        self.game.notes.clear()

    def _result(self) -> Result:
        if self._errors:
            error = self._deciding_error()
            return self._result_of(error)._replace(is_in_step=error.is_in_step)
        if self.steps_begun < len(self.case.steps):
            return _OFF_PLAN
        if self.unawaited:
            return Result(Status.NOT_RUN, f"a step did not run to its end: {self.unawaited}")
        return self._judged.passed(self.game)

    def _deciding_error(self) -> _Error:
        """Return the first error, unless pending would excuse that and so hide another."""
        outside = [error for error in self._errors if not error.is_in_step]
        return outside[0] if outside and self.may_be_pending else self._errors[0]

    def _result_of(self, error: _Error) -> Result:
        cause, step, _ = error
        if isinstance(cause, OffPlan):
            return _OFF_PLAN
        if isinstance(cause, Failure):
            return stopped_by(cause, self.case, step)
        if failure := self._failure_in_plain_step(cause, error):
            return self._with_advice(stopped_by(failure, self.case, step), cause)
        return self._with_advice(self._judged.failed(cause, self.case, step, self.game), cause)

    def _with_advice(self, result: Result, error: BaseException) -> Result:
        failure = result.failure
        if failure is None:
            return result
        got = with_advice(failure.got, error, self._session.copy)
        return result._replace(reason=failure._replace(got=got))

    def _failure_in_plain_step(self, error: BaseException, where: _Error) -> Failure | None:
        """A plain step's check fails by ``assert`` or ``pytest.fail``, which is no crash."""
        if isinstance(error, pytest.skip.Exception):
            message = f"pytest skips it, and every scenario must run: {error}".removesuffix(": ")
            return Failure(Kind.WRONG_ANSWER, message)
        is_ordinary = isinstance(error, Exception | pytest.fail.Exception)
        if not is_ordinary or isinstance(error, StepFailed):
            return None
        place = last_line(error, self._session.is_users_code)
        who = where.who
        if isinstance(error, pytest.FixtureLookupError):
            if place is None and where.is_in_step and self.step_function:
                place = place_of_function(self.step_function)
            message = f"{who} needs the fixture `{error.argname}`, {_NO_SUCH_FIXTURE}"
            return Failure(Kind.CRASH, message, alike=(message, place), code=place)
        is_a_check = isinstance(error, AssertionError | pytest.fail.Exception)
        if place and place.file not in self._session.step_files:
            return None  # the judged code raised it
        if is_a_check:
            place = place or last_line(error, is_in_suite)
            message = f"{who}'s check fails: {without_origins(str(error))}".removesuffix(": ")
            return Failure(Kind.WRONG_ANSWER, message, code=place)
        if place is None and where.is_in_step:
            return None  # a built-in step did
        message = steady(describe(error, who))
        return Failure(Kind.CRASH, message, alike=(message, place), code=place)


def without_origins(message: str) -> str:
    """Drop the lines in which pytest says where the values of an assert came from."""
    return message.partition("\n +  ")[0]
