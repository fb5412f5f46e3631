"""The betting table, as the wheel under test lays it out, with each fault found in a bet."""

from collections import defaultdict
from typing import NamedTuple

from ..judging.verdict import Verdict
from ..results import STAKE, Status, TableBet
from ..steps.machinery import bet_names, values

_EVEN_MONEY = ("Low", "Even", "Red", "Black", "Odd", "High")
_FEW_NUMBERS = 3
"""A bet that is off by more than this is marked once, and not at each number."""

Area = tuple[int, int, int, int]
"""Row, column, height and width, on a cloth with the zeros at its left."""


class Cell(NamedTuple):
    name: str
    area: Area
    is_number: bool
    colour: str
    is_wrong: bool


class Entry(NamedTuple):
    bet: TableBet
    kind: str
    numbers: str
    chance: str
    wanted: list[str]
    """The numbers that the features expect."""
    fault: str
    due_back: str
    """What its odds call for, if it gets back something else."""


class Marker(NamedTuple):
    """A wrong inside bet, shown where its chip would lie."""

    name: str
    area: Area
    is_at_edge: bool


class Picture(NamedTuple):
    cells: list[Cell]
    markers: list[Marker]
    entries: list[Entry]


def draw(verdict: Verdict) -> Picture | None:
    if not verdict.run.table:
        return None
    entries, areas = _entries(verdict), _areas()
    wrong, markers = set(), []
    for entry in (entry for entry in entries if entry.fault):
        name, off = entry.bet.name, set(entry.bet.numbers) ^ set(entry.wanted)
        if name in areas:
            wrong.add(name)
        elif entry.wanted and not entry.bet.is_extra:
            span = _span([areas[number] for number in entry.wanted])
            markers.append(Marker(name, span, entry.kind not in ("Split", "Corner")))
        if entry.bet.numbers and len(off) <= _FEW_NUMBERS:
            wrong |= off
    covers = {entry.bet.name: entry.bet.numbers for entry in entries}
    colours = {n: c.lower() for c in ("Black", "Red") for n in [c, *covers.get(c, ())]}
    cells = [
        Cell(name, area, name in values.LABELS, colours.get(name, ""), name in wrong)
        for name, area in areas.items()
    ]
    return Picture(cells, markers, entries)


def _entries(verdict: Verdict) -> list[Entry]:
    bets = {bet.name: bet for bet in verdict.run.table}
    faults, wanted = _faults(verdict, bets)
    entries = []
    for name in bets | faults:
        bet = bets.get(name, TableBet(name, [], ""))
        share = len(bet.numbers) / len(values.LABELS)
        due = str(STAKE * (int(bet.odds) + 1)) if bet.odds.isdecimal() and bet.back else bet.back
        entry = Entry(
            bet=bet,
            kind="Not in the book" if bet.is_extra else _kind(name),
            numbers=values.written(bet.numbers),
            chance=f"{len(bet.numbers)} in {len(values.LABELS)} ({share:.1%})",
            wanted=wanted.get(name, bet.numbers),
            fault=faults.get(name, ""),
            due_back="" if due == bet.back else due,
        )
        entries.append(entry)
    return sorted(entries, key=lambda e: (len(e.wanted), e.kind, [(len(n), n) for n in e.wanted]))


def _faults(
    verdict: Verdict, bets: dict[str, TableBet]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Return what is wrong with each bet, and the numbers that it should cover."""
    faults, wanted = defaultdict[str, dict[str, str]](dict), {}
    for case, result in verdict.results.items():
        if result.status is not Status.FAILED or not result.expected:
            continue
        named = [m for m in case.mentions if m.step == result.step] or case.mentions
        meant = {bet_names.meant_name(mention.name, bets) for mention in named}
        name = result.bet or (
            meant.pop() if len(meant) == 1 and not result.is_wrong_count else None
        )
        if name and (result.is_wrong_bet or name in bets):
            faults[name].setdefault("placed" if result.is_wrong_bet else "used", result.message)
        if name and result.numbers is not None:
            wanted[name] = result.numbers
    for name in (name for name, bet in bets.items() if bet.is_extra and name not in faults):
        faults[name]["placed"], wanted[name] = f"{name} is none of the book's bets", []
    return {name: ". ".join(said.values()) for name, said in faults.items()}, wanted


def _span(areas: list[Area]) -> Area:
    top, left = min(a[0] for a in areas), min(a[1] for a in areas)
    return top, left, max(a[0] + a[2] for a in areas) - top, max(a[1] + a[3] for a in areas) - left


def _kind(name: str) -> str:
    if name in values.LABELS:
        return "Straight"
    return "Even money" if name in _EVEN_MONEY else name.partition(" ")[0]


def _areas() -> dict[str, Area]:
    return {
        "0": (4, 1, 3, 1),
        "00": (1, 1, 3, 1),
        **{str(n + 1): (5 - 2 * (n % 3), 2 + n // 3, 2, 1) for n in range(36)},
        **{f"Column {n + 1}": (5 - 2 * n, 14, 2, 1) for n in range(3)},
        **{f"Dozen {n + 1}": (7, 2 + 4 * n, 1, 4) for n in range(3)},
        **{name: (8, 2 + 2 * n, 1, 2) for n, name in enumerate(_EVEN_MONEY)},
    }
