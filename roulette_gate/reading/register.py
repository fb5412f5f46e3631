"""Read requirements.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from ..chapters import CHAPTERS
from ..problems import Problem, Unusable, did_you_mean
from ..specification import Requirement, Specification
from .limits import read_text

FIELDS = ("statement", "source", "kind")

_FORM = 'each requirement is an [id] line, then statement = "...", source = "..." and kind = "..."'


def read_register(path: Path, spec: Specification) -> None:
    """Give ``spec`` its requirements, faulty ones included, and what is wrong with them."""
    file, requirements, problems = spec.register, spec.requirements, spec.folder_problems
    if not path.exists():
        cause = f"the register of requirements is missing; in it, {_FORM}"
        return problems.append(Problem(file, None, cause))
    try:
        entries = tomllib.loads(text := read_text(path, file))
    except Unusable as unusable:
        return problems.append(unusable.problem)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return problems.append(Problem(file, *_explain(str(error), text)))
    if not entries:
        problems.append(Problem(file, 1, f"the register lists no requirement; {_FORM}"))
    keys = [re.split(r"[]=]", line)[0].strip("[\"' \t") for line in text.split("\n")]
    lines = {key: n for n, key in enumerate(keys, 1)}
    for id, entry in entries.items():
        problems += [Problem(file, lines.get(id), cause) for cause in _faults(id, entry)]
        if isinstance(entry, dict):
            requirements[id] = _requirement(id, entry, lines.get(id))
            for field, cause in _slips(requirements[id], entries):
                below = (n + 1 for n in range(lines.get(id, 0), len(keys)) if keys[n] == field)
                spec.notes.append(Problem(file, next(below, lines.get(id)), cause))
    try:
        TopologicalSorter({id: r.builds_on for id, r in requirements.items()}).prepare()
    except CycleError as error:
        circle = error.args[1]
        cause = f"these requirements build on each other in a circle: {', '.join(circle)}"
        problems.append(Problem(file, lines.get(circle[0]), cause))


def _slips(requirement: Requirement, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each optional field that has no effect, and why."""
    for id in requirement.builds_on:
        if id not in ids:
            yield "builds_on", f'builds_on names no requirement "{id}"{did_you_mean(id, ids)}'
    if requirement.chapter not in ("", *CHAPTERS):
        yield "chapter", f'the chapter "{requirement.chapter}" is none of {", ".join(CHAPTERS)}'
    for field in requirement.others.keys() - {"answers_for"}:
        if hint := did_you_mean(field, ["builds_on", "chapter", "answers_for"]):
            yield field, f'the gate does not know the field "{field}"{hint}'


def _explain(error: str, text: str) -> tuple[int, str]:
    at = re.search(r"line (\d+), column (\d+)", error)
    line, column = map(int, at.groups()) if at else (text.count("\n") or 1, 0)
    culprit = text.split("\n")[line - 1][column - 1 : column]
    if culprit and unicodedata.category(culprit) in ("Zs", "Cf") and culprit != " ":
        what = unicodedata.name(culprit, "hidden character").lower()
        return line, f"there is a {what} in column {column}; type a plain space in its place"
    return line, f"{error.partition(' (at ')[0]}; {_FORM}, in straight quotes"


def _requirement(id: str, entry: dict[str, object], line: int | None) -> Requirement:
    """Format 1 allowed any further field, so chapter and builds_on may hold anything."""
    statement, source, kind, chapter = (str(entry.get(f, "")) for f in (*FIELDS, "chapter"))
    lists = [entry.get(field, []) for field in ("builds_on", "answers_for")]
    on, parts = (tuple(map(str, items if isinstance(items, list) else [items])) for items in lists)
    own = entry.keys() - {*FIELDS, "chapter", "builds_on"}
    others = {field: _written(entry[field]) for field in sorted(own)}
    kind, chapter = kind.lower(), chapter.lower()
    return Requirement(id, statement, source, kind, chapter, on, parts, line, others)


def _written(value: object) -> str:
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else str(value)


def _faults(id: str, entry: object) -> Iterator[str]:
    if not isinstance(entry, dict):
        yield f'"{id}" is not a requirement; {_FORM}'
        return
    if not re.fullmatch(r"[^\s@]+", id):
        yield f'no tag can name "{id}"; write the ID without spaces or @'
    for field, value in entry.items():
        if isinstance(value, dict):
            yield f'a dot nests [{id}.{field}] in another requirement; write ["{id}.{field}"]'
    for field in FIELDS:
        value = entry.get(field)
        if not isinstance(value, str) or not value.strip():
            yield f'[{id}] needs a line {field} = "..." with some text in the quotes'
