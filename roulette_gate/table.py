"""The bets on a wheel, as plain data."""

from collections.abc import Callable
from typing import Any, NamedTuple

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
        for outcome in bin:
            if outcome.name not in table:
                table[outcome.name] = TableBet(
                    outcome.name, [], _written(outcome.odds), back(outcome)
                )
            if bin.label not in table[outcome.name].numbers:
                table[outcome.name].numbers.append(bin.label)
    return table


def _written(odds: object) -> str:
    return f"{odds:g}" if isinstance(odds, float) else str(odds)
