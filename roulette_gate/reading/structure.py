"""Refuse a block that is unfinished, or whose table does not fit its steps."""

from collections import Counter
from collections.abc import Iterator

from roulette_bdd import values

from ..model.problems import did_you_mean
from ..model.specification import PLACEHOLDER, Block
from .prose import keywords_of, mistaken_lines
from .vocabulary import Vocabulary

LineProblem = tuple[int, str]
"""A line, and what is wrong with it."""


def problems(
    root: Block, language: str, vocabulary: Vocabulary
) -> Iterator[tuple[Block, LineProblem]]:
    """Yield each problem in a feature, with the block that it lies in."""
    first_lines: dict[str, int] = {}
    backgrounds = [block for block in root.walk() if block.kind == "background"]
    background_placeholders = {
        placeholder for background in backgrounds for placeholder in _placeholders(background)
    }
    for block in root.walk():
        found = [*mistaken_lines(block, language, vocabulary), *_lost_cells(block)]
        if block.kind == "scenario":
            first = first_lines.setdefault(block.name.casefold(), block.line)
            if first != block.line:
                cause = f'the name "{block.name}" is already used on line {first}; rename one'
                found.append((block.line, cause))
            found += _scenario_problems(block, language, background_placeholders)
        yield from ((block, problem) for problem in found)
        if block.kind in ("feature", "rule"):
            yield from _group_problems(block)


def _lost_cells(block: Block) -> Iterator[LineProblem]:
    under_steps = [row for step in block.steps for row in step.table]
    for row in [*block.table, *under_steps]:
        if row.lost and not row.lost.startswith("#"):
            yield row.line, f'"{row.lost}" is outside the table and would be lost; end it with |'


def _group_problems(group: Block) -> Iterator[tuple[Block, LineProblem]]:
    """Yield the problems of a Feature or a Rule, and of its Background."""
    scenarios = [block for block in group.walk() if block.kind == "scenario"]
    if not scenarios:
        yield group, (group.line, f"this {group.keyword} has no scenarios; add one")
    for child in group.children:
        if child.kind == "background":
            yield from ((child, problem) for problem in _background_problems(child, scenarios))


def _placeholders(block: Block) -> dict[str, int]:
    """Return the name of each placeholder in a block's steps, with its line."""
    texts = [(step.line, text) for step in block.steps for text in step.texts]
    return {name: line for line, text in texts for name in PLACEHOLDER.findall(text)}


def _background_problems(background: Block, scenarios: list[Block]) -> Iterator[LineProblem]:
    """Format 1 allowed a placeholder that every outline shares, and <text> in quotes."""
    tables = [examples.table for scenario in scenarios for examples in scenario.children]
    columns = {name for table in tables if table for name in table[0].cells}
    shared = [_placeholders(scenario) if scenario.children else {} for scenario in scenarios]
    for step in background.steps:
        for name in PLACEHOLDER.findall("\n".join(step.texts)):
            is_text = name not in columns and f"<{name}>" not in values.outside_quotes(step.text)
            if not is_text and not all(name in placeholders for placeholders in shared):
                remedy = "move this step into the Scenario Outline, or write the value here"
                yield (
                    step.line,
                    f"a Background cannot have a placeholder such as <{name}>; {remedy}",
                )


def _scenario_problems(scenario: Block, language: str, reported: set[str]) -> Iterator[LineProblem]:
    """``reported`` holds the placeholders that are reported elsewhere."""
    if not scenario.steps:
        yield scenario.line, "this scenario has no steps; add them, ending with a Then"
    if scenario.keyword in keywords_of(language, ("scenarioOutline",)) and not scenario.children:
        yield scenario.line, 'this outline has no rows; add "Examples:" and a table'
    for examples in scenario.children:
        yield from _table_problems(
            examples, _placeholders(scenario), reported.union(PLACEHOLDER.findall(scenario.name))
        )


def _table_problems(
    examples: Block, needed: dict[str, int], also_used: set[str]
) -> Iterator[LineProblem]:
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
