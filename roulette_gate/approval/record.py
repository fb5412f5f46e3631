"""approved.json. It records a specification, less its layout, descriptions and file names."""

import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from operator import attrgetter
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple
from unicodedata import normalize

from ..problems import Place, Unusable
from ..reading import limits
from ..specification import Case, Specification, Step, backgrounds, fill_gaps
from ..steps.machinery import values

FILE_NAME = "approved.json"
FORMAT = 1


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

    @property
    def digest(self) -> str:
        examples = sorted(examples_of(self.scenarios).elements())
        requirements = sorted((id, sorted(own.items())) for id, own in self.requirements.items())
        return hashlib.sha256(ascii((requirements, examples)).encode()).hexdigest()[:12]


def examples_of(scenarios: Iterable[Scenario]) -> Counter[Example]:
    return Counter(s.example(row) for s in scenarios for row in s.rows or [{}])


def record_of(spec: Specification) -> Record:
    """Everything is sorted, so that a new order in the features makes no diff."""
    requirements = {}
    for id, r in sorted(spec.requirements.items()):
        entry = {"statement": r.statement, "source": r.source, "kind": r.kind, "chapter": r.chapter}
        entry["builds_on"] = ", ".join(sorted(r.builds_on))
        entry = {key: text for key, text in entry.items() if text} | r.others
        requirements[id] = fields({key: " ".join(text.split()) for key, text in entry.items()})
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in spec.cases:
        groups[case.scenario, case.claims].append(case)
    in_order = attrgetter("name", "rule", "claims", "steps")
    return Record(requirements, sorted(map(_scenario, groups.values()), key=in_order))


def _scenario(cases: list[Case]) -> Scenario:
    first = cases[0]
    written = [s for block in (*backgrounds(first.headings), first.scenario) for s in block.steps]
    rule = next((block.name for block in first.headings if block.kind == "rule"), "")
    lines = chain(*map(_lines, written, (step.kind for step in first.steps)))
    rows = sorted((fields(case.cells) for case in cases if case.row), key=_row_order)
    places = (Place(first.feature.file, b.line) for b in (first.scenario, first.headings[1]))
    name, rule, *steps = _texts([first.scenario.name, rule, *lines])
    return Scenario(name, rule, sorted(_texts([*first.claims])), steps, rows, *places)


def _lines(step: Step, kind: str) -> list[str]:
    rows = [f"| {' | '.join(row.cells)} |" for row in step.table]
    doc_string = [] if step.doc_string is None else [f'"""{step.doc_string}"""']
    return [f"{kind.title()} {step.text}", *rows, *doc_string]


def _row_order(row: dict[str, str]) -> list[tuple[int, str]]:
    return [(len(cell), cell) for cell in row.values()]


def _filled(text: str, row: dict[str, str]) -> str:
    filled = fill_gaps(text, row)
    return filled if text.startswith('"""') else values.single_spaced(filled).strip()


def read_record(path: Path, file: str) -> Record | None:
    """Return what ``path`` records, or None if there is no such file. Messages call it ``file``."""
    if not os.path.lexists(path):
        return None
    text = limits.read_text(path, file, limits.APPROVAL_BYTES)
    try:
        data = json.loads(text)
        if type(data["format"]) is int and data["format"] > FORMAT:
            cause = f"this is format {data['format']}, from a later release; upgrade the gate"
            raise Unusable(file, None, cause)
        return _record(data)
    except json.JSONDecodeError as error:
        line, how = error.lineno, error.msg
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        line, how = None, "a part is missing or malformed"
    remedy = "restore it from version control, or remove it and approve again"
    raise Unusable(file, line, f"this file is damaged ({how}); {remedy}")


def _record(data: Any) -> Record:
    scenarios = []
    for entry in data["scenarios"]:
        name, rule = _texts([entry["name"], entry["rule"]])
        claims, rows = sorted(_texts(entry["claims"])), list(map(fields, entry.get("rows", [])))
        scenarios.append(Scenario(name, rule, claims, _texts(entry["steps"]), rows))
    requirements = {id: fields(entry) for id, entry in data["requirements"].items()}
    if data["format"] != FORMAT or not (scenarios and requirements):
        raise ValueError
    name = _texts([data.get("name") or ""])[0]
    return Record(requirements, scenarios, date.fromisoformat(data["date"]).isoformat(), name)


def _texts(items: Any) -> list[str]:
    """An accent is the same whether it was saved with its letter or after it."""
    if not isinstance(items, list):
        raise TypeError
    return [normalize("NFC", item) for item in items]


def fields(entry: Any) -> dict[str, str]:
    return dict(zip(_texts(list(entry)), _texts(list(entry.values())), strict=True))


def write_record(record: Record, path: Path, file: str) -> None:
    """Replace ``path`` in one step, so that it is never half written."""
    target = Path(os.path.realpath(path))
    try:
        mode = (target if target.exists() else path.with_name("requirements.toml")).stat().st_mode
        with NamedTemporaryFile(dir=target.parent, prefix=".approved-", delete=False) as draft:
            try:
                draft.write(_text_of(record).encode(errors="backslashreplace"))
                draft.close()
                os.chmod(draft.name, mode)
                os.replace(draft.name, target)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Unusable(file, None, f"it cannot be written: {error.strerror}") from None


def _text_of(record: Record) -> str:
    """Give each row one line, so that a diff shows a row for a row."""
    scenarios = [
        {"name": s.name, "rule": s.rule, "claims": s.claims, "steps": s.steps}
        | ({"rows": s.rows} if s.rows else {})
        for s in record.scenarios
    ]
    data = {"format": FORMAT, "date": record.date} | ({"name": record.name} if record.name else {})
    data |= {"requirements": record.requirements, "scenarios": scenarios}
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return re.sub(r"(?<=\n {8}\{)\n {10}|\n {8}(?=\})|(?<=,)\n {9}(?= \S)", "", text) + "\n"
