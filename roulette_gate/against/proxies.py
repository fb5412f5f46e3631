"""A solution's outcomes, bets, bins and wheels, each with the library's API.

They translate names and calls. Every question that a scenario asks goes on to the solution.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from random import SystemRandom
from typing import Any

from roulette_bdd import values
from roulette_bdd.failures import Part, missing_part, wrong_answer
from roulette_bdd.refusals import NotFound, is_not_found

from .code import Code

MARKER = "(the gate's marker) "
"""Begins the name of an outcome by which the gate tells empty bins apart."""


def unwrapped(thing: Any) -> Any:
    """A team's step may pass one of the solution's own objects."""
    return thing.raw if isinstance(thing, _Proxy | Bin) else thing


class _Proxy:
    """To the solution's other classes, which a team's step may hand it to, it is the object."""

    def __init__(self, code: Code, raw: Any) -> None:
        self.code = code
        self.raw = raw

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "raw"), name)

    __class__ = property(lambda self: type(self.raw))

    def __eq__(self, other: object) -> bool:
        return bool(self.raw == unwrapped(other))

    def __ne__(self, other: object) -> bool:
        return bool(self.raw != unwrapped(other))

    def __hash__(self) -> int:
        return hash(self.raw)

    def __str__(self) -> str:
        return str(self.raw)

    def __repr__(self) -> str:
        return repr(self.raw)


class Outcome(_Proxy):
    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("code", "raw"):
            return object.__setattr__(self, name, value)
        return setattr(self.raw, name, value)

    @property
    def name(self) -> str:
        own = getattr(self.raw, "name", None)  # a short cut: this is read for every bin's outcomes
        if type(own) is not str:
            own = str(self.code.field(self.raw, Part.OUTCOME_NAME))
        return self.code.book_name_of.get(own, own)

    @property
    def odds(self) -> Any:
        return self.code.field(self.raw, Part.OUTCOME_ODDS)

    def winAmount(self, amount: int) -> Any:
        return self.code.amount(self.raw, Part.OUTCOME_WIN_AMOUNT, amount)


class Bet(_Proxy):
    @property
    def amountBet(self) -> Any:
        return self.code.field(self.raw, Part.BET_AMOUNT)

    amount = amountBet

    @property
    def outcome(self) -> Outcome:
        return self.code.wrap(Outcome, self.code.field(self.raw, Part.BET_OUTCOME))

    def winAmount(self) -> Any:
        return self.code.amount(self.raw, Part.BET_WIN_AMOUNT)

    def loseAmount(self) -> Any:
        return self.code.amount(self.raw, Part.BET_LOSE_AMOUNT)

    def settle(self, bin: Bin) -> Any:
        if self.code.own_name(self.raw, Part.BET_SETTLE):
            return self.code.amount(self.raw, Part.BET_SETTLE, unwrapped(bin))
        return self.winAmount() if self.outcome in bin else 0


class Bin:
    """Whatever is at one position. Where bins are immutable, each addition replaces it."""

    def __init__(self, code: Code, position: int, raw: Any) -> None:
        self.code = code
        self.raw = raw
        self.label = values.LABELS[position] if position < len(values.LABELS) else str(position)

    __getattr__ = _Proxy.__getattr__

    def _held(self) -> Any:
        held = self.raw
        if self.code.own_name(held, Part.BIN_OUTCOMES):
            held = self.code.field(held, Part.BIN_OUTCOMES)
        elif not isinstance(held, Iterable):  # a wrapper with its own name for the collection
            fields = (getattr(held, name, None) for name in dir(held) if not name.endswith("__"))
            held = next((f for f in fields if isinstance(f, Set | list | tuple | Mapping)), ())
        return held.values() if isinstance(held, Mapping) else held

    def __iter__(self) -> Iterator[Outcome]:
        held = [self.code.wrap(Outcome, outcome) for outcome in self._held()]
        if self.code.has_markers:
            held = [outcome for outcome in held if MARKER not in outcome.name]
        return iter(held)

    def __contains__(self, outcome: Outcome) -> bool:
        """Ask the bin itself. Only one that has no ``in`` for outcomes is looked into."""
        has_in = hasattr(self.raw, "__contains__") or isinstance(self.raw, Iterable)
        asked = self.raw if has_in and not isinstance(self.raw, dict) else self._held()
        return unwrapped(outcome) in asked

    def __len__(self) -> int:
        return sum(1 for _ in (self if self.code.has_markers else self._held()))


class Wheel(_Proxy):
    def __init__(self, code: Code, raw: Any) -> None:
        super().__init__(code, raw)
        self._bins: list[Bin] = []
        self.read_bins()

    def read_bins(self) -> None:
        self._by_id: dict[int, Bin] = {}
        shown = []
        for position, raw in enumerate(self.raw_bins()):
            if position == len(self._bins):
                self._bins.append(Bin(self.code, position, raw))
            pocket = self._bins[position]
            pocket.raw = raw
            first = self._by_id.setdefault(id(raw), pocket)
            # Positions that share one object share one bin, unless it is replaced when added to.
            shown.append(pocket if isinstance(raw, frozenset | tuple) else first)
        self.bins = tuple(shown)

    def raw_bins(self) -> Any:
        code = self.code
        if not code.own_name(self.raw, Part.BINS) and code.own_name(self.raw, Part.GET):
            return [code.method(self.raw, Part.GET, n) for n in range(len(values.LABELS))]
        bins = code.field(self.raw, Part.BINS)
        if isinstance(bins, Mapping):
            return [bins[key] for key in sorted(bins, key=_position_of)]
        return bins

    @property
    def is_built(self) -> bool:
        self.read_bins()
        return 2 * sum(map(bool, self.bins)) > len(self.bins)

    @property
    def has_like_bins(self) -> bool:
        """Whether two bins that the gate must tell apart are one object."""
        return len(self._by_id) < len(set(self.bins))

    def owns(self, raw: Any) -> bool:
        return id(raw) in self._by_id

    @property
    def rng(self) -> Any:
        own = self.code.required_name(self.raw, Part.RNG)
        rng = getattr(self.raw, own)
        if isinstance(rng, SystemRandom) or not (hasattr(rng, "seed") and hasattr(rng, "getstate")):
            wanted = f"Wheel().{own} should be the wheel's own random.Random()"
            got = "it is None" if rng is None else f"it is a {type(rng).__name__}"
            raise missing_part(Part.RNG, wanted, got)
        return rng

    @rng.setter
    def rng(self, generator: Any) -> None:
        """Where it is read-only, make the wheel again, round ``generator``."""
        try:
            setattr(self.raw, self.code.required_name(self.raw, Part.RNG), generator)
        except AttributeError:
            if not self.code.call_for(type(self.raw), ("rng",)).is_possible:
                wanted = "A test should be able to set the wheel's rng, or to pass one to Wheel()"
                raise wrong_answer(Part.RNG, wanted, "it can do neither") from None
            self._remake_with(generator)

    def _remake_with(self, generator: Any) -> None:
        held = [list(pocket._held()) for pocket in self.bins]
        self.raw = self.code.make("Wheel", rng=generator)
        if self.is_built:
            return
        for position, outcomes in enumerate(held):
            for outcome in outcomes:
                self.addOutcome(position, outcome)

    @property
    def all_outcomes(self) -> dict[str, Outcome]:
        return {outcome.name: outcome for pocket in self.bins for outcome in pocket}

    def addOutcome(self, number: int, outcome: Any) -> None:
        self.code.method(self.raw, Part.ADD_OUTCOME, number, unwrapped(outcome))
        self.read_bins()

    add = addOutcome

    def get(self, position: int) -> Any:
        return self._bin(self.code.method(self.raw, Part.GET, position))

    def choose(self) -> Any:
        return self._bin(self.code.method(self.raw, Part.CHOOSE))

    def _bin(self, raw: Any) -> Any:
        """Return the bin that ``raw`` is, or is a copy of. Anything else is left to fail."""
        if id(raw) in self._by_id:
            return self._by_id[id(raw)]
        return next((pocket for pocket in self.bins if pocket.raw == raw), raw)

    def getOutcome(self, name: str) -> Any:
        code = self.code
        code.due.enter("bet")
        if "Bet" not in code.classes and not code.own_name(self.raw, Part.GET_OUTCOME):
            raise code.due.lack("bet", "there is no class Bet yet")
        code.required_name(self.raw, Part.GET_OUTCOME)
        own_name = code.own_text(name)
        try:
            found = code.method(self.raw, Part.GET_OUTCOME, own_name)
        except Exception as error:
            if is_not_found(error, own_name, code.root):  # the book does not say which error
                raise NotFound(f"{type(error).__name__}: {error}") from error
            raise
        return code.wrap(Outcome, found) if code.own_name(found, Part.OUTCOME_ODDS) else found


def _position_of(key: Any) -> int:
    return values.LABELS.index(key) if key == "00" else int(key)
