"""Read requirements.toml."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from ..problems import Problem, Unusable, offer
from ..specification import Requirement
from .limits import read_text

FIELDS = ("statement", "source", "kind")
KINDS = ("chapter", "neighbour", "erratum", "decision")

_FORM = 'each requirement is an [id] line, then statement = "...", source = "..." and kind = "..."'


def read_register(path: Path, file: str) -> tuple[dict[str, Requirement], list[Problem]]:
    """Return the requirements by ID, faulty ones included, and what is wrong with them."""
    if not path.exists():
        raise Unusable(file, None, f"the register of requirements is missing; in it, {_FORM}")
    text = read_text(path, file)
    try:
        entries = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        at = re.search(r"line (\d+)", str(error))
        cause = f"{str(error).partition(' (at ')[0]}; {_FORM}, in straight quotes"
        raise Unusable(file, int(at[1]) if at else text.count("\n") or 1, cause) from None
    if not entries:
        raise Unusable(file, 1, f"the register lists no requirement; {_FORM}")
    headings = (re.match(r"""\s*\[?\s*["']?([^]"'=]*)""", line) for line in text.split("\n"))
    lines = {found[1].strip(): n for n, found in enumerate(headings, 1) if found}
    requirements, problems = {}, []
    for id, entry in entries.items():
        problems += [Problem(file, lines.get(id), cause) for cause in _faults(id, entry)]
        if isinstance(entry, dict):
            statement, source, kind = (str(entry.get(field, "")) for field in FIELDS)
            requirements[id] = Requirement(id, statement, source, kind.lower(), lines.get(id))
    return requirements, problems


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
        elif field == "kind" and value.lower() not in KINDS:
            yield f'the kind of [{id}] is "{value}", not {" or ".join(KINDS)}{offer(value, KINDS)}'
