"""What a run found."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from .problems import Place, Problem
from .specification import Case

STAKE = 10


class TableBet(NamedTuple):
    name: str
    numbers: list[str]
    odds: str
    back: str = ""
    """What a winning bet of ``STAKE`` gets back."""
    is_extra: bool = False
    """Whether a solution has it, and the book does not."""


def table_of(wheel: Any, back: Callable[[Any], str] = lambda outcome: "") -> dict[str, TableBet]:
    """Read the bins of ``wheel``. ``back`` says what an outcome pays."""
    table: dict[str, TableBet] = {}
    for bin in wheel.bins:
        for name, outcome in {outcome.name: outcome for outcome in bin}.items():
            if name not in table:
                table[name] = TableBet(name, [], figure(outcome.odds), back(outcome))
            if bin.label not in table[name].numbers:
                table[name].numbers.append(bin.label)
    return table


def figure(number: object) -> str:
    return f"{number:.12g}" if isinstance(number, float) else str(number)


COVERAGE_TITLE = "Scenario coverage"
COVERAGE_XML_MARK = "<!-- Written by roulette-gate -->"
"""By these the gate knows coverage.py's reports for its own."""


class Status(StrEnum):
    """From worst to best. A group of cases has the first status that any of them has."""

    FAILED = "failed"
    NOT_RUN = "not run"
    UNDECIDED = "undecided"
    NOT_SELECTED = "not selected"
    PASSED = "passed"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"

    @property
    def is_red(self) -> bool:
        return self in (Status.FAILED, Status.NOT_RUN, Status.UNDECIDED)


class Kind(Enum):
    MISTAKE = auto()
    """The scenario is at fault."""
    WRONG_ANSWER = auto()
    WRONG_BET = auto()
    """A bet is missing from the table, or extra, or has the wrong numbers or odds."""
    WRONG_COUNT = auto()
    UNFIT = auto()
    """A part is missing, or gives the wrong kind of thing."""
    CRASH = auto()
    UNWRITTEN = auto()
    """A solution has not got as far as a chapter that is due."""


class Failure(NamedTuple):
    """What stopped a case. ``got`` and ``expected`` are for the reader; nothing decides by them."""

    kind: Kind
    got: str
    expected: str = ""
    parts: tuple[str, ...] = ()
    """What it is about, such as "Wheel.choose". A crash has one for each call, innermost first;
    a wrong bet has "numbers", "odds" or both."""
    alike: Hashable = None
    """Equal in two failures that are one fault."""
    code: Place | None = None
    """The line of the implementation that is to blame."""
    bet: str = ""
    numbers: list[str] | None = None
    odds: int | None = None
    """What a wrong bet should cover and pay, where the step says."""
    is_tangle: bool = False
    """Whether it shares its name with other bets, which ``got`` lists, or has several names."""

    def __str__(self) -> str:
        is_whole = self.kind is Kind.WRONG_BET or not self.expected
        return self.got if is_whole else f"{self.expected}; {self.got}"


class Result(NamedTuple):
    status: Status
    reason: Failure | str = ""
    """Why the case did not pass."""
    step: int | None = None
    """The index of the step at which it stopped."""
    follows: Case | None = None
    """The case whose failure explains this one."""

    @property
    def failure(self) -> Failure | None:
        return self.reason if isinstance(self.reason, Failure) else None

    @property
    def message_with_code(self) -> str:
        code = self.failure and self.failure.code
        return f"{self.reason} (at {code})" if code else str(self.reason)


class Found(NamedTuple):
    """A class or function of a solution, and how the gate calls it."""

    part: str
    place: Place
    call: str

    def __str__(self) -> str:
        return f"{self.call} in {self.place}"


class Share(NamedTuple):
    """How many lines and branches the scenarios ran. ``percent`` is as coverage.py shows it."""

    covered: int
    total: int
    percent: float


class Module(NamedTuple):
    name: str
    page: str
    share: Share
    unreached: dict[int, str]
    """The text of each line that no scenario ran."""


class Coverage(NamedTuple):
    modules: list[Module]
    share: Share
    functions: dict[str, set[str]]
    """What each of coverage.py's contexts reached."""
    code_digest: str
    reports: dict[str, bytes]
    """coverage.py's reports, by their paths in the output folder."""


@dataclass
class Run:
    results: dict[Case, Result] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    """What made the implementation, or the run itself, unusable."""
    found: list[Found] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    table: list[TableBet] = field(default_factory=list)
    seconds: dict[Case, float] = field(default_factory=dict)
    coverage: Coverage | None = None
