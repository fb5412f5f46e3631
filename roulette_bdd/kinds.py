"""The kinds of bet: what people call each, and the block of numbers that it covers."""

from typing import NamedTuple


class BetKind(NamedTuple):
    words: str
    """A regular expression."""
    shapes: tuple[tuple[int, int], ...] = ()
    """For an inside bet, how many columns and rows of the layout it may span."""


EVEN_MONEY = ("red", "black", "odd", "even", "low", "high")
THIRDS = ("dozen", "column")

KINDS = {
    # The first whose words match is meant, so "double street" is a line.
    "five": BetKind("top line|first (?:five|5)(?: numbers?)?|(?:five|5) number(?:s bet)?|five bet"),
    "straight": BetKind("straight(?:[ -]up)?|single(?:[ -]number)?", ((1, 1),)),
    "split": BetKind("split", ((2, 1), (1, 2))),
    "line": BetKind("(?:six[ -]?)?line|double street", ((3, 2),)),
    "street": BetKind("street", ((3, 1),)),
    "corner": BetKind("corner|square", ((2, 2),)),
    **{name: BetKind(name) for name in THIRDS},
    **{name: BetKind(f"{name}(?:s| numbers?)?") for name in EVEN_MONEY},
}
INSIDE_BY_SIZE = {wide * deep: name for name, kind in KINDS.items() for wide, deep in kind.shapes}
