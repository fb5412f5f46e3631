"""What is recorded of a specification. Layout, descriptions and the names of files are not."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..problems import Place
from ..specification import Case, Specification, Step, fill_gaps
from ..steps import values


class Example(NamedTuple):
    """One case in full. Two are equal exactly when they check the same, for the same reason."""

    name: str
    rule: str
    claims: tuple[str, ...]
    steps: tuple[str, ...]


@dataclass
class Scenario:
    """A scenario, with those of its rows that make the same claims."""

    name: str
    rule: str
    claims: list[str]
    steps: list[str]
    rows: list[dict[str, str]]
    place: Place | None = field(default=None, compare=False)

    def example(self, row: dict[str, str]) -> Example:
        name, *steps = (_filled(text, row) for text in (self.name, *self.steps))
        return Example(name, self.rule, tuple(sorted(self.claims)), tuple(steps))

    def examples(self) -> Counter[Example]:
        return Counter(map(self.example, self.rows or [{}]))


@dataclass
class Record:
    requirements: dict[str, dict[str, str]]
    scenarios: list[Scenario]
    date: str = ""
    name: str = ""

    @property
    def digest(self) -> str:
        examples = sorted(examples_of(self.scenarios).elements())
        requirements = sorted(
            (id, sorted(entry.items())) for id, entry in self.requirements.items()
        )
        return hashlib.sha256(ascii((requirements, examples)).encode()).hexdigest()[:12]


def examples_of(scenarios: Iterable[Scenario]) -> Counter[Example]:
    found: Counter[Example] = Counter()
    for scenario in scenarios:
        found.update(scenario.examples())
    return found


def record_of(spec: Specification) -> Record:
    """Everything is sorted, so that a new order in the features makes no diff."""
    requirements = {}
    for id, r in sorted(spec.requirements.items()):
        entry = {"statement": r.statement, "source": r.source, "kind": r.kind, "chapter": r.chapter}
        entry["builds_on"] = ", ".join(sorted(r.builds_on))
        requirements[id] = {key: " ".join(text.split()) for key, text in entry.items() if text}
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in spec.cases:
        groups[case.scenario, case.claims].append(case)
    scenarios = sorted(
        map(_scenario, groups.values()), key=lambda s: (s.name, s.rule, s.claims, s.steps)
    )
    return Record(requirements, scenarios)


def _scenario(cases: list[Case]) -> Scenario:
    first = cases[0]
    backgrounds = [b for h in first.headings for b in h.children[:1] if b.kind == "background"]
    written = [step for block in (*backgrounds, first.scenario) for step in block.steps]
    steps = [
        line
        for step, filled in zip(written, first.steps, strict=True)
        for line in _lines(step._replace(kind=filled.kind))
    ]
    rows = sorted((case.cells for case in cases if case.row), key=_row_order)
    place = Place(first.feature.file, first.scenario.line)
    return Scenario(first.scenario.name, first.rule, sorted(first.claims), steps, rows, place)


def _lines(step: Step) -> list[str]:
    rows = [f"| {' | '.join(row.cells)} |" for row in step.table]
    doc_string = [] if step.doc_string is None else [f'"""{step.doc_string}"""']
    return [f"{step.kind.title()} {step.text}", *rows, *doc_string]


def _row_order(row: dict[str, str]) -> list[tuple[int, str]]:
    return [(len(cell), cell) for cell in row.values()]


def _filled(text: str, row: dict[str, str]) -> str:
    filled = fill_gaps(text, row)
    return filled if text.startswith('"""') else values.single_spaced(filled).strip()
