"""One case while it runs: how far it has got, what went wrong, and so how it ended."""

import time
from typing import NamedTuple

import pytest

from ..implementation import steady, stopped_by
from ..results import Failure, Kind, MarginNote, Result, Status
from ..specification import Step
from ..steps.machinery import checks, margin
from ..tracebacks import describe, is_users_code, last_line
from .events import CaseEnded, StepBegan
from .session import Session

_MOST_NOTES = 200
"""For one step. A team's own may play any number of rounds."""


class OffPlan(BaseException):
    """A step is about to run that the plan does not have there."""


class _Stop(NamedTuple):
    cause: BaseException | Failure
    step: int | None


class CaseRun:
    """``number`` is an index into the plan's cases to run."""

    def __init__(self, number: int, session: Session) -> None:
        self.number = number
        self.case = session.plan.to_run[number]
        self.game = session.judged.new_game()
        self.steps_begun = 0
        self.unawaited = ""
        """Python's warning, if a step left a coroutine unfinished."""
        self._judged = session.judged
        self._step_files = session.step_files
        self._first_stop: _Stop | None = None
        self._margin: list[MarginNote] = []
        self._started = time.perf_counter()

    @property
    def step(self) -> Step:
        """The one that was begun last."""
        return self.case.steps[self.steps_begun - 1]

    def begin_step(self, text: str) -> StepBegan:
        due = self.case.steps[self.steps_begun :]
        if not due or due[0].text != text:
            raise OffPlan
        self._take_notes()
        self.steps_begun += 1
        return StepBegan(self.number, self.steps_begun - 1)

    def stop(self, cause: BaseException | Failure, has_step: bool = True) -> None:
        step = self.steps_begun - 1 if has_step and self.steps_begun else None
        self._first_stop = self._first_stop or _Stop(cause, step)

    def end(self) -> CaseEnded:
        result = self._result()
        self._take_notes()
        return CaseEnded(self.number, result, time.perf_counter() - self._started, self._margin)

    def _take_notes(self) -> None:
        """Put what the game has noted beside the last step. It may look one name up many times."""
        taken: list[margin.Note] = []
        for note in self.game.notes[:_MOST_NOTES]:
            if isinstance(note, margin.Landing) or note not in taken:
                taken.append(note)
        self._margin += [MarginNote(max(self.steps_begun - 1, 0), note) for note in taken]
        self.game.notes.clear()

    def _result(self) -> Result:
        cause, step = self._first_stop or (None, None)
        is_cut_short = cause is None and self.steps_begun < len(self.case.steps)
        if is_cut_short or isinstance(cause, OffPlan):
            return Result(Status.NOT_RUN, "pytest did not run it with its own steps, once each")
        if isinstance(cause, BaseException):
            failure = self._failure_in_teams_step(cause)
            if failure is None:
                return self._judged.failed(cause, self.case, step)
            return stopped_by(failure, self.case, step)
        if cause is not None:
            return stopped_by(cause, self.case, step)
        if self.unawaited:
            return Result(Status.NOT_RUN, f"a step did not run to its end: {self.unawaited}")
        return self._judged.passed()

    def _failure_in_teams_step(self, error: BaseException) -> Failure | None:
        """A team's check fails by ``assert`` or ``pytest.fail``, which is no crash."""
        is_ordinary = isinstance(error, Exception | pytest.fail.Exception)
        if not is_ordinary or isinstance(error, checks.Mistake | checks.Mismatch):
            return None
        place = last_line(error, self._is_users)
        if place is None or place.file not in self._step_files:
            return None
        if isinstance(error, AssertionError | pytest.fail.Exception):
            said = f"the step's check fails: {without_origins(str(error))}".removesuffix(": ")
            return Failure(Kind.WRONG_ANSWER, said, code=place)
        said = steady(describe(error, "the step"))
        return Failure(Kind.CRASH, said, alike=(said, place), code=place)

    def _is_users(self, file: str) -> bool:
        return file in self._step_files or is_users_code(file, self._judged.home)


def without_origins(message: str) -> str:
    """Drop the lines in which pytest says where the values of an assert came from."""
    return message.partition("\n +  ")[0]
