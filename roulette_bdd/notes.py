"""Notes on what a step understood and did, for a signer to read beside its words."""

from typing import NamedTuple

from .failures import amount_written
from .values import written


class Reading(NamedTuple):
    """A bet was typed in other words than the table's."""

    typed: str
    bet: str
    numbers: list[str]

    def __str__(self) -> str:
        is_obvious = self.numbers in ([], [self.bet])
        covered = "" if is_obvious else f", on {written(self.numbers)}"
        return f"\u201c{self.typed}\u201d is {self.bet}{covered}"


class Payment(NamedTuple):
    bet: str
    stake: float | str
    back: float | str

    def __str__(self) -> str:
        return f"{amount_written(self.stake)} on {self.bet} gets back {amount_written(self.back)}"


class Landing(NamedTuple):
    number: str
    bets: list[Payment]

    def __str__(self) -> str:
        payments = "; ".join(map(str, self.bets)) or "nothing is staked"
        return f"Ball on {self.number}: {payments}"


Note = Reading | Landing


def plain_amount(amount: object) -> float | str:
    """Faulty code may give anything for an amount, and a note must be fit to store."""
    if isinstance(amount, int | float) and abs(amount) < 10**100:
        return int(amount) if amount == int(amount) else float(amount)
    return f"a {type(amount).__name__}"
