"""Expand a feature into the cases that must each have a result."""

import re
from collections.abc import Iterator

from ..specification import Block, Case, Feature, Step
from .limits import LINE_CHARACTERS

PLACEHOLDER = re.compile(r"<(.+?)>")


def expand(
    feature: Feature,
    block: Block,
    spoilt: set[Block],
    background: tuple[Step, ...] = (),
    claims: frozenset[str] = frozenset(),
    sound: bool = True,
) -> Iterator[Case]:
    """Yield the cases under ``block``. Those that use a ``spoilt`` block's steps are unsound."""
    claims = claims.union(block.claims)
    if block.kind != "scenario":
        for child in block.children:
            if child.kind == "background":
                background, sound = (*background, *child.steps), sound and child not in spoilt
            else:
                yield from expand(feature, child, spoilt, background, claims, sound)
        return
    sound = sound and spoilt.isdisjoint(block.walk())
    if not any(examples.table[1:] for examples in block.children):
        yield Case(feature, block, None, [*background, *block.steps], claims, sound)
    for examples in block.children:
        claimed = claims.union(examples.claims)
        for row in examples.table[1:]:
            cells = dict(zip(examples.table[0].cells, row.cells, strict=True))
            steps = [_filled(step, cells) for step in (*background, *block.steps)]
            yield Case(feature, block, row, steps, claimed, sound)


def _filled(step: Step, cells: dict[str, str]) -> Step:
    text = PLACEHOLDER.sub(lambda gap: cells.get(gap[1], gap[0]), step.text)
    return step._replace(text=text[: LINE_CHARACTERS + 1])  # enough to see that it is too long
