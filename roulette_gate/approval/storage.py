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
"""After a row's span brace, before its closing one, and between its cells."""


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
    tables = list(map(int, entry.get("tables", "").split()))
    if len(tables) != len(rows):  # they only say where a row stood, so it can do without them
        tables = []
    claims = sorted(texts(entry["claims"]))
    passed = list(map(fields, entry.get("passed", [])))
    return Scenario(name, rule, claims, texts(entry["steps"]), rows, tables, passed)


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
    if scenario.passed:
        entry["passed"] = scenario.passed
    return entry
