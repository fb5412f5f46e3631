"""What is approved: a specification, less its layout, descriptions and file names."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from roulette_bdd import values
from roulette_bdd.failures import Place

from ..model.specification import (
    Block,
    Case,
    Requirement,
    Specification,
    Step,
    backgrounds,
    fill_placeholders,
)

FILE_NAME = "approved.json"


class Example(NamedTuple):
    """One case in full. Two are equal exactly when they check the same, for the same reason."""

    name: str
    rule: str
    claims: tuple[str, ...]
    steps: tuple[str, ...]


class _PlacedRow(NamedTuple):
    cells: dict[str, str]
    table: int
    position: int


class BackgroundSpan(NamedTuple):
    """The Background of a Feature or a Rule. Where there is none, its place is the heading's."""

    place: Place
    end: int
    """The index in a scenario's ``steps`` at which it ends."""


@dataclass
class Scenario:
    """A scenario, with those of its rows that make the same claims."""

    name: str
    rule: str
    claims: list[str]
    steps: list[str]
    rows: list[dict[str, str]]
    tables: list[int] = field(default_factory=list, compare=False)
    """For each row, a number that it shares with the others of its table. Empty if not known."""
    order: list[int] = field(default_factory=list, compare=False)
    """For each row, its position in that table. Empty if not known."""
    passed: list[dict[str, str]] = field(default_factory=list, compare=False)
    """If it is pending, the rows that passed at the signing. A plain scenario is one empty row."""
    file: str = field(default="", compare=False)
    """Its file, from the folder of the features. Empty if not known."""
    # These are not stored, and so are known only of the present features.
    cases: list[Case] = field(default_factory=list, compare=False)
    step_places: list[Place] = field(default_factory=list, compare=False)
    table_places: list[Place] = field(default_factory=list, compare=False)
    background_spans: list[BackgroundSpan] = field(default_factory=list, compare=False)
    place: Place = field(default=Place(FILE_NAME), compare=False)
    rule_place: Place = field(default=Place(FILE_NAME), compare=False)

    def example(self, row: dict[str, str]) -> Example:
        name, *steps = (_filled(text, row) for text in (self.name, *self.steps))
        return Example(name, self.rule, tuple(sorted(self.claims)), tuple(steps))


@dataclass
class Record:
    requirements: dict[str, dict[str, str]]
    scenarios: list[Scenario]
    date: str = ""
    name: str = ""
    pending: list[str] = field(default_factory=list)
    """The requirements that are agreed, and not built yet. The digest leaves them out."""

    @property
    def passed_examples(self) -> set[Example]:
        """The cases that passed at the signing: all, except those that pending excused."""
        pending = set(self.pending)
        due = (each for each in self.scenarios if not (each.claims and pending >= {*each.claims}))
        of_pending = {each.example(row) for each in self.scenarios for row in each.passed}
        return of_pending | examples_of(due).keys()

    @property
    def digest(self) -> str:
        examples = sorted(examples_of(self.scenarios).elements())
        requirements = sorted(
            (name, sorted(own.items())) for name, own in self.requirements.items()
        )
        return hashlib.sha256(ascii((requirements, examples)).encode()).hexdigest()[:12]


def examples_of(scenarios: Iterable[Scenario]) -> Counter[Example]:
    return Counter(each.example(row) for each in scenarios for row in each.rows or [{}])


def examples_by_case(record: Record) -> dict[Case, Example]:
    """``record`` is that of the present features."""
    scenarios = record.scenarios
    return {case: each.example(fields(case.cells)) for each in scenarios for case in each.cases}


def record_of(spec: Specification) -> Record:
    """Everything is sorted, so that a new order in the features makes next to no diff."""
    requirements = {name: _entry(spec.requirements[name]) for name in sorted(spec.requirements)}
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in spec.cases:
        groups[case.scenario, case.claims].append(case)
    in_order = attrgetter("name", "rule", "claims", "steps")
    scenarios = (_scenario(cases, spec.folder) for cases in groups.values())
    return Record(requirements, sorted(scenarios, key=in_order))


def _entry(requirement: Requirement) -> dict[str, str]:
    known = {
        "statement": requirement.statement,
        "source": requirement.source,
        "kind": requirement.kind,
        "chapter": requirement.chapter,
        "builds_on": ", ".join(sorted(requirement.builds_on)),
    }
    entry = {key: text for key, text in known.items() if text} | requirement.others
    return fields({key: " ".join(text.split()) for key, text in entry.items()})


def _scenario(cases: list[Case], folder: Path) -> Scenario:
    first = cases[0]
    file = first.feature.file
    kinds = [step.kind for step in first.steps]
    lines = list(map(_lines, first.written_steps, kinds))
    rule = next((block.name for block in first.headings if block.kind == "rule"), "")
    tables = _tables(cases)
    rows = [
        _PlacedRow(cells, number, position)
        for number, table in enumerate(tables.values())
        for position, cells in enumerate(table)
    ]
    rows.sort(key=lambda row: _row_order(row.cells))
    return Scenario(
        name=normalize("NFC", first.scenario.name),
        rule=normalize("NFC", rule),
        claims=sorted(texts([*first.claims])),
        steps=texts([text for text, _ in chain(*lines)]),
        rows=[row.cells for row in rows],
        tables=[row.table for row in rows],
        order=[row.position for row in rows],
        file=normalize("NFC", Path(file).relative_to(folder).as_posix()),
        cases=cases,
        step_places=[Place(file, line) for _, line in chain(*lines)],
        table_places=[Place(file, examples.line) for examples in tables],
        background_spans=_background_spans(first, lines),
        place=Place(file, first.scenario.line),
        rule_place=Place(file, first.headings[1].line),
    )


def _tables(cases: list[Case]) -> dict[Block, list[dict[str, str]]]:
    """Return the rows of each table, the tables in an order that their content decides."""
    tables = defaultdict(list)
    for case in cases:
        if case.row:
            tables[case.headings[-1]].append(fields(case.cells))
    return dict(sorted(tables.items(), key=lambda table: sorted(map(_row_order, table[1]))))


def _background_spans(case: Case, lines: list[list[tuple[str, int]]]) -> list[BackgroundSpan]:
    background_spans = []
    steps = 0
    for heading in case.headings:
        if heading.kind in ("feature", "rule"):
            own = backgrounds((heading,))
            steps += sum(len(background.steps) for background in own)
            place = Place(case.feature.file, (own[0] if own else heading).line)
            background_spans.append(BackgroundSpan(place, sum(map(len, lines[:steps]))))
    return background_spans


def _lines(step: Step, kind: str) -> list[tuple[str, int]]:
    """Return a step's sentence, its table's rows and its doc string, each with a line number."""
    lines = [(f"{kind.title()} {step.text}", step.line)]
    lines += [(f"| {' | '.join(row.cells)} |", row.line) for row in step.table]
    if step.doc_string is not None:
        lines.append((f'"""{step.doc_string}"""', step.line))
    return lines


def _row_order(row: dict[str, str]) -> list[tuple[int, str]]:
    return [(len(cell), cell) for cell in row.values()]


def _filled(text: str, row: dict[str, str]) -> str:
    filled = fill_placeholders(text, row)
    return filled if text.startswith('"""') else values.single_spaced(filled).strip()


def texts(items: Any) -> list[str]:
    """An accent is the same whether it was saved with its letter or after it."""
    if not isinstance(items, list):
        raise TypeError
    return [normalize("NFC", item) for item in items]


def fields(entry: Any) -> dict[str, str]:
    return dict(zip(texts(list(entry)), texts(list(entry.values())), strict=True))
