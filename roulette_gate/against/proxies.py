"""A solution's outcomes, bets, bins and wheels, each with the library's API.

They translate names and calls. Every question that a scenario asks goes on to the solution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from random import SystemRandom
from typing import Any, TypeVar

from ..steps.machinery import checks, values
from .calling import takes_one_argument
from .causes import is_refusal
from .code import Code

P = TypeVar("P", bound="_Proxy")


class Translator:
    """Gives each of the solution's objects one proxy, so that ``is`` still tells them apart."""

    def __init__(self, code: Code, require_lookup: Callable[[Any], None]) -> None:
        self.code, self.require_lookup = code, require_lookup
        self.book_name_of: dict[str, str] = {}
        self.own_name_of: dict[str, Any] = {}
        self.proxies: dict[int, Any] = {}

    def wrap(self, kind: type[P], raw: Any) -> P:
        proxy: P | None = self.proxies.get(id(raw))
        if proxy is None:
            proxy = self.proxies[id(raw)] = kind(self, raw)
        return proxy

    def amount(self, raw: Any, method: str, *arguments: Any) -> Any:
        found = self.code.method(raw, method, *arguments)
        if isinstance(found, float):
            note = f"{type(raw).__name__}.{method} gives a float, and the book's gives an int"
            self.code.notes[note] = None
        return found


class _Proxy:
    def __init__(self, translator: Translator, raw: Any) -> None:
        self.translator, self.code, self.raw = translator, translator.code, raw

    def _raw_for(self, method: str) -> Any:
        self.code.blame(type(self.raw), method)
        return self.raw

    def __eq__(self, other: object) -> bool:
        return bool(self._raw_for("__eq__") == getattr(other, "raw", other))

    def __ne__(self, other: object) -> bool:
        return bool(self._raw_for("__ne__") != getattr(other, "raw", other))

    def __hash__(self) -> int:
        return hash(self._raw_for("__hash__"))

    def __str__(self) -> str:
        return str(self.raw)

    def __repr__(self) -> str:
        return repr(self.raw)


class Outcome(_Proxy):
    @property
    def name(self) -> str:
        own = getattr(self.raw, "name", None)  # a short cut: this is read for every bin's outcomes
        if type(own) is not str:
            own = str(self.code.field(self.raw, "name"))
        return self.translator.book_name_of.get(own, own)

    @property
    def odds(self) -> Any:
        return self.code.field(self.raw, "odds")

    def winAmount(self, amount: int) -> Any:
        return self.translator.amount(self.raw, "winAmount", amount)


class Bet(_Proxy):
    @property
    def amountBet(self) -> Any:
        return self.code.field(self.raw, "amountBet")

    amount = amountBet

    @property
    def outcome(self) -> Outcome:
        return self.translator.wrap(Outcome, self.code.field(self.raw, "outcome"))

    def winAmount(self) -> Any:
        return self.translator.amount(self.raw, "winAmount")

    def loseAmount(self) -> Any:
        return self.translator.amount(self.raw, "loseAmount")

    def settle(self, bin: Bin) -> Any:
        if takes_one_argument(getattr(self.raw, "settle", None)):
            return self.code.method(self.raw, "settle", bin.raw)
        return self.winAmount() if self.outcome in bin else 0


class Bin:
    """Whatever is at one position. Where bins are immutable, each addition replaces it."""

    def __init__(self, wheel: Wheel, position: int) -> None:
        self.wheel, self.position = wheel, position
        self.label = values.LABELS[position] if position < len(values.LABELS) else str(position)

    @property
    def raw(self) -> Any:
        return self.wheel.raw_bins[self.position]

    def _held(self) -> Any:
        code, held = self.wheel.code, self.raw
        if code.own_name(held, "outcomes"):
            held = code.field(held, "outcomes")
        elif not isinstance(held, Iterable):  # a wrapper with its own name for the collection
            fields = (getattr(held, name, None) for name in dir(held) if not name.endswith("__"))
            held = next((f for f in fields if isinstance(f, Set | list | tuple | Mapping)), ())
        return held.values() if isinstance(held, Mapping) else held

    def __iter__(self) -> Iterator[Outcome]:
        wrap = self.wheel.translator.wrap
        return iter([wrap(Outcome, outcome) for outcome in self._held()])

    def __contains__(self, outcome: Outcome) -> bool:
        """Ask the bin itself. Only one that has no ``in`` for outcomes is looked into."""
        has_in = hasattr(self.raw, "__contains__") or isinstance(self.raw, Iterable)
        self.wheel.code.blame(type(self.raw), "__contains__")
        return outcome.raw in (
            self.raw if has_in and not isinstance(self.raw, dict) else self._held()
        )

    def __len__(self) -> int:
        return sum(1 for _ in self._held())


