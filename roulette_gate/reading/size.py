"""Work out how much text a feature will come to, without building it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..model.specification import PLACEHOLDER, Block


class _Text(NamedTuple):
    characters: int
    placeholders: Counter[str]


def filled_sizes(parent: Block, above: tuple[_Text, ...] = ()) -> Iterator[tuple[int, int]]:
    """Yield the line of each case, and at most how many characters it has once filled in."""
    for block in parent.children:
        if block.kind == "background":
            above = (*above, _text_of(block))
        elif block.kind == "rule":
            yield from filled_sizes(block, above)
        else:
            yield from _sizes_of_rows(block, (*above, _text_of(block)))


def _text_of(block: Block) -> _Text:
    texts = [block.name, *(text for step in block.steps for text in step.texts)]
    placeholders = Counter(
        placeholder for text in texts for placeholder in PLACEHOLDER.findall(text)
    )
    return _Text(sum(map(len, texts)), placeholders)


def _sizes_of_rows(scenario: Block, texts: tuple[_Text, ...]) -> Iterator[tuple[int, int]]:
    written = sum(text.characters for text in texts)
    tables = [examples.table for examples in scenario.children if examples.table[1:]]
    if not tables:
        yield scenario.line, written
    for header, *rows in tables:
        uses = [sum(text.placeholders[column] for text in texts) for column in header.cells]
        for row in rows:
            filling = sum(len(cell) * times for cell, times in zip(row.cells, uses, strict=True))
            yield row.line, written + filling
