"""How each case of a run ended."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from roulette_bdd.failures import Failure, Kind, Place

from .coverage import Coverage
from .problems import Problem
from .specification import Case
from .step_notes import StepNote
from .table import TableBet


class Status(StrEnum):
    """From worst to best. A group of cases has the first status that any of them has."""

    FAILED = "failed"
    NOT_RUN = "not run"
    UNDECIDED = "undecided"
    NOT_SELECTED = "not selected"
    PENDING = "pending"
    PASSED = "passed"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"

    @property
    def is_red(self) -> bool:
        return self in (Status.FAILED, Status.NOT_RUN, Status.UNDECIDED)

    @property
    def is_left_out(self) -> bool:
        """Whether the case was not asked to pass."""
        return self in (Status.NOT_SELECTED, Status.NOTED, Status.INAPPLICABLE)

    @property
    def needs_work(self) -> bool:
        return self.is_red or self is Status.PENDING


class Result(NamedTuple):
    status: Status
    reason: Failure | str = ""
    """Why the case did not pass."""
    step: int | None = None
    """The index of the step at which it stopped."""
    follows: Case | None = None
    """The case whose failure explains this one."""
    is_in_step: bool = False
    """Whether a step failed. If not, a hook or a fixture did, or the worker hung or died."""

    @property
    def failure(self) -> Failure | None:
        return self.reason if isinstance(self.reason, Failure) else None

    @property
    def has_run_to_its_end(self) -> bool:
        return self.status in (Status.PASSED, Status.NOTED)

    @property
    def is_mistake(self) -> bool:
        return self.failure is not None and self.failure.kind is Kind.MISTAKE

    @property
    def message_with_code(self) -> str:
        code = self.failure and self.failure.code
        return f"{self.reason} (at {code})" if code else str(self.reason)


class Found(NamedTuple):
    """A class or function of a solution, and how the gate calls it."""

    role: str
    """The book's name for it."""
    place: Place
    call: str

    def __str__(self) -> str:
        return f"{self.call} in {self.place}"


@dataclass
class Run:
    results: dict[Case, Result] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """The problems that belong to no one case, such as an error in a session fixture's teardown."""
    is_aborted: bool = False
    """Whether such a problem ended the worker, and so accounts for the cases that did not run."""
    found: list[Found] = field(default_factory=list)
    test_modules: tuple[str, ...] = ()
    """Those of the project's own that ran. There are none where the gate bound the features."""
    notes: list[str] = field(default_factory=list)
    table: list[TableBet] = field(default_factory=list)
    seconds: dict[Case, float] = field(default_factory=dict)
    step_seconds: dict[Case, list[float]] = field(default_factory=dict)
    step_notes: dict[Case, list[StepNote]] = field(default_factory=dict)
    coverage: Coverage | None = None

    @property
    def is_solution(self) -> bool:
        return bool(self.found)
