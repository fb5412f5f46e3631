"""A solution's outcomes, bets, bins and wheels, each with the library's API."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from inspect import signature
from typing import TYPE_CHECKING, Any

from ..bundled import game, values
from .spellings import NotApplicable

if TYPE_CHECKING:
    from .adapter import Solution


class _Proxy:
    """Text, equality and hashing are theirs, so that the steps judge them."""

    def __init__(self, solution: Solution, raw: Any) -> None:
        self.solution, self.raw = solution, raw

    def __eq__(self, other: object) -> bool:
        return bool(self.raw == getattr(other, "raw", other))

    def __ne__(self, other: object) -> bool:
        return bool(self.raw != getattr(other, "raw", other))

    def __hash__(self) -> int:
        return hash(self.raw)

    def __str__(self) -> str:
        return str(self.raw)

    def __repr__(self) -> str:
        return repr(self.raw)


class Outcome(_Proxy):
    @property
    def name(self) -> str:
        own = getattr(self.raw, "name", None)  # a short cut: this is read for every bin's outcomes
        if type(own) is not str:
            own = str(self.solution.ask(self.raw, "name"))
        return self.solution.ours.get(own, own)

    @property
    def odds(self) -> Any:
        return self.solution.ask(self.raw, "odds")

    def winAmount(self, amount: int) -> Any:
        return self.solution.ask(self.raw, "winAmount", amount)


class Bet(_Proxy):
    @property
    def amountBet(self) -> Any:
        return self.solution.ask(self.raw, "amountBet")

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.solution, self.solution.ask(self.raw, "outcome"))

    def winAmount(self) -> Any:
        return self.solution.ask(self.raw, "winAmount")

    def loseAmount(self) -> Any:
        return self.solution.ask(self.raw, "loseAmount")

    def settle(self, bin: Bin) -> Any:
        settle = getattr(self.raw, "settle", None)
        if callable(settle) and len(signature(settle).parameters) == 1:
            return settle(bin.raw)
        return self.winAmount() if self.outcome in bin else 0


class Bin:
    """Whatever is at one position. Where bins are immutable, each addition replaces it."""

    def __init__(self, wheel: Wheel, position: int) -> None:
        self.wheel, self.position = wheel, position
        self.label = values.LABELS[position] if position < len(values.LABELS) else str(position)

    @property
    def raw(self) -> Any:
        return self.wheel.raw_bins[self.position]

    def __iter__(self) -> Iterator[Outcome]:
        solution, held = self.wheel.solution, self.raw
        if solution.spelt(held, "outcomes"):
            held = solution.ask(held, "outcomes")
        elif not isinstance(held, Iterable):  # a wrapper with its own name for the collection
            fields = getattr(held, "__dict__", {}).values()
            held = next((f for f in fields if isinstance(f, Set | list | tuple | Mapping)), ())
        for outcome in held.values() if isinstance(held, Mapping) else held:
            yield Outcome(solution, outcome)

    def __contains__(self, outcome: Outcome) -> bool:
        # By name, so that a fault in their equality fails its own scenario and not all of them.
        return outcome.name in (held.name for held in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Wheel:
    def __init__(self, solution: Solution, raw: Any) -> None:
        self.solution, self.raw = solution, raw
        self._look()
        self.bins = tuple(Bin(self, position) for position in range(len(self.raw_bins)))

    def _look(self) -> None:
        """Read the bins afresh."""
        if self.solution.spelt(self.raw, "bins") or not self.solution.spelt(self.raw, "get"):
            bins = self.solution.ask(self.raw, "bins")
        else:
            bins = [self.solution.ask(self.raw, "get", n) for n in range(len(values.LABELS))]
        if isinstance(bins, Mapping):
            bins = [bins[key] for key in sorted(bins, key=lambda k: 37 if k == "00" else int(k))]
        self.raw_bins = list(bins)
        self._positions = {id(bin): position for position, bin in enumerate(self.raw_bins)}

    @property
    def built(self) -> bool:
        self._look()
        return 2 * sum(any(bin) for bin in self.bins) > len(self.bins)

    def require_built(self) -> None:
        """Fail at once on a fault that would otherwise show as 153 wrong bets."""
        wanted = "Wheel() or BinBuilder().buildBins(wheel) should lay out the table"
        sought = "" if "BinBuilder" in self.solution.parts else ", and no BinBuilder was found"
        game.expect(self.built, wanted, f"it leaves the bins empty{sought}")
        got = f"it has {len(self._positions)} in {len(self.bins)} positions"
        game.expect(
            len(self._positions) == len(self.bins), "A wheel should have separate bins", got
        )

    @property
    def rng(self) -> Any:
        return getattr(self.raw, self.solution.attribute(self.raw, "rng"))

    @rng.setter
    def rng(self, generator: Any) -> None:
        setattr(self.raw, self.solution.attribute(self.raw, "rng"), generator)

    @property
    def all_outcomes(self) -> dict[str, Outcome]:
        return {outcome.name: outcome for bin in self.bins for outcome in bin}

    def addOutcome(self, number: int, outcome: Outcome) -> None:
        self.solution.ask(self.raw, "addOutcome", number, outcome.raw)
        self._look()

    add = addOutcome

    def get(self, position: int) -> Any:
        return self._bin(self.solution.ask(self.raw, "get", position))

    def choose(self) -> Any:
        return self._bin(self.solution.ask(self.raw, "choose"))

    def _bin(self, raw: Any) -> Any:
        """Return the bin that ``raw`` is, or is a copy of. Anything else is left to fail."""
        if id(raw) in self._positions:
            return self.bins[self._positions[id(raw)]]
        return next((bin for bin in self.bins if bin.raw == raw), raw)

    def getOutcome(self, name: str) -> Any:
        solution = self.solution
        if "Bet" not in solution.parts and not solution.spelt(self.raw, "getOutcome"):
            raise NotApplicable("there is no class Bet yet")
        look_up = getattr(self.raw, solution.attribute(self.raw, "getOutcome"))
        try:
            found = look_up(solution.theirs.get(name, name))
        except Exception as error:  # the book asks for an exception, and not for which
            raise LookupError(repr(error)) from error
        return Outcome(solution, found) if solution.spelt(found, "odds") else found
