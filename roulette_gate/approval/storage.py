"""Read and write approved.json."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from .. import files
from ..model.problems import Unusable
from ..reading import limits
from . import git
from .record import Record, Scenario, fields, texts

FORMAT = 1

_BREAKS_IN_A_ROW = re.compile(r"(?<=\n {8}\{)\n {10}|\n {8}(?=\})|(?<=,)\n {9}(?= \S)")
"""After a row's opening brace, before its closing one, and between its cells."""


_NO_SIDES = (
    "this file has a merge conflict, and git has no two sides of it to give, because the merge "
    "is over. Restore the file from the commit of one side, and then approve"
)


class Stored(NamedTuple):
    records: list[Record]
    """The approval, none if there is no file, or the two sides of a merge."""
    ancestor: Record | None = None
    """The approval that the two sides began from, if there was one."""


def read_stored(path: Path, file: str, is_signing: bool) -> Stored:
    """A signing asks git first: to check out one side leaves a valid file that lacks the other."""
    if is_signing and (conflict := _conflict(path, file)):
        return conflict
    if not os.path.lexists(path):
        return Stored([])
    text = limits.read_with_conflicts(path, file, limits.APPROVAL_BYTES)
    try:
        return Stored([_parse(text, file)])
    except Unusable:
        if conflict := _conflict(path, file):
            return conflict
        if line := limits.conflict_line(text):
            raise Unusable(file, line, _NO_SIDES) from None
        raise


def _conflict(path: Path, file: str) -> Stored | None:
    try:
        versions = git.versions_in_a_merge(Path(os.path.realpath(path)))
    except git.GitFailed as failure:
        cause = f'git must say whether this file is part of a merge, and it fails: "{failure}"'
        raise Unusable(file, None, f"{cause}; install git, or put that right") from None
    ours = versions.get(git.Stage.OURS)
    theirs = versions.get(git.Stage.THEIRS)
    if ours is None or theirs is None or ours == theirs:
        return None
    sides = [_parse(ours, file), _parse(theirs, file)]
    with suppress(Unusable):  # if the sides have several ancestors, git's own may have conflicts
        return Stored(sides, _parse(versions.get(git.Stage.ANCESTOR, b""), file))
    return Stored(sides)


def _parse(text: str | bytes, file: str) -> Record:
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
    [file] = texts([entry.get("file", "")])
    return Scenario(name, rule, claims, texts(entry["steps"]), rows, tables, order, passed, file)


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
        "file": scenario.file,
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
