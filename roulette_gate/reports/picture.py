"""The betting table, as the wheel under test lays it out, with each fault found in a bet."""

import re
from typing import NamedTuple

from ..judging.verdict import Verdict
from ..results import Failure, Kind
from ..steps.machinery import bet_names, values
from ..table import STAKE, TableBet

_FEW_NUMBERS = 3
"""A bet that is off by more than this is marked once, and not at each number."""

Area = tuple[int, int, int, int]
"""Row, column, height and width, on a cloth with the zeros at its left."""

_EVEN_MONEY = "Low", "Even", "Red", "Black", "Odd", "High"
_AREAS: dict[str, Area] = {
    "0": (4, 1, 3, 1),
    "00": (1, 1, 3, 1),
    **{str(n + 1): (5 - 2 * (n % 3), 2 + n // 3, 2, 1) for n in range(36)},
    **{f"Column {n + 1}": (5 - 2 * n, 14, 2, 1) for n in range(3)},
    **{f"Dozen {n + 1}": (7, 2 + 4 * n, 1, 4) for n in range(3)},
    **{bet: (8, 2 + 2 * n, 1, 2) for n, bet in enumerate(_EVEN_MONEY)},
}


class Entry(NamedTuple):
    bet: TableBet
    kind: str
    wanted: list[str]
    """The numbers that the features expect."""
    fault: str
    due_back: str
    """What its right odds call for, if it gets back something else."""


class Picture(NamedTuple):
    entries: list[Entry]
    colours: dict[str, str]
    wrong: set[str]
    """The boxes to mark."""
    markers: list[tuple[Entry, Area]]
    """The wrong inside bets, each where its chip would lie."""
    areas: dict[str, Area] = _AREAS


def draw(verdict: Verdict) -> Picture | None:
    if not verdict.run.table:
        return None
    entries, wrong, markers = _entries(verdict), set(), []
    for entry in (entry for entry in entries if entry.fault):
        name, off = entry.bet.name, set(entry.bet.numbers) ^ set(entry.wanted)
        # The name says where the chip lies. The numbers in a scenario may be the very mistake.
        under = [_AREAS[n] for n in re.findall(r"\d+", name) or entry.wanted if n in values.LABELS]
        if name in _AREAS:
            wrong.add(name)
        elif under and entry.wanted and not entry.bet.is_extra:
            markers.append((entry, _span(under)))
        if entry.bet.numbers and len(off) <= _FEW_NUMBERS:
            wrong |= off
    covers = {entry.bet.name: entry.bet.numbers for entry in entries}
    colours = {n: c.lower() for c in ("Black", "Red") for n in [c, *covers.get(c, ())]}
    return Picture(entries, colours, wrong, markers)


def _entries(verdict: Verdict) -> list[Entry]:
    bets, faults = {bet.name: bet for bet in verdict.run.table}, dict[str, list[Failure]]()
    for result in verdict.results.values():
        if result.failure and result.failure.kind is Kind.WRONG_BET:
            faults.setdefault(result.failure.bet, []).append(result.failure)
    entries = []
    for name in bets | faults:
        bet, found = bets.get(name, TableBet(name, [], "")), faults.get(name, [])
        wanted = next((f.numbers for f in found if f.numbers is not None), bet.numbers)
        odds = next((str(f.odds) for f in found if f.odds is not None), bet.odds)
        due = str(STAKE * (int(odds) + 1)) if odds.isdecimal() and bet.back else bet.back
        kind, fault = bet_names.kind_of(name).capitalize(), str(found[0]) if found else ""
        if bet.is_extra:
            kind, wanted = "Not in the book", []
            fault = fault or f"{name} is none of the book's bets"
        entries.append(Entry(bet, kind, wanted, fault, "" if due == bet.back else due))
    return sorted(entries, key=lambda e: (len(e.wanted), e.kind, [(len(n), n) for n in e.wanted]))


def _span(areas: list[Area]) -> Area:
    top, left = min(a[0] for a in areas), min(a[1] for a in areas)
    return top, left, max(a[0] + a[2] for a in areas) - top, max(a[1] + a[3] for a in areas) - left
