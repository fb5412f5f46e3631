"""How a step fails."""


class Mistake(Exception):
    """The scenario is at fault, not the implementation."""


class Mismatch(AssertionError):
    """A check failed: what should be so, and what is. ``bet`` names the bet that it is about."""

    def __init__(self, expected: str, got: str, bet: str = "") -> None:
        super().__init__(f"{expected}; {got}")
        self.expected, self.got, self.bet = expected, got, bet


class WrongBet(Mismatch):
    """A bet is not on the table as it should be. ``got`` says the difference, in full."""

    def __init__(self, bet: str, expected: str, got: str, numbers: list[str] | None = None) -> None:
        super().__init__(expected, got, bet)
        self.args = (got,)
        self.numbers = numbers
        """What it should cover, if the step says."""


class WrongCount(Mismatch):
    """The table, or a bin, holds too many bets or too few."""


def expect(holds: bool, expected: str, got: str, kind: type[Mismatch] = Mismatch) -> None:
    """Fail unless ``holds``. Not an ``assert``, which PYTHONOPTIMIZE would switch off."""
    if not holds:
        raise kind(expected, got)
