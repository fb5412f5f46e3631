"""Tell the changed and removed rows of an outline, each in the table where it belongs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, repeat

from roulette_bdd.failures import Place

from ..model.problems import were
from .change import Change
from .record import Scenario, fields
from .rows import Cells, RowChange, changed_rows, key_of


def changed_tables(before: Scenario, after: Scenario) -> Iterator[Change]:
    changes = changed_rows(before.rows, after.rows)
    for place, removed in _removed_by_table(before, after, changes).items():
        message = f"{were(len(removed), 'row')} removed from '{before.name}'"
        yield Change(place, message, rows=tuple(removed))
    if edited := [row for row in changes if row.before and row.after]:
        lines = {key_of(fields(case.cells)): case.line for case in after.cases}
        placed = [row._replace(line=lines[key_of(row.after)]) for row in edited]
        yield edited_rows(after.place.file, before.name, placed)


def edited_rows(file: str, outline: str, rows: list[RowChange]) -> Change:
    in_order = tuple(sorted(rows, key=lambda row: row.line or 0))
    message = f"{were(len(rows), 'row')} changed in '{outline}'"
    return Change(Place(file, in_order[0].line), message, rows=in_order, outline=outline)


def _removed_by_table(
    before: Scenario, after: Scenario, changes: list[RowChange]
) -> dict[Place, list[RowChange]]:
    became = {key_of(row.before): row.after for row in changes if row.after}
    gone = Counter(key_of(row.before) for row in changes if not row.after)
    places = dict(zip(map(key_of, after.rows), _table_places(after), strict=True))
    removed: dict[Place, list[RowChange]] = defaultdict(list)
    for table in _approved_tables(before):
        survivors: list[Cells] = []
        lost = []
        for row in table:
            if gone[key_of(row)]:
                gone[key_of(row)] -= 1
                lost.append(RowChange(row, {}, survivors[-1] if survivors else None))
            else:
                survivors.append(became.get(key_of(row), row))
        # They belong in the table that has most of their old neighbours, or else at the scenario.
        homes = Counter(places[key_of(row)] for row in survivors if before.tables)
        removed[max(homes, key=homes.__getitem__, default=after.place)] += lost
    return {place: rows for place, rows in removed.items() if rows}


def _table_places(scenario: Scenario) -> list[Place]:
    return [scenario.table_places[table] for table in scenario.tables]


def _approved_tables(scenario: Scenario) -> list[list[Cells]]:
    """Return each table with its rows in their order, as far as the approval tells these."""
    rows = zip(scenario.order or count(), scenario.tables or repeat(0), scenario.rows, strict=False)
    tables = defaultdict(list)
    for _, table, cells in sorted(rows, key=lambda row: row[0]):
        tables[table].append(cells)
    return list(tables.values())
