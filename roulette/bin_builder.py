"""The 153 bets of the American table, whose numbers lie in 12 rows of 3."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .outcome import Outcome, require_same_odds
from .validation import whole_number
from .wheel import DOUBLE_ZERO, Wheel

NUMBERS = range(1, 37)
RED = (1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36)

Placement = tuple[Outcome, Sequence[int]]
"""An outcome, and the positions of the bins that pay it."""


class BinBuilder:
    """Fills the bins of a wheel."""

    def buildBins(self, wheel: Wheel) -> None:
        """Place every bet through ``wheel.addOutcome``. A second run changes nothing."""
        table = dict([*_straight_bets(), *_inside_bets(), *_outside_bets()])
        # Look for a clash of odds first, so that a refusal leaves no half-built wheel.
        # A test double with nothing but addOutcome has no bins to look in.
        held = {outcome.name: outcome for bin in getattr(wheel, "bins", ()) for outcome in bin}
        for outcome in table:
            require_same_odds(held.get(outcome.name, outcome), outcome)
        for outcome, positions in table.items():
            for position in positions:
                wheel.addOutcome(position, outcome)


def american_wheel(seed: int | None = None) -> Wheel:
    """Return a wheel ready to bet on. Wheels with the same ``seed`` give the same spins."""
    wheel = Wheel()
    BinBuilder().buildBins(wheel)
    if seed is not None:
        wheel.rng.seed(whole_number(seed, "a seed"))
    return wheel


def _straight_bets() -> Iterator[Placement]:
    yield Outcome("0", 35), [0]
    yield Outcome("00", 35), [DOUBLE_ZERO]
    for n in NUMBERS:
        yield Outcome(str(n), 35), [n]


def _inside_bets() -> Iterator[Placement]:
    for n in NUMBERS:
        has_right, has_below = n % 3 != 0, n + 3 in NUMBERS
        if has_right:
            yield _named_by_numbers("Split", 17, [n, n + 1])
        if has_below:
            yield _named_by_numbers("Split", 17, [n, n + 3])
        if has_right and has_below:
            yield _named_by_numbers("Corner", 8, [n, n + 1, n + 3, n + 4])
    rows = [range(n, n + 3) for n in NUMBERS[::3]]
    for row in rows:
        yield _named_by_numbers("Street", 11, row)
    for row, next_row in pairwise(rows):
        yield _named_by_numbers("Line", 5, [*row, *next_row])
    yield Outcome("Five Bet", 6), [0, DOUBLE_ZERO, 1, 2, 3]


def _outside_bets() -> Iterator[Placement]:
    for i in range(3):
        yield Outcome(f"Dozen {i + 1}", 2), NUMBERS[12 * i : 12 * (i + 1)]
        yield Outcome(f"Column {i + 1}", 2), NUMBERS[i::3]
    yield Outcome("Red", 1), RED
    yield Outcome("Black", 1), [n for n in NUMBERS if n not in RED]
    yield Outcome("Even", 1), NUMBERS[1::2]
    yield Outcome("Odd", 1), NUMBERS[::2]
    yield Outcome("Low", 1), NUMBERS[:18]
    yield Outcome("High", 1), NUMBERS[18:]


def _named_by_numbers(kind: str, odds: int, numbers: Sequence[int]) -> Placement:
    return Outcome(f"{kind} {'-'.join(map(str, numbers))}", odds), numbers
