"""The betting table, as the wheel under test lays it out, with each fault found in a bet."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from roulette_bdd import bet_names, values
from roulette_bdd.failures import Failure, Kind
from roulette_bdd.layout import in_order

from ..judging.case_problems import the_same_goes_for
from ..judging.verdict import Verdict
from ..model.table import STAKE, TableBet

_FEW_NUMBERS = 3
"""A bet that is off by more than this is marked once, and not at each number."""


class Area(NamedTuple):
    """A place on a layout with the zeros at its left."""

    row: int
    column: int
    height: int
    width: int


_EVEN_MONEY = "Low", "Even", "Red", "Black", "Odd", "High"
_AREAS = {
    "0": Area(4, 1, 3, 1),
    "00": Area(1, 1, 3, 1),
    **{str(n + 1): Area(5 - 2 * (n % 3), 2 + n // 3, 2, 1) for n in range(36)},
    **{f"Column {n + 1}": Area(5 - 2 * n, 14, 2, 1) for n in range(3)},
    **{f"Dozen {n + 1}": Area(7, 2 + 4 * n, 1, 4) for n in range(3)},
    **{bet: Area(8, 2 + 2 * n, 1, 2) for n, bet in enumerate(_EVEN_MONEY)},
}


class Entry(NamedTuple):
    bet: TableBet
    kind: str
    wanted: list[str]
    """The numbers that the features expect."""
    fault: str
    due_back: str
    """The amount that the right odds call for, if the bet gets back another."""
    signature: Hashable
    """Equal in two bets that have one fault."""


class Picture(NamedTuple):
    entries: list[Entry]
    colours: dict[str, str]
    wrong: set[str]
    """The boxes to mark."""
    markers: list[tuple[Entry, Area]]
    """The wrong inside bets, each where its chip would lie."""
    areas: dict[str, Area] = _AREAS

    @property
    def faulty(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fault]

    @property
    def faults(self) -> list[tuple[Entry, str]]:
        """Return each fault in words, with a bet that shows it, grouped as the problems are."""
        groups = defaultdict(list)
        for entry in self.faulty:
            groups[entry.signature].append(entry)
        faults = []
        for entries in groups.values():
            more = the_same_goes_for([entry.bet.name for entry in entries])
            faults += [(entry, entry.fault + more) for entry in (entries[:1] if more else entries)]
        return faults

    @property
    def tally(self) -> str:
        """Say what the marks count, which no one problem need cover."""
        sorts = Counter(map(_sort_of_fault, self.faulty))
        return ", ".join(f"{number:,} {sort}" for sort, number in sorted(sorts.items()))

    @property
    def underpaid(self) -> list[Entry]:
        """A wrong amount where the odds are right is one fault, in the payout, and marks no bet."""
        return [entry for entry in self.entries if entry.due_back and not entry.fault]


def _sort_of_fault(entry: Entry) -> str:
    if entry.bet.is_extra:
        return "not in the book"
    return "wrong" if entry.bet.numbers else "missing"


def draw(verdict: Verdict) -> Picture | None:
    if not verdict.run.table:
        return None
    entries = _entries(verdict)
    picture = Picture(entries, _colours(entries), wrong=set(), markers=[])
    for entry in picture.faulty:
        _mark(entry, picture)
    return picture


def _mark(entry: Entry, picture: Picture) -> None:
    name = entry.bet.name
    # The name says where the chip lies. The numbers in a scenario may be the very mistake.
    numbers = re.findall(r"\d+", name) or entry.wanted
    under = [_AREAS[number] for number in numbers if number in values.LABELS]
    if name in _AREAS:
        picture.wrong.add(name)
    elif under and entry.wanted and not entry.bet.is_extra:
        picture.markers.append((entry, _span(under)))
    off = set(entry.bet.numbers) ^ set(entry.wanted)
    if entry.bet.numbers and len(off) <= _FEW_NUMBERS:
        picture.wrong.update(off)


def _colours(entries: list[Entry]) -> dict[str, str]:
    covers = {entry.bet.name: entry.bet.numbers for entry in entries}
    colours: dict[str, str] = {}
    for colour in "Black", "Red":
        colours |= dict.fromkeys([colour, *covers.get(colour, ())], colour.lower())
    return colours


def _entries(verdict: Verdict) -> list[Entry]:
    bets = {bet.name: bet for bet in verdict.run.table}
    faults: dict[str, list[Failure]] = {}
    for result in verdict.results.values():
        if result.status.is_red and result.failure and result.failure.kind is Kind.WRONG_BET:
            faults.setdefault(result.failure.bet, []).append(result.failure)
    missing = {name: TableBet(name, [], "") for name in faults if name not in bets}
    entries = [_entry(bet, faults.get(name, [])) for name, bet in (bets | missing).items()]
    return sorted(entries, key=_listing_order)


def _entry(bet: TableBet, faults: list[Failure]) -> Entry:
    wanted = next((each.numbers for each in faults if each.numbers is not None), bet.numbers)
    odds = next((str(each.odds) for each in faults if each.odds is not None), bet.odds)
    due = str(STAKE * (int(odds) + 1)) if odds.isdecimal() and bet.back else bet.back
    due_back = "" if due == bet.back else due
    fault = str(faults[0]) if faults else ""
    signature = faults[0].signature if faults else None
    if bet.is_extra:
        fault = fault or f"{bet.name} is none of the book's bets"
        return Entry(bet, "Not in the book", [], fault, due_back, signature)
    kind = bet_names.kind_of(bet.name).capitalize()
    return Entry(bet, kind, wanted, fault, due_back, signature)


def _listing_order(entry: Entry) -> tuple[int, str, list[tuple[int, str]]]:
    return len(entry.wanted), entry.kind, [(int(n), n) for n in in_order(entry.wanted)]


def _span(areas: list[Area]) -> Area:
    top = min(area.row for area in areas)
    left = min(area.column for area in areas)
    bottom = max(area.row + area.height for area in areas)
    right = max(area.column + area.width for area in areas)
    return Area(top, left, bottom - top, right - left)
