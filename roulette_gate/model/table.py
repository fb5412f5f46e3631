"""The bets that a wheel holds, as plain data."""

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
    for pocket in wheel.bins:
        held = {outcome.name: outcome for outcome in pocket}
        for name, outcome in held.items():
            if name not in table:
                table[name] = TableBet(name, [], figure(outcome.odds), back(outcome))
            if pocket.label not in table[name].numbers:
                table[name].numbers.append(pocket.label)
    return table


def figure(number: object) -> str:
    return f"{number:.12g}" if isinstance(number, float) else str(number)
