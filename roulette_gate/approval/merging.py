"""To settle a merge conflict, the features must hold whatever either side added to the ancestor.

What a side changed or removed may stand in either way. The new signature lists it.

    ours adds a row to 'Stakes', theirs renames it 'Wagers'  ->  'Wagers' must have that row
    ours drops a row, theirs keeps it                        ->  the row may stay or go
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from .backgrounds import with_present_backgrounds
from .change import row_in_words
from .record import Record
from .rows import Cells, changed_rows, key_of


class _Content(NamedTuple):
    """What the scenarios of one name check."""

    steps: set[str]
    rows: list[Cells]

    def lacking(self, part: "_Content") -> "_Content":
        """Return what of ``part`` is not here. The other side may have added a column."""
        shapes = set(map(frozenset, part.rows))
        held = {_cut_to(row, columns) for row in self.rows for columns in shapes}
        rows = [row for row in part.rows if key_of(row) not in held]
        return _Content(part.steps - self.steps, rows)


def _cut_to(row: Cells, columns: frozenset[str]) -> frozenset[tuple[str, str]]:
    return key_of({column: cell for column, cell in row.items() if column in columns})


_Scenarios = dict[str, _Content]


def lost_additions(ancestor: Record, sides: list[Record], now: Record) -> list[str]:
    """Say what a side has added since ``ancestor``, and ``now`` lacks."""
    lost: list[str] = []
    for side, other in permutations(sides):
        lost += _lost_requirements(ancestor, side, other, now)
        lost += _lost_scenarios(ancestor, side, other, now)
    return list(dict.fromkeys(lost))


def _lost_requirements(ancestor: Record, side: Record, other: Record, now: Record) -> Iterator[str]:
    """An ID has one entry. So if both sides gave it a field, the text of either will do."""
    for name, entry in side.requirements.items():
        added = entry.keys() - ancestor.requirements.get(name, {}).keys()
        present = now.requirements.get(name)
        if added and present is None:
            yield f"the requirement {name}"
            continue
        for field in sorted(added):
            signed = entry[field], other.requirements.get(name, {}).get(field, entry[field])
            if (present or {}).get(field) not in signed:
                yield f'the {field} of {name}, "{entry[field]}"'


def _lost_scenarios(ancestor: Record, side: Record, other: Record, now: Record) -> Iterator[str]:
    before, signed = (_by_name(with_present_backgrounds(each, now)[0]) for each in (ancestor, side))
    present = _by_name(now)
    gone = {frozenset(before[name].steps): before[name] for name in before.keys() - signed.keys()}
    renamed = present.keys() - signed.keys()
    renamed_in_the_merge = renamed - _by_name(other).keys()
    for name, content in signed.items():
        earlier = before.get(name) or gone.get(frozenset(content.steps))
        if earlier is None:
            successors = (
                present[each] for each in (name, *renamed_in_the_merge) if each in present
            )
            if all(any(successor.lacking(content)) for successor in successors):
                yield f"the scenario '{name}', as it was signed"
            continue
        lost = _added(earlier, content)
        for successor in [name] if name in present else renamed:
            lost = present[successor].lacking(lost)
        yield from (f"the step \"{step}\" of '{name}'" for step in sorted(lost.steps))
        yield from (f"the row {row_in_words(row)} of '{name}'" for row in lost.rows)


def _added(earlier: _Content, later: _Content) -> _Content:
    """A step or a row that took the place of another is a change, and no addition."""
    steps = later.steps - earlier.steps if earlier.steps <= later.steps else set()
    rows = [row.after for row in changed_rows(earlier.rows, later.rows) if not row.before]
    return _Content(steps, rows)


def _by_name(record: Record) -> _Scenarios:
    scenarios: _Scenarios = defaultdict(lambda: _Content(set(), []))
    for scenario in record.scenarios:
        scenarios[scenario.name].steps.update(scenario.steps)
        scenarios[scenario.name].rows.extend(scenario.rows)
    return dict(scenarios)
