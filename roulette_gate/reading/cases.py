"""Expand a feature into the cases that must each have a result."""

from collections.abc import Iterator

from ..problems import Problem
from ..specification import Block, Case, Feature, Step, fill_gaps
from .limits import LINE_CHARACTERS


def expand(
    feature: Feature,
    headings: tuple[Block, ...],
    faults: dict[Block, list[Problem]],
    backgrounds: tuple[Block, ...] = (),
) -> Iterator[Case]:
    """Yield the cases under the last of ``headings``, each with the faults of its blocks."""
    block = headings[-1]
    if block.kind != "scenario":
        for child in block.children:
            if child.kind == "background":
                backgrounds += (child,)
            else:
                yield from expand(feature, (*headings, child), faults, backgrounds)
        return
    steps = [step for part in (*backgrounds, block) for step in part.steps]
    # One problem is enough to stop a row, so only the first row carries them all.
    problems = [p for part in (*backgrounds, *block.walk()) for p in faults.get(part, ())]
    if not any(examples.table[1:] for examples in block.children):
        yield Case(feature, headings, None, steps, problems)
    is_first = True
    for examples in block.children:
        for row in examples.table[1:]:
            case = Case(
                feature, (*headings, examples), row, [], problems[: None if is_first else 1]
            )
            cells = case.cells
            case.steps, is_first = [_filled(step, cells) for step in steps], False
            yield case


def _filled(step: Step, cells: dict[str, str]) -> Step:
    def fill(text: str) -> str:
        return fill_gaps(text, cells)

    return step._replace(
        text=fill(step.text)[: LINE_CHARACTERS + 1],  # enough to see that it is too long
        table=tuple(row._replace(cells=list(map(fill, row.cells))) for row in step.table),
        doc_string=step.doc_string and fill(step.doc_string),
    )
