"""Tell which rows of an outline were removed, changed or added."""

from collections import Counter
from typing import NamedTuple

Cells = dict[str, str]
"""A row, by the names of its columns."""


class RowChange(NamedTuple):
    before: Cells
    after: Cells


def changed_rows(before: list[Cells], after: list[Cells]) -> list[RowChange]:
    """Return the rows that differ. Two are one row changed if they share a cell, or stand alone."""
    lost = _without(before, after)
    gained = _without(after, before)
    if len(lost) == len(gained) == 1:
        return [RowChange(lost[0], gained[0])]
    spare = dict(enumerate(gained))
    having = {cell: index for index, row in spare.items() for cell in row.items()}
    changes = []
    for row in lost:
        alike = [having[cell] for cell in row.items() if having.get(cell) in spare]
        changes.append(RowChange(row, spare.pop(alike[0]) if alike else {}))
    return changes + [RowChange({}, row) for row in spare.values()]


def key_of(row: Cells) -> frozenset[tuple[str, str]]:
    """The order of the columns makes no difference."""
    return frozenset(row.items())


def _without(rows: list[Cells], others: list[Cells]) -> list[Cells]:
    by_key = {key_of(row): row for row in rows}
    left = Counter(map(key_of, rows)) - Counter(map(key_of, others))
    return [by_key[key] for key in left.elements()]
