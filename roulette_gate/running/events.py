"""What the runner asks of the worker, and what the worker reports."""

from pathlib import Path
from typing import NamedTuple

from ..plan import Plan, Scope
from ..problems import Problem
from ..results import Found, Result
from ..table import TableBet


class Job(NamedTuple):
    features: Path
    features_name: Path
    scope: Scope
    extra_steps: list[Path]
    library: Path
    solution: Path | None
    timeout: float
    only_list_steps: bool = False

    @property
    def code(self) -> Path:
        """What is judged."""
        return self.solution or self.library


class Listed(NamedTuple):
    lines: list[str]


class Planned(NamedTuple):
    plan: Plan
    contexts: list[list[str]]


class Loaded(NamedTuple):
    home: Path
    found: list[Found]


class StepBegan(NamedTuple):
    case: int
    """An index into the plan's cases to run."""
    step: int


class CaseEnded(NamedTuple):
    case: int
    result: Result
    seconds: float


class GaveUp(NamedTuple):
    problem: Problem


class Finished(NamedTuple):
    files: list[str]
    table: list[TableBet]
    notes: list[str]


Event = Listed | Planned | Loaded | StepBegan | CaseEnded | GaveUp | Finished
