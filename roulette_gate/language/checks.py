"""How a step fails."""

from collections.abc import Mapping
from dataclasses import dataclass


class Mistake(Exception):
    """The scenario is at fault, not the implementation."""


class UnknownBet(Mistake):
    """The table has no bet of that name. It may get one, so the scenario may pass one day."""


class Mismatch(AssertionError):
    """A check failed: the ``part`` that answered, such as "Bet.winAmount"; what should be; what is.

    ``bet`` names the bet that it is about, where the sentence does not.
    """

    def __init__(self, part: str, expected: str, got: str, bet: str = "") -> None:
        super().__init__(f"{expected}; {got}")
        self.part = part
        self.expected = expected
        self.got = got
        self.bet = bet


class Unfit(Mismatch):
    """A part is missing, or gives the wrong kind of thing."""


class WrongCount(Mismatch):
    """The table, or a bin, holds too many bets or too few."""


@dataclass(eq=False)
class WrongBet(Mismatch):
    """A bet is not on the table as it should be. ``got`` says the difference in full, and ``off``
    has it as data, under "numbers", "odds" or both. The rest is what the step calls for."""

    bet: str
    expected: str
    got: str
    off: Mapping[str, object]
    numbers: list[str] | None = None
    odds: int | None = None
    part = "table"

    def __str__(self) -> str:
        return self.got


def expect(part: str, holds: bool, expected: str, got: str) -> None:
    """Fail unless ``holds``. Not an ``assert``, which PYTHONOPTIMIZE would switch off."""
    if not holds:
        raise Mismatch(part, expected, got)


def expect_amount(part: str, got: object, amount: int, expected: str, said: str) -> None:
    """``expected`` and ``said`` lead up to ``amount`` and to ``got``."""
    expect(part, got == amount, f"{expected} {amount:,}", f"{said} {amount_written(got)}")


def amount_written(amount: object) -> str:
    """Write what an implementation gave for an amount as a feature would: 19,000."""
    return f"{amount:,}" if type(amount) in (int, float) else repr(amount)
