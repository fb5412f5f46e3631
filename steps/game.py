"""What one scenario has on the table, and how its checks fail."""

from __future__ import annotations

from collections.abc import Callable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from .values import Mistake, name_key

if TYPE_CHECKING:  # at run time the library comes through the `library` fixture alone
    from roulette import Bet, Bin, Outcome, Wheel


class Mismatch(AssertionError):
    """A check failed: what should be so, and what is."""

    def __init__(self, expected: str, got: str) -> None:
        super().__init__(f"{expected}; {got}")
        self.expected, self.got = expected, got


class WrongBet(Mismatch):
    """A bet is missing, or lacks the ``numbers`` and ``odds`` that it should have."""

    def __init__(self, name: str, numbers: list[str], odds: int, should: str, got: str) -> None:
        super().__init__(f"{name} should {should}", got)
        self.name, self.numbers, self.odds = name, numbers, odds


class WrongPayout(Mismatch):
    """A bet brings back the wrong amount."""


class WrongText(Mismatch):
    """Something works, but does not read as the book has it."""


def expect(holds: bool, expected: str, got: str, kind: type[Mismatch] = Mismatch) -> None:
    """Fail unless ``holds``. Not an ``assert``, which PYTHONOPTIMIZE would switch off."""
    if not holds:
        raise kind(expected, got)


class Game:
    """The state of a scenario. Asking for a part it lacks names the missing step."""

    def __init__(self, library: Any) -> None:
        self.library = library
        self.seeded = False
        self.refusal: Exception | None = None
        self.relies_on: set[str] | None = set()
        """The bets that the scenario has used so far; None once it has used the whole table."""
        self._wheel: Wheel | None = None
        self._bets: list[Bet] = []
        self._ball: Bin | None = None

    @property
    def wheel(self) -> Wheel:
        if self._wheel is None:
            raise Mistake('there is no wheel yet; begin with "Given an American wheel"')
        return self._wheel

    @property
    def bets(self) -> list[Bet]:
        if not self._bets:
            raise Mistake('nothing is staked; add a step such as "Given a bet of 10 on Red"')
        return self._bets

    @property
    def ball(self) -> Bin:
        if self._ball is None:
            raise Mistake(
                'the wheel has not been spun; after the bets, add "When the ball lands on 7" '
                'or "When the wheel is spun"'
            )
        return self._ball

    def use(self, wheel: Wheel, seeded: bool = False) -> None:
        if self._bets or self._ball is not None:
            raise Mistake("a wheel is already in play; use a new scenario for another one")
        self._wheel, self.seeded = wheel, seeded

    def place(self, bet: Bet) -> None:
        self._bets.append(bet)
        self._ball = None  # no bet is settled by a spin that came before it

    def land(self, bin: Bin) -> None:
        self._ball = bin

    def seed(self, seed: int) -> None:
        self.wheel.rng.seed(seed)
        self.seeded = True

    def spin(self) -> Bin:
        wheel = self.wheel
        if not self.seeded:
            raise Mistake(
                'this spin would differ from run to run; first add "Given the wheel is seeded '
                'with 1"'
            )
        bin = wheel.choose()
        if bin not in wheel.bins:
            raise Mismatch("A spin should select one of the wheel's bins", f"it gives {bin!r}")
        return bin

    def bin(self, number: str) -> Bin:
        for bin in self.wheel.bins:
            if bin.label == number:
                return bin
        raise Mismatch(f"The wheel should have a bin {number}", "it has none")

    def find(self, name: str) -> Outcome | None:
        """Return the outcome that a person means by ``name``, if the wheel has one."""
        known, key = self.wheel.all_outcomes, name_key(name)
        name = name if name in known else next((n for n in known if name_key(n) == key), name)
        if self.relies_on is not None:
            self.relies_on.add(name)
        return known.get(name)

    def outcome(self, name: str) -> Outcome:
        outcome = self.find(name)
        if outcome is None:
            nearest = get_close_matches(name.title(), self.wheel.all_outcomes, n=1)
            hint = f'; the nearest is "{nearest[0]}"' if nearest else ""
            raise Mistake(f'the wheel has no bet named "{name}"{hint}')
        return outcome

    def bets_on(self, name: str) -> list[Bet]:
        outcome = self.outcome(name)
        bets = [bet for bet in self.bets if bet.outcome == outcome]
        if not bets:
            raise Mistake(f'nothing is staked on {name}; add "Given a bet of 10 on {name}"')
        return bets

    def expect_refusal(self, what: str, error: type[Exception], act: Callable[[], object]) -> None:
        """Check that ``act`` raises ``error``, and keep it for "the refusal says"."""
        try:
            result = act()
        except error as refusal:
            self.refusal = refusal
        else:
            raise Mismatch(f"{what} should be refused", f"it goes through and gives {result!r}")
