"""Tell which rows of an outline were removed, changed or added."""

from collections import Counter, defaultdict
from itertools import chain, islice, zip_longest
from typing import NamedTuple

Cells = dict[str, str]
"""A row, by the names of its columns."""


class RowChange(NamedTuple):
    before: Cells
    after: Cells
    follows: Cells | None = None
    """For a removed row, the nearest row above it that is still there."""
    line: int | None = None
    """For an edited row, where it stands now."""


_MOST_CANDIDATES = 20
"""The new rows that one old row is compared with, so that pairing takes linear time."""


def changed_rows(before: list[Cells], after: list[Cells]) -> list[RowChange]:
    """Return the rows that differ. Two are one row changed if they share a cell, or stand alone."""
    lost = _without(before, after)
    gained = _without(after, before)
    if len(lost) == len(gained) == 1:
        return [RowChange(lost[0], gained[0])]
    spare = dict(enumerate(gained))
    successors: dict[int, Cells] = {}
    for old, new in _likeliest_pairs(lost, gained):
        if old not in successors and new in spare:
            successors[old] = spare.pop(new)
    changes = [RowChange(row, successors.get(index, {})) for index, row in enumerate(lost)]
    return changes + [RowChange({}, row) for row in spare.values()]


def _likeliest_pairs(lost: list[Cells], gained: list[Cells]) -> list[tuple[int, int]]:
    """Return the indexes of rows that share something, those that share most first."""
    having = defaultdict(list)
    for new, row in enumerate(gained):
        for trait in _traits(row):
            having[trait].append(new)
    pairs = []
    for old, row in enumerate(lost):
        rarest_first = sorted((having[trait] for trait in _traits(row)), key=len)
        candidates = set(islice(chain.from_iterable(rarest_first), _MOST_CANDIDATES))
        pairs += [(old, new) for new in sorted(candidates)]
    return sorted(pairs, key=lambda pair: _likeness(lost[pair[0]], gained[pair[1]]), reverse=True)


def _traits(row: Cells) -> list[object]:
    """Return each cell, and a fingerprint of the row without each."""
    if len(row) < 2:
        return list(row.items())
    whole = sum(map(hash, row.items()))
    return [*row.items(), *(whole - hash(cell) for cell in row.items())]


def _likeness(a: Cells, b: Cells) -> tuple[int, int]:
    """More cells in common come first, and then fewer letters that differ, place for place."""
    letters = (zip_longest(cell, b.get(column, "")) for column, cell in a.items())
    differing = sum(x != y for x, y in chain.from_iterable(letters))
    return len(a.items() & b.items()), -differing


def key_of(row: Cells) -> frozenset[tuple[str, str]]:
    """The order of the columns makes no difference."""
    return frozenset(row.items())


def _without(rows: list[Cells], others: list[Cells]) -> list[Cells]:
    by_key = {key_of(row): row for row in rows}
    left = Counter(map(key_of, rows)) - Counter(map(key_of, others))
    return [by_key[key] for key in left.elements()]
