"""What the worker reports to the runner."""

from typing import NamedTuple

from ..model.plan import Plan
from ..model.problems import Problem
from ..model.results import Found, Result
from ..model.step_notes import StepNote
from ..model.table import TableBet


class Loaded(NamedTuple):
    found: list[Found]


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


Event = Plan | Loaded | StepBegan | CaseEnded | SecretsSet | Finished | Problem
"""A problem ends the run, as Finished does."""
