"""The wheel: it holds the bins, picks one at random, and knows outcomes by name."""

import re
from difflib import get_close_matches
from random import Random

from .bin import Bin
from .errors import BinNumberError, UnknownOutcomeError, WrongTypeError
from .outcome import Outcome, require_outcome, require_same_odds
from .validation import whole_number

DOUBLE_ZERO = 37
"""The position of the 00 bin. Every other bin sits at its own number."""


class Wheel:
    """38 empty ``bins``, a generator ``rng`` of its own, and ``all_outcomes`` by name.

    ``american_wheel()`` gives a wheel with the bets already laid out.
    """

    def __init__(self) -> None:
        self.bins = tuple(Bin() for _ in range(38))
        for position, bin in enumerate(self.bins):
            bin.label = "00" if position == DOUBLE_ZERO else str(position)
        self.rng = Random()
        self.all_outcomes: dict[str, Outcome] = {}

    def addOutcome(self, number: int, outcome: Outcome) -> None:
        """Put ``outcome`` in the bin at position ``number``, and make its name known."""
        bin = self.get(number)
        require_outcome(outcome)
        known = self.all_outcomes.get(outcome.name, outcome)
        require_same_odds(known, outcome)
        bin.add(known)
        self.all_outcomes[known.name] = known

    def add(self, bin: int, outcome: Outcome) -> None:
        """The Bet chapter's name for ``addOutcome``."""
        self.addOutcome(bin, outcome)

    def get(self, bin: int) -> Bin:
        """Return the bin at a position from 0 to 37, where 37 is 00."""
        if isinstance(bin, str) and bin == "00":
            raise WrongTypeError("a position must be a whole number, not '00'; use 37 for 00")
        position = whole_number(bin, "a position")
        if not 0 <= position <= DOUBLE_ZERO:
            raise BinNumberError(f"there is no position {position}; use 0 to 36, or 37 for 00")
        return self.bins[position]

    def choose(self) -> Bin:
        """Spin: return one of the bins, each with the same chance."""
        return self.rng.choice(self.bins)

    def getOutcome(self, name: str) -> Outcome:
        """Return the outcome with exactly this name."""
        try:
            return self.all_outcomes[name]
        except KeyError:
            cause = f"there is no outcome named {name!r}; {self._advice(str(name))}"
            raise UnknownOutcomeError(cause) from None
        except TypeError:
            raise WrongTypeError(f"a name must be text such as 'Red', not {name!r}") from None

    def _advice(self, name: str) -> str:
        if not self.all_outcomes:
            return "this wheel is empty: use american_wheel(), or BinBuilder().buildBins(wheel)"
        names = {known.casefold(): known for known in self.all_outcomes}
        reordered = [known for known in names if _parts(known) == _parts(name.casefold())]
        close = dict.fromkeys([*reordered, *get_close_matches(name.casefold(), names)])
        nearest = [repr(names[near]) for near in close]
        return f"did you mean {' or '.join(nearest)}?" if nearest else "see wheel.all_outcomes"


def _parts(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", name))
