"""Read and write approved.json."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from .. import files
from ..model.problems import Unusable
from ..reading import limits
from .record import Record, Scenario, fields, texts

FORMAT = 1

_BREAKS_IN_A_ROW = re.compile(r"(?<=\n {8}\{)\n {10}|\n {8}(?=\})|(?<=,)\n {9}(?= \S)")
"""After a row's opening brace, before its closing one, and between its cells."""


_MARKER = re.compile(r"([<|=>])\1{6}")


def read_records(path: Path, file: str) -> list[Record]:
    """Return the approval, none if there is no file, or the two sides of a merge conflict."""
    if not os.path.lexists(path):
        return []
    text = limits.read_with_conflicts(path, file, limits.APPROVAL_BYTES)
    if not limits.conflict_line(text):
        return [_parse(text, file)]
    try:
        return [_parse(side, file) for side in _sides(text)]
    except Unusable:
        cause = "this file has a merge conflict, and its two sides cannot both be read"
        remedy = "bring the conflict back with git checkout --merge, or keep one side; then approve"
        raise Unusable(file, limits.conflict_line(text), f"{cause}; {remedy}") from None


def _sides(text: str) -> list[str]:
    """Return the text as each side of a merge has it. What git shows of their base is dropped."""
    lines: dict[str, list[str]] = {"<": [], "=": []}
    section = ">"
    for line in text.split("\n"):
        if _MARKER.match(line):
            section = line[0]
            continue
        for side, kept in lines.items():
            if section in (side, ">"):
                kept.append(line)
    return ["\n".join(kept) for kept in lines.values()]


def _parse(text: str, file: str) -> Record:
    try:
        data = json.loads(text)
        if type(data["format"]) is int and data["format"] > FORMAT:
            cause = f"this is format {data['format']}, from a later release; upgrade the gate"
            raise Unusable(file, None, cause)
        return _record(data)
    except json.JSONDecodeError as error:
        raise _damaged(file, error.lineno, error.msg) from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise _damaged(file, None, "a field is missing or malformed") from None


def _damaged(file: str, line: int | None, how: str) -> Unusable:
    remedy = "restore it from version control, or remove it and approve again"
    return Unusable(file, line, f"this file is damaged ({how}); {remedy}")


def _record(data: Any) -> Record:
    scenarios = list(map(_scenario, data["scenarios"]))
    requirements = {texts([name])[0]: fields(entry) for name, entry in data["requirements"].items()}
    if data["format"] != FORMAT or not (scenarios and requirements):
        raise ValueError
    [signer] = texts([data.get("name") or ""])
    pending = texts(data.get("pending", []))
    if not requirements.keys() >= set(pending):
        raise ValueError
    day = date.fromisoformat(data["date"]).isoformat()
    return Record(requirements, scenarios, day, signer, pending)


def _scenario(entry: Any) -> Scenario:
    name, rule = texts([entry["name"], entry["rule"]])
    rows = list(map(fields, entry.get("rows", [])))
    tables = _row_numbers(entry.get("tables", ""), len(rows))
    order = _row_numbers(entry.get("order", ""), len(rows))
    claims = sorted(texts(entry["claims"]))
    passed = list(map(fields, entry.get("passed", [])))
    return Scenario(name, rule, claims, texts(entry["steps"]), rows, tables, order, passed)


def _row_numbers(text: str, rows: int) -> list[int]:
    """The numbers only say where each row stood, so an approval can do without them."""
    numbers = list(map(int, text.split()))
    return numbers if len(numbers) == rows else []


@contextmanager
def replacing(record: Record, path: Path, file: str) -> Iterator[None]:
    """Draft the new file. Once the block has run, it takes the old one's place in one step."""
    content = _text_of(record).encode(errors="backslashreplace")
    try:
        with files.replacing(Path(os.path.realpath(path)), content):
            yield
    except OSError as error:
        cause = f"it cannot be written ({error.strerror}), so the approval is as it was"
        raise Unusable(file, None, cause) from None


def _text_of(record: Record) -> str:
    """Give each row one line, so that a diff shows a row for a row."""
    data: dict[str, object] = {"format": FORMAT, "date": record.date}
    if record.name:
        data["name"] = record.name
    if record.pending:
        data["pending"] = record.pending
    data["requirements"] = record.requirements
    data["scenarios"] = list(map(_entry_of, record.scenarios))
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return _BREAKS_IN_A_ROW.sub("", text) + "\n"


def _entry_of(scenario: Scenario) -> dict[str, object]:
    entry: dict[str, object] = {
        "name": scenario.name,
        "rule": scenario.rule,
        "claims": scenario.claims,
        "steps": scenario.steps,
    }
    if scenario.rows:
        entry["rows"] = scenario.rows
        entry["tables"] = " ".join(map(str, scenario.tables))
        entry["order"] = " ".join(map(str, scenario.order))
    if scenario.passed:
        entry["passed"] = scenario.passed
    return entry
