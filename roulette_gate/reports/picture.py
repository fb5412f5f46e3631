"""The betting table, as the wheel under test lays it out."""

from typing import NamedTuple

from ..bundled import values
from ..table import TableBet
from ..verdict import Verdict

_EVEN_MONEY = ("Low", "Even", "Red", "Black", "Odd", "High")


class Cell(NamedTuple):
    name: str
    area: tuple[int, int, int, int]
    """Row, column, height and width, on a cloth with the zeros at its left."""
    is_number: bool
    colour: str
    wrong: bool


class Entry(NamedTuple):
    bet: TableBet
    kind: str
    numbers: str
    chance: str
    wanted: list[str]
    """The numbers that the features expect."""
    fault: str


class Picture(NamedTuple):
    cells: list[Cell]
    entries: list[Entry]


def draw(verdict: Verdict) -> Picture | None:
    if not verdict.run.table:
        return None
    faults = {r.wanted.name: (r.wanted, r.message) for r in verdict.results.values() if r.wanted}
    bets = {name: TableBet(name, [], "") for name in faults}
    bets |= {bet.name: bet for bet in verdict.run.table}
    bins = len({number for bet in bets.values() for number in bet.numbers})
    entries, wrong = [], set()
    for bet in bets.values():
        wanted, fault = faults.get(bet.name, (bet, ""))
        wrong |= set(bet.numbers) ^ set(wanted.numbers) | ({bet.name} if fault else set())
        chance = f"{len(bet.numbers)} in {bins} ({len(bet.numbers) / bins:.1%})"
        numbers = values.written(bet.numbers)
        entries.append(Entry(bet, _kind(bet.name), numbers, chance, wanted.numbers, fault))
    entries.sort(key=lambda e: (len(e.wanted), e.kind, [(len(n), n) for n in e.wanted]))
    colours = {n: c.lower() for c in ("Black", "Red") if c in bets for n in bets[c].numbers}
    colours |= {"Red": "red", "Black": "black"}
    cells = [
        Cell(name, area, name in values.LABELS, colours.get(name, ""), name in wrong)
        for name, area in _areas().items()
    ]
    return Picture(cells, entries)


def _kind(name: str) -> str:
    if name in values.LABELS:
        return "Straight"
    return "Even money" if name in _EVEN_MONEY else name.partition(" ")[0]


def _areas() -> dict[str, tuple[int, int, int, int]]:
    return {
        "0": (4, 1, 3, 1),
        "00": (1, 1, 3, 1),
        **{str(n + 1): (5 - 2 * (n % 3), 2 + n // 3, 2, 1) for n in range(36)},
        **{f"Column {n + 1}": (5 - 2 * n, 14, 2, 1) for n in range(3)},
        **{f"Dozen {n + 1}": (7, 2 + 4 * n, 1, 4) for n in range(3)},
        **{name: (8, 2 + 2 * n, 1, 2) for n, name in enumerate(_EVEN_MONEY)},
    }
