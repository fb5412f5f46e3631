"""A solution, presented with the library's API. It translates, and never corrects."""

from collections.abc import Mapping
from inspect import getsourcefile, getsourcelines, signature
from typing import Any

from ..bundled import game
from ..problems import Unusable
from ..table import TableBet, table_of
from . import proxies
from .names import book_names
from .spellings import NotApplicable, spelling

_CALLS = {"Wheel": [], "Outcome": ["name", "odds"], "Bet": ["amount", "outcome"]}


class Solution:
    """Stands where the steps expect the module ``roulette``."""

    def __init__(self, parts: dict[str, Any], book: Mapping[str, TableBet]) -> None:
        for name, arguments in _CALLS.items():
            if name in parts:
                _require_call(parts[name], name, arguments)
        self.parts, self.book = parts, book
        self.notes: dict[str, None] = {}
        """The differences that do not count, in the order they were met."""
        self.ours: dict[str, str] = {}
        self.theirs: dict[str, Any] = {}
        self._spellings: dict[tuple[type, str], str | None] = {}
        self._prebuilt: bool | None = None

    def spelt(self, thing: Any, name: str) -> str | None:
        """Return their attribute for the book's ``name``, and note it if it differs."""
        key = type(thing), name
        if key not in self._spellings:
            self._spellings[key] = own = spelling(thing, name)
            if own not in (name, None):
                self.notes[f"{type(thing).__name__}.{name} is spelt {own}"] = None
        return self._spellings[key]

    def attribute(self, thing: Any, name: str) -> str:
        if own := self.spelt(thing, name):
            return own
        raise game.Mismatch(f"{type(thing).__name__} should have {name}", "it has none")

    def ask(self, thing: Any, name: str, *arguments: Any) -> Any:
        """Read a field or call a method, whichever they made it."""
        found = getattr(thing, self.attribute(thing, name))
        return found(*arguments) if arguments or callable(found) else found

    def Outcome(self, name: str, odds: int) -> proxies.Outcome:
        return proxies.Outcome(self, self.parts["Outcome"](self.theirs.get(name, name), odds))

    def Bet(self, amount: int, outcome: proxies.Outcome) -> proxies.Bet:
        if "Bet" not in self.parts:
            raise NotApplicable("there is no class Bet yet")
        return proxies.Bet(self, self.parts["Bet"](amount, outcome.raw))

    def Wheel(self) -> proxies.Wheel:
        wheel = self._new_wheel()
        if self._prebuilt:
            raise NotApplicable("Wheel() builds its own bins, so there is no empty wheel")
        return wheel

    def american_wheel(self, seed: int | None = None) -> proxies.Wheel:
        wheel = self._new_wheel()
        if not self._prebuilt:
            wheel = self._build(wheel)
        wheel.require_built()
        if not self.ours:
            self._learn_names(wheel)
        if seed is not None:
            wheel.rng.seed(seed)
        return wheel

    def _new_wheel(self) -> proxies.Wheel:
        wheel = proxies.Wheel(self, self.parts["Wheel"]())
        if self._prebuilt is None:  # judged once: later wheels may wrongly share the first's bins
            self._prebuilt = wheel.built
        return wheel

    def _build(self, wheel: proxies.Wheel) -> proxies.Wheel:
        if "american_wheel" in self.parts:
            return proxies.Wheel(self, self.parts["american_wheel"]())
        if "BinBuilder" in self.parts:
            builder = _give(self.parts["BinBuilder"], wheel.raw)
            if not wheel.built:
                _give(getattr(builder, self.attribute(builder, "buildBins")), wheel.raw)
        elif "buildBins" in self.parts:
            self.parts["buildBins"](wheel.raw)
        return proxies.Wheel(self, wheel.raw)

    def _learn_names(self, wheel: proxies.Wheel) -> None:
        outcomes = wheel.all_outcomes
        self.ours = book_names(table_of(wheel), self.book)
        self.theirs = {self.ours[n]: self.ask(o.raw, "name") for n, o in outcomes.items()}
        renamed = [f'"{n}" as {o}' for n, o in self.ours.items() if n != o and o in self.book]
        extra = [f'"{name}"' for name, ours in self.ours.items() if ours not in self.book]
        if renamed:
            more = f", and {len(renamed) - 3} more" if len(renamed) > 3 else ""
            self.notes[f"Your names are read as the book's: {', '.join(renamed[:3])}{more}"] = None
        if extra:
            self.notes[f"These match none of the book's bets: {', '.join(extra)}"] = None


def _give(function: Any, wheel: Any) -> Any:
    """Call ``function``, with the wheel if it has a place for one."""
    parameters = signature(function).parameters.values()
    wants = any(p.default is p.empty or "wheel" in p.name for p in parameters)
    return function(wheel) if wants else function()


def _require_call(part: Any, name: str, arguments: list[str]) -> None:
    try:
        bound = signature(part).bind(*arguments).arguments
    except ValueError:  # built on a type written in C, which does not tell
        return
    except TypeError:
        bound = None
    if bound is None or any(own in arguments and own != given for own, given in bound.items()):
        cause = (
            f"the book calls {name}({', '.join(arguments)}), but yours takes "
            f"({', '.join(signature(part).parameters)}); point --against at an adapter module, "
            'as in the manual\'s page "Checking your own solution"'
        )
        raise Unusable(str(getsourcefile(part)), getsourcelines(part)[1], cause)
