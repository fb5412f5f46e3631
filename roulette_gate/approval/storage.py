"""Read and write approved.json."""

import json
import os
import re
from datetime import date
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from ..problems import Unusable
from ..reading import limits
from .record import Record, Scenario

FILE_NAME = "approved.json"
FORMAT = 1

_REMEDY = "restore it from version control, or remove it and approve again"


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
        raise Unusable(
            file, error.lineno, f"this file is damaged ({error.msg}); {_REMEDY}"
        ) from None
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        cause = f"this file is damaged (a part is missing or malformed); {_REMEDY}"
        raise Unusable(file, None, cause) from None


def _record(data: Any) -> Record:
    scenarios = [
        Scenario(
            name=_texts([entry["name"]])[0],
            rule=_texts([entry["rule"]])[0],
            claims=_texts(entry["claims"]),
            steps=_texts(entry["steps"]),
            rows=list(map(_fields, entry.get("rows", []))),
        )
        for entry in data["scenarios"]
    ]
    requirements = {id: _fields(entry) for id, entry in data["requirements"].items()}
    if data["format"] != FORMAT or not (scenarios and requirements):
        raise ValueError
    name = _texts([data.get("name") or ""])[0]
    return Record(requirements, scenarios, date.fromisoformat(data["date"]).isoformat(), name)


def _texts(items: Any) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise TypeError
    return items


def _fields(entry: Any) -> dict[str, str]:
    return dict(zip(entry, _texts(list(entry.values())), strict=True))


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
