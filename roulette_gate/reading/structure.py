"""Refuse blocks that read like a check and are not one."""

from collections import Counter
from collections.abc import Iterator

from gherkin.dialect import Dialect

from ..problems import offer
from ..specification import Block
from .cases import PLACEHOLDER
from .prose import mistaken_lines

Fault = tuple[int, str]
"""A line, and what is wrong with it."""


def faults(root: Block, language: str) -> Iterator[tuple[Block, Fault]]:
    """Yield each fault in a feature, with the block that it spoils."""
    names: dict[str, int] = {}
    for block in root.walk():
        found = list(mistaken_lines(block, language))
        found += [(s.attachment, _IGNORED) for s in block.steps if s.attachment]
        if block.kind == "scenario":
            first = names.setdefault(block.name.casefold(), block.line)
            if first != block.line:
                cause = f'the name "{block.name}" is already used on line {first}; rename one'
                found.append((block.line, cause))
            found += _scenario_faults(block, language)
        elif block.kind in ("feature", "rule") and all(b.kind != "scenario" for b in block.walk()):
            found.append((block.line, f"this {block.keyword} has no scenarios; add one"))
        yield from ((block, fault) for fault in found)


_IGNORED = 'no step reads a table or a doc string; for several cases, put "Examples:" above a table'


def _scenario_faults(scenario: Block, language: str) -> Iterator[Fault]:
    if not scenario.steps:
        yield scenario.line, "this scenario has no steps; add them, ending with a Then"
    elif not any(step.checks for step in scenario.steps):
        yield scenario.line, "this scenario has no Then, so it checks nothing; add one"
    dialect = Dialect.for_name(language)
    if dialect and scenario.keyword in dialect.scenario_outline_keywords and not scenario.children:
        yield scenario.line, 'this outline has no rows; add "Examples:" and a table'
    used = {name: step.line for step in scenario.steps for name in PLACEHOLDER.findall(step.text)}
    for examples in scenario.children:
        yield from _table_faults(examples, used)


def _table_faults(examples: Block, used: dict[str, int]) -> Iterator[Fault]:
    if len(examples.table) < 2:
        yield examples.line, "this table has no rows; add one under the column names"
    for row in examples.table:
        if row.lost and not row.lost.startswith("#"):
            yield row.line, f'"{row.lost}" is outside the table and would be lost; end it with |'
    if not examples.table:
        return
    header = examples.table[0]
    columns = Counter(header.cells)
    for name, times in columns.items():
        if times > 1:
            yield header.line, f'the column "{name}" is repeated; keep one, or rename the other'
        if name not in used:
            yield header.line, f'no step uses the column "{name}"; put <{name}> in one, or drop it'
    unused = [name for name in columns if name not in used][:20]
    for name, line in used.items():
        if name not in columns:
            yield (
                line,
                f"the table on line {header.line} has no column <{name}>{offer(name, unused)}",
            )
