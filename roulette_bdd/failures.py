"""How a step fails: it raises ``StepFailed``, which carries a ``Failure``."""

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

__tracebackhide__ = True  # so pytest ends a traceback at the step that made the check


class Place(NamedTuple):
    file: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Part(StrEnum):
    """What answered a check: a class or a member, by its name in the book, or the table."""

    WHEEL = "Wheel"
    BINS = "Wheel.bins"
    RNG = "Wheel.rng"
    ADD_OUTCOME = "Wheel.addOutcome"
    GET = "Wheel.get"
    CHOOSE = "Wheel.choose"
    GET_OUTCOME = "Wheel.getOutcome"
    WHEEL_BUILD_BINS = "Wheel.buildBins"
    BUILD_BINS = "BinBuilder.buildBins"
    BIN = "Bin"
    BIN_OUTCOMES = "Bin.outcomes"
    BIN_CONTAINS = "Bin.__contains__"
    OUTCOME = "Outcome"
    OUTCOME_NAME = "Outcome.name"
    OUTCOME_ODDS = "Outcome.odds"
    OUTCOME_WIN_AMOUNT = "Outcome.winAmount"
    OUTCOME_EQ = "Outcome.__eq__"
    OUTCOME_NE = "Outcome.__ne__"
    OUTCOME_HASH = "Outcome.__hash__"
    OUTCOME_STR = "Outcome.__str__"
    BET = "Bet"
    BET_AMOUNT = "Bet.amountBet"
    BET_OUTCOME = "Bet.outcome"
    BET_WIN_AMOUNT = "Bet.winAmount"
    BET_LOSE_AMOUNT = "Bet.loseAmount"
    BET_SETTLE = "Bet.settle"
    BET_EQ = "Bet.__eq__"
    BET_STR = "Bet.__str__"
    BET_REPR = "Bet.__repr__"
    TABLE = "table"
    NUMBERS = "numbers"
    """The numbers that one of the table's bets covers."""
    ODDS = "odds"
    """The odds that one of the table's bets pays."""
    UNKNOWN = ""


class Kind(Enum):
    MISTAKE = auto()
    """The scenario is at fault, and not the code."""
    WRONG_ANSWER = auto()
    WRONG_BET = auto()
    """A bet is missing from the table, or extra, or has the wrong numbers or odds."""
    WRONG_COUNT = auto()
    """The table, or a bin, holds too many bets or too few."""
    MISSING_PART = auto()
    """A part is not there, or gives the wrong kind of thing."""
    CRASH = auto()
    UNWRITTEN = auto()
    """A solution has not got as far as a chapter that is due."""


class Failure(NamedTuple):
    """What stopped a case. ``got`` and ``expected`` are for the reader; nothing decides by them."""

    kind: Kind
    got: str
    expected: str = ""
    parts: tuple[Part, ...] = ()
    alike: Hashable = None
    """Equal in two failures that have one cause."""
    code: Place | None = None
    """The line of the judged code that is to blame."""
    calls: tuple[str, ...] = ()
    """For a crash, the calls that it ended, innermost first. Any of the code's may be there."""
    bet: str = ""
    """The bet that the failure is about, where the step does not name it."""
    numbers: list[str] | None = None
    odds: int | None = None
    """What a wrong bet should cover and pay, where the step says."""
    bins: frozenset[str] = frozenset()
    """The bins whose count is wrong, or that a wrong bet is missing from or should not be in."""
    has_name_clash: bool = False
    """Whether a wrong bet shares its name with others, which ``got`` lists, or has several."""
    can_never_pass: bool = False
    """Whether the scenario would fail whatever the code did."""

    @property
    def signature(self) -> Hashable:
        return self.kind, self.alike

    @property
    def suspects(self) -> tuple[str, ...]:
        """The names of the code that may be to blame, the likeliest first."""
        return self.calls or self.parts

    def __str__(self) -> str:
        is_whole = self.kind is Kind.WRONG_BET or not self.expected
        return self.got if is_whole else f"{self.expected}; {self.got}"


class StepFailed(AssertionError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def mistake(message: str, can_never_pass: bool = True) -> StepFailed:
    return StepFailed(Failure(Kind.MISTAKE, message, can_never_pass=can_never_pass))


def wrong_answer(part: Part, expected: str, got: str, bet: str = "") -> StepFailed:
    return StepFailed(Failure(Kind.WRONG_ANSWER, got, expected, (part,), bet=bet))


def wrong_count(expected: str, got: str, bins: Iterable[str] = ()) -> StepFailed:
    failure = Failure(Kind.WRONG_COUNT, got, expected, (Part.TABLE,), bins=frozenset(bins))
    return StepFailed(failure)


def missing_part(part: Part, expected: str, got: str) -> StepFailed:
    return StepFailed(Failure(Kind.MISSING_PART, got, expected, (part,), alike=part))


def wrong_bet(
    bet: str,
    expected: str,
    got: str,
    differences: Mapping[Part, Hashable],
    bins: Iterable[str],
    numbers: list[str] | None = None,
    odds: int | None = None,
) -> StepFailed:
    """``got`` gives the difference in words; ``differences`` as data, by NUMBERS, ODDS or both."""
    alike = tuple(differences.items())
    failure = Failure(Kind.WRONG_BET, got, expected, tuple(differences), alike)
    return StepFailed(failure._replace(bet=bet, bins=frozenset(bins), numbers=numbers, odds=odds))


def expect(part: Part, holds: bool, expected: str, got: str) -> None:
    """Fail unless ``holds``. Not an ``assert``, which PYTHONOPTIMIZE would switch off."""
    if not holds:
        raise wrong_answer(part, expected, got)


def expect_amount(part: Part, got: object, amount: int, expected: str, found: str) -> None:
    """``expected`` and ``found`` are the words that lead up to ``amount`` and to ``got``."""
    expect(part, got == amount, f"{expected} {amount:,}", f"{found} {amount_written(got)}")


def amount_written(amount: object) -> str:
    """Write what the judged code gave for an amount as a feature would: 19,000."""
    return f"{amount:,}" if type(amount) in (int, float) else repr(amount)