class Wheel:
    def __init__(self, translator: Translator, raw: Any) -> None:
        self.translator, self.code, self.raw = translator, translator.code, raw
        self._bins: list[Bin] = []
        self.read_bins()

    def read_bins(self) -> None:
        code = self.code
        if code.own_name(self.raw, "bins") or not code.own_name(self.raw, "get"):
            bins = code.field(self.raw, "bins")
        else:
            bins = [code.method(self.raw, "get", n) for n in range(len(values.LABELS))]
        if isinstance(bins, Mapping):
            bins = [bins[key] for key in sorted(bins, key=lambda k: 37 if k == "00" else int(k))]
        self.raw_bins = list(bins)
        self._bins += [Bin(self, n) for n in range(len(self._bins), len(self.raw_bins))]
        self._by_id: dict[int, Bin] = {}
        for raw, bin in zip(self.raw_bins, self._bins, strict=False):
            self._by_id.setdefault(id(raw), bin)
        # Positions that share one object share one bin, unless it is replaced when added to.
        self.bins = tuple(
            bin if isinstance(raw, frozenset | tuple) else self._by_id[id(raw)]
            for raw, bin in zip(self.raw_bins, self._bins, strict=False)
        )

    @property
    def is_built(self) -> bool:
        self.read_bins()
        return 2 * sum(map(bool, self.bins)) > len(self.bins)

    @property
    def rng(self) -> Any:
        own = self.code.required_name(self.raw, "rng")
        rng = getattr(self.raw, own)
        if isinstance(rng, SystemRandom) or not (hasattr(rng, "seed") and hasattr(rng, "getstate")):
            self.code.blame(type(self.raw), "__init__")
            got = "it is None" if rng is None else f"it is a {type(rng).__name__}"
            raise checks.Mismatch(
                "Wheel.rng", f"Wheel().{own} should be the wheel's own random.Random()", got
            )
        return rng

    @rng.setter
    def rng(self, generator: Any) -> None:
        setattr(self.raw, self.code.required_name(self.raw, "rng"), generator)

    @property
    def all_outcomes(self) -> dict[str, Outcome]:
        return {outcome.name: outcome for bin in self.bins for outcome in bin}

    def addOutcome(self, number: int, outcome: Outcome) -> None:
        self.add_raw(number, outcome.raw)
        self.read_bins()

    add = addOutcome

    def add_raw(self, number: int, outcome: Any) -> None:
        own = self.code.required_name(self.raw, "addOutcome")
        add = getattr(self.raw, own)
        self.code.blame(type(self.raw), own)
        self.code.call_for(add, ("number", "outcome"))(add, number=number, outcome=outcome)

    def get(self, position: int) -> Any:
        return self._bin(self.code.method(self.raw, "get", position))

    def choose(self) -> Any:
        return self._bin(self.code.method(self.raw, "choose"))

    def _bin(self, raw: Any) -> Any:
        """Return the bin that ``raw`` is, or is a copy of. Anything else is left to fail."""
        if id(raw) in self._by_id:
            return self._by_id[id(raw)]
        return next((bin for bin in self.bins if bin.raw == raw), raw)

    def getOutcome(self, name: str) -> Any:
        self.translator.require_lookup(self.raw)
        self.code.required_name(self.raw, "getOutcome")
        own = values.as_new_text(self.translator.own_name_of.get(name, name))
        try:
            found = self.code.method(self.raw, "getOutcome", own)
        except Exception as error:
            if is_refusal(error):  # the book asks for an exception, and not for which
                raise LookupError(repr(error)) from error
            raise
        return self.translator.wrap(Outcome, found) if self.code.own_name(found, "odds") else found
