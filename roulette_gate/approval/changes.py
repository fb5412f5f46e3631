"""Say how a specification differs from the one that was approved."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ..problems import Place, Problem, Unusable, count, some_of, were
from ..specification import Specification
from .record import FILE_NAME, Record, Scenario, examples_of, read_record, record_of

Row = dict[str, str]


class Change(NamedTuple):
    """Something that was removed, changed or added. What is not there on one side is empty."""

    place: Place
    told: str
    before: str = ""
    after: str = ""
    rows: tuple[tuple[Row, Row], ...] = ()
    label: str = ""
    """The field of a requirement that it is in."""

    def cause(self, most: int | None = None) -> str:
        """Say it with every row, or with the first few."""
        pairs = [[_written(row) for row in pair if row] for pair in self.rows]
        rows = [f"from {pair[0]} to {pair[1]}" if pair[1:] else pair[0] for pair in pairs]
        return f"{self.told}: {some_of(rows, most or len(rows))}" if rows else self.told

    @property
    def problem(self) -> Problem:
        return Problem(*self.place, self.cause(), brief=self.cause(3))


@dataclass
class Comparison:
    record: Record | None = None
    """What was approved."""
    digest: str = ""
    """Of the specification as it is now, if all of it could be read."""
    changes: list[Change] = field(default_factory=list)
    additions: list[Change] = field(default_factory=list)
    obstacles: list[Problem] = field(default_factory=list)


def compare(spec: Specification, folder: Path) -> Comparison:
    file, now = str(spec.folder / FILE_NAME), record_of(spec)
    found = Comparison(digest=now.digest if spec.is_complete and spec.cases else "")
    try:
        found.record = read_record(folder / FILE_NAME, file)
    except Unusable as unusable:
        found.obstacles.append(unusable.problem)
    if found.record and spec.cases and not spec.folder_problems:
        _compare_requirements(found, found.record, now, spec)
        _compare_scenarios(found, found.record, now, spec)
    return found


def _compare_requirements(found: Comparison, old: Record, new: Record, spec: Specification) -> None:
    for id, before in old.requirements.items():
        if id not in new.requirements:
            statement = before.get("statement")
            told = f'the requirement {id} was removed; it read "{statement}"'
            found.changes.append(Change(Place(spec.register), told, f"{id}: {statement}"))
    for id, after in new.requirements.items():
        place, was = Place(spec.register, spec.requirements[id].line), old.requirements.get(id)
        if was is None:
            found.additions.append(Change(place, f"the requirement {id} was added"))
            continue
        for key in (key for key in was | after if was.get(key) != after.get(key)):
            # Release 1.1 recorded none of a register's own fields.
            is_new = key not in was and key in spec.requirements[id].others
            change = _changed(place, f"the {key} of {id}", was.get(key, ""), after.get(key, ""))
            change = change._replace(label=key)
            (found.additions if is_new else found.changes).append(change)


def _compare_scenarios(found: Comparison, old: Record, new: Record, spec: Specification) -> None:
    befores, afters = _by_name(old), _by_name(new)
    newcomers = {name: group for name, group in afters.items() if name not in befores}
    by_content = {_content(group): name for name, group in newcomers.items()}
    rules = {s.rule: s.rule_place for s in new.scenarios if s.rule}
    changes = []
    for name, before in befores.items():
        after = afters.get(name, [])
        lost = examples_of(before) - examples_of(after)
        if not after and (renamed := by_content.pop(_content(before), None)) is not None:
            told = f"the scenario '{name}' was renamed '{renamed}'"
            changes.append(Change(newcomers.pop(renamed)[0].place, told, name, renamed))
            continue
        before, after = _without(before, after), _without(after, before)
        pairs = _paired(*([row for s in group for row in s.rows] for group in (before, after)))
        added = tuple(pair for pair in pairs if not pair[0])
        if added or (examples_of(after) - examples_of(before) and not lost):
            told = f"{were(len(added) or 1, 'row')} added to '{name}'"
            found.additions.append(Change(after[0].place, told, rows=added))
        for scenario in (s for s in before if examples_of([s]) & lost):
            if heir := max(after, key=lambda s: _likeness(s, scenario), default=None):
                somehow = Change(heir.place, f"'{name}' was changed", name, name)
                changes += list(_differences(scenario, heir)) or [somehow]
            elif spec.is_complete:
                place = rules.get(scenario.rule, Place(str(spec.folder / FILE_NAME)))
                steps, rows = "; ".join(scenario.steps), tuple(_paired(scenario.rows, []))
                with_rows = f", with its {count(len(rows), 'row')}" if rows else ""
                told = f"the scenario '{name}' was removed{with_rows}; it read \"{steps}\""
                changes.append(Change(place, told, f"{name}: {steps}", rows=rows))
            else:  # it may have been removed, or lie in a file that cannot be read
                found.obstacles = [p for f in spec.features if not f.root for p in f.problems]
    found.changes += {change.cause(): change for change in changes}.values()
    for name, group in newcomers.items():
        found.additions.append(Change(group[0].place, f"the scenario '{name}' was added"))


def _by_name(record: Record) -> dict[str, list[Scenario]]:
    groups = defaultdict(list)
    for scenario in record.scenarios:
        groups[scenario.name].append(scenario)
    return groups


def _without(group: list[Scenario], others: list[Scenario]) -> list[Scenario]:
    left = list(group)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _content(group: list[Scenario]) -> frozenset[object]:
    return frozenset((example[1:], n) for example, n in examples_of(group).items())


def _likeness(a: Scenario, b: Scenario) -> int:
    return sum([a.rule == b.rule, a.claims == b.claims, a.steps == b.steps, a.rows == b.rows])


def _differences(before: Scenario, after: Scenario) -> Iterator[Change]:
    name, place = f"'{before.name}'", after.place
    if before.rule != after.rule:
        yield _changed(after.rule_place, "a Rule", before.rule, after.rule)
    if before.claims != after.claims:
        was, now = ", ".join(before.claims), ", ".join(after.claims)
        yield _changed(place, f"what {name} claims", was, now)
    for tag, a, b, c, d in SequenceMatcher(None, before.steps, after.steps).get_opcodes():
        if tag != "equal":
            was, now = "; ".join(before.steps[a:b]), "; ".join(after.steps[c:d])
            yield _changed(place, f"a step of {name}", was, now)
    pairs = _paired(before.rows, after.rows)
    for what, is_kept in ("removed from", False), ("changed in", True):
        if rows := [(old, new) for old, new in pairs if old and bool(new) == is_kept]:
            yield Change(place, f"{were(len(rows), 'row')} {what} {name}", rows=tuple(rows))


def _paired(before: list[Row], after: list[Row]) -> list[tuple[Row, Row]]:
    """Return the rows that differ. Two are one row changed if they share a cell, or stand alone."""
    old, new = (Counter(frozenset(row.items()) for row in rows) for rows in (before, after))
    rows = {frozenset(row.items()): row for row in [*before, *after]}
    lost, gained = ([rows[key] for key in keys.elements()] for keys in (old - new, new - old))
    spare, pairs = dict(enumerate(gained)), []
    having = {cell: n for n, row in spare.items() for cell in row.items()}
    for row in lost:
        alike = (having[cell] for cell in row.items() if having.get(cell) in spare)
        pairs.append((row, spare.pop(next(alike, 0 if len(lost) == len(gained) == 1 else -1), {})))
    return pairs + [({}, row) for row in spare.values()]


def _changed(place: Place, what: str, before: str, after: str) -> Change:
    was, now = (f'"{text}"' if text else "nothing" for text in (before, after))
    return Change(place, f"{what} was changed from {was} to {now}", before, after)


def _written(row: Row) -> str:
    return f"[{' | '.join(f'{column}: {cell}' for column, cell in row.items())}]"
