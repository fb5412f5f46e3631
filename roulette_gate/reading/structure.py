"""Refuse blocks that read like a check and are not one."""

from collections import Counter
from collections.abc import Iterator

from gherkin.dialect import Dialect

from ..problems import did_you_mean
from ..specification import GAP, Block
from ..steps.machinery import values
from .prose import mistaken_lines
from .vocabulary import Vocabulary

Fault = tuple[int, str]
"""A line, and what is wrong with it."""


def faults(root: Block, language: str, vocabulary: Vocabulary) -> Iterator[tuple[Block, Fault]]:
    """Yield each fault in a feature, with the block that it lies in."""
    names: dict[str, int] = {}
    background_gaps = {gap for b in root.walk() if b.kind == "background" for gap in _gaps(b)}
    for block in root.walk():
        found = list(mistaken_lines(block, language, vocabulary))
        for row in [*block.table, *(row for step in block.steps for row in step.table)]:
            if row.lost and not row.lost.startswith("#"):
                cause = f'"{row.lost}" is outside the table and would be lost; end it with |'
                found.append((row.line, cause))
        if block.kind == "scenario":
            first = names.setdefault(block.name.casefold(), block.line)
            if first != block.line:
                cause = f'the name "{block.name}" is already used on line {first}; rename one'
                found.append((block.line, cause))
            found += _scenario_faults(block, language, background_gaps)
        elif block.kind in ("feature", "rule"):
            scenarios = [b for b in block.walk() if b.kind == "scenario"]
            if not scenarios:
                found.append((block.line, f"this {block.keyword} has no scenarios; add one"))
            for background in (child for child in block.children if child.kind == "background"):
                yield from ((background, f) for f in _background_faults(background, scenarios))
        yield from ((block, fault) for fault in found)


def _gaps(block: Block) -> dict[str, int]:
    """Return the name of each gap in a block's steps, with its line."""
    texts = [(step.line, text) for step in block.steps for text in step.texts]
    return {name: line for line, text in texts for name in GAP.findall(text)}


def _background_faults(background: Block, scenarios: list[Block]) -> Iterator[Fault]:
    """Format 1 allowed two things here: a gap that every outline shares, and <text> in quotes."""
    columns = {name for s in scenarios for e in s.children for r in e.table[:1] for name in r.cells}
    shared = [_gaps(scenario) if scenario.children else {} for scenario in scenarios]
    for step in background.steps:
        for name in GAP.findall("\n".join(step.texts)):
            is_text = name not in columns and f"<{name}>" not in values.outside_quotes(step.text)
            if not is_text and not all(name in gaps for gaps in shared):
                remedy = "move this step into the Scenario Outline, or write the value here"
                yield step.line, f"a Background cannot have a gap such as <{name}>; {remedy}"


def _scenario_faults(scenario: Block, language: str, told: set[str]) -> Iterator[Fault]:
    """``told`` holds the gaps that are reported elsewhere."""
    if not scenario.steps:
        yield scenario.line, "this scenario has no steps; add them, ending with a Then"
    dialect = Dialect.for_name(language)
    if dialect and scenario.keyword in dialect.scenario_outline_keywords and not scenario.children:
        yield scenario.line, 'this outline has no rows; add "Examples:" and a table'
    for examples in scenario.children:
        yield from _table_faults(examples, _gaps(scenario), told.union(GAP.findall(scenario.name)))


def _table_faults(examples: Block, needed: dict[str, int], also_used: set[str]) -> Iterator[Fault]:
    if len(examples.table) < 2:
        yield examples.line, "this table has no rows; add one under the column names"
    if not examples.table:
        return
    header = examples.table[0]
    columns = Counter(header.cells)
    for name, times in columns.items():
        if times > 1:
            yield header.line, f'the column "{name}" is repeated; keep one, or rename the other'
        if name not in needed and name not in also_used:
            yield header.line, f'no step uses the column "{name}"; put <{name}> in one, or drop it'
    unused = [name for name in columns if name not in needed][:20]
    for name, line in needed.items():
        if name not in columns:
            hint = did_you_mean(name, unused)
            yield line, f"the table on line {header.line} has no column <{name}>{hint}"
