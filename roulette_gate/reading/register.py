"""Read requirements.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from .. import paths
from ..model.chapters import CHAPTERS
from ..model.problems import Problem, Speller, Unusable, did_you_mean
from ..model.specification import Requirement, Specification
from .limits import read_text

FIELDS = ("statement", "source", "kind")

_SHIPPED_KINDS = ("chapter", "neighbour", "erratum", "decision")
_FORM = 'each requirement is an [id] line, then statement = "...", source = "..." and kind = "..."'


def read_register(path: Path, spec: Specification) -> None:
    """Give ``spec`` its requirements, invalid ones included, and what is wrong with them."""
    file = spec.register
    try:
        entries, lines = _read(path, file)
    except Unusable as unusable:
        spec.folder_problems.append(unusable.problem)
        return
    shipped = _shipped_ids()
    for name, entry in entries.items():
        line = lines.of_entry(name)
        spec.folder_problems += [Problem(file, line, cause) for cause in _problems(name, entry)]
        if isinstance(entry, dict):
            requirement = _requirement(name, entry, line)
            is_shipped = name in shipped and requirement.kind in _SHIPPED_KINDS
            spec.requirements[name] = requirement._replace(is_shipped=is_shipped)
    speller = Speller(entries)
    for name, requirement in spec.requirements.items():
        for field, cause in _typos(requirement, entries, speller):
            spec.notes.append(Problem(file, lines.of_field(name, field), cause))
    if circle := _circle(spec.requirements):
        cause = f"these requirements build on each other in a circle: {', '.join(circle)}"
        spec.folder_problems.append(Problem(file, lines.of_entry(circle[0]), cause))


def _shipped_ids() -> Collection[str]:
    with suppress(Unusable):
        entries, _ = _read(paths.OWN_FEATURES / "requirements.toml", "")
        return entries
    return ()


class TomlLines:
    """Where each key stands, which tomllib does not say."""

    def __init__(self, text: str) -> None:
        self._keys = [re.split(r"[]=]", line)[0].strip("[\"' \t") for line in text.split("\n")]
        self._last_lines = {key: line for line, key in enumerate(self._keys, 1)}

    def of_entry(self, name: str) -> int | None:
        return self._last_lines.get(name)

    def of_field(self, name: str, field: str) -> int | None:
        try:
            return self._keys.index(field, self.of_entry(name) or 0) + 1
        except ValueError:
            return self.of_entry(name)


def _read(path: Path, file: str) -> tuple[dict[str, object], TomlLines]:
    if not path.exists():
        raise Unusable(file, None, f"the register of requirements is missing; in it, {_FORM}")
    text = unicodedata.normalize("NFC", read_text(path, file))
    try:
        entries = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unusable(file, *_explain(str(error), text)) from None
    if not entries:
        raise Unusable(file, 1, f"the register lists no requirement; {_FORM}")
    return entries, TomlLines(text)


def _circle(requirements: dict[str, Requirement]) -> list[str]:
    try:
        TopologicalSorter({name: each.builds_on for name, each in requirements.items()}).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _typos(
    requirement: Requirement, ids: Collection[str], speller: Speller
) -> Iterator[tuple[str, str]]:
    """Yield each optional field that has no effect, and why."""
    for other in requirement.builds_on:
        if other not in ids:
            hint = speller.did_you_mean(other)
            yield "builds_on", f'builds_on names no requirement "{other}"{hint}'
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
    if culprit.isalpha() and not culprit.isascii():
        return line, f'a name with "{culprit}" in it needs straight quotes, as in ["caf\u00e9"]'
    return line, f"{error.partition(' (at ')[0]}; {_FORM}, in straight quotes"


def _requirement(name: str, entry: dict[str, object], line: int | None) -> Requirement:
    """Format 1 allowed any further field, so chapter and builds_on may hold anything."""
    others = entry.keys() - {*FIELDS, "chapter", "builds_on"}
    return Requirement(
        id=name,
        statement=str(entry.get("statement", "")),
        source=str(entry.get("source", "")),
        kind=str(entry.get("kind", "")).lower(),
        chapter=str(entry.get("chapter", "")).lower(),
        builds_on=_listed(entry.get("builds_on", [])),
        answers_for=_listed(entry.get("answers_for", [])),
        line=line,
        others={field: _written(entry[field]) for field in sorted(others)},
    )


def _listed(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(map(str, items))


def _written(value: object) -> str:
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else str(value)


def _problems(name: str, entry: object) -> Iterator[str]:
    if not isinstance(entry, dict):
        yield f'"{name}" is not a requirement; {_FORM}'
        return
    if not re.fullmatch(r"[^\s@]+", name):
        yield f'no tag can name "{name}"; write the ID without spaces or @'
    for field, value in entry.items():
        if isinstance(value, dict):
            yield f'a dot nests [{name}.{field}] in another requirement; write ["{name}.{field}"]'
    for field in FIELDS:
        value = entry.get(field)
        if not isinstance(value, str) or not value.strip():
            yield f'[{name}] needs a line {field} = "..." with some text in the quotes'
