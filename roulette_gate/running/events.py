"""What the worker reports to the runner."""

from typing import NamedTuple

from ..model.plan import Plan
from ..model.problems import Problem
from ..model.results import Found, Result
from ..model.step_notes import StepNote
from ..model.table import TableBet
from ..surroundings.suite import Suite


class Loaded(NamedTuple):
    found: list[Found]
    test_modules: tuple[str, ...] = ()


class StartAgain(NamedTuple):
    """What pytest collected calls for another run: with this suite, or with none."""

    suite: Suite | None


class StepBegan(NamedTuple):
    case: int
    """An index into the plan's cases to run."""
    step: int


class CaseEnded(NamedTuple):
    case: int
    result: Result
    seconds: float
    step_seconds: list[float]
    step_notes: list[StepNote]


class SecretsSet(NamedTuple):
    """The judged code or a step has put secrets in the environment, as from a .env file."""

    secrets: dict[str, str]


class Finished(NamedTuple):
    files: list[str]
    table: list[TableBet]
    notes: list[str]
    problems: tuple[Problem, ...] = ()


LastEvent = Finished | Problem | StartAgain
Event = Plan | Loaded | StepBegan | CaseEnded | SecretsSet | LastEvent
