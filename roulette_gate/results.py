"""What a run found."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .problems import Problem
from .specification import Case
from .table import TableBet


class Status(StrEnum):
    """From worst to best. A group of cases has the first status that any of them has."""

    FAILED = "failed"
    NOT_RUN = "not run"
    PASSED = "passed"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"

    @property
    def red(self) -> bool:
        return self in (Status.FAILED, Status.NOT_RUN)


class Result(NamedTuple):
    status: Status
    expected: str = ""
    got: str = ""
    """What happened instead; alone, the reason why a case did not pass."""
    step: int | None = None
    """The index of the step at which it stopped."""
    relies_on: list[str] | None = None
    """The bets that it used; None for the whole table."""
    wanted: TableBet | None = None
    """For a bet that is wrong on the table, how it should be."""
    payout: bool = False
    """Whether a bet brought back the wrong amount."""

    @property
    def message(self) -> str:
        return f"{self.expected}; {self.got}" if self.expected else self.got


class Module(NamedTuple):
    """How many of a module's lines and branches the scenarios ran."""

    name: str
    page: str
    covered: int
    total: int


@dataclass
class Run:
    results: dict[Case, Result] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """What made the implementation, or the run itself, unusable."""
    notes: list[str] = field(default_factory=list)
    table: list[TableBet] = field(default_factory=list)
    modules: list[Module] = field(default_factory=list)
    reports: dict[str, bytes] = field(default_factory=dict)
    """coverage.py's reports, by their paths in the output folder."""
