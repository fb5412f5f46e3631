"""A solution, presented with the API of ``roulette``. It translates, and never corrects."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..plan import comes_after, why_not_due
from ..problems import some_of
from ..results import table_of
from ..steps.machinery import values
from . import proxies
from .code import Code, NotWritten
from .names import Naming, Table, match_names

_SO_FAR = "If you have got as far as the Wheel chapter, add --chapter wheel"


class Library:
    """Stands where the steps expect the module. ``chapter`` is the last that is due, if given."""

    def __init__(self, code: Code, book: Table, chapter: str | None) -> None:
        self.code, self.book, self.chapter = code, book, chapter
        self.translator = proxies.Translator(code, self._require_lookup)
        self.naming = Naming({}, {}, {})
        self._builds_itself: bool | None = None

    def Outcome(self, name: str, odds: int) -> proxies.Outcome:
        own = values.as_new_text(self.translator.own_name_of.get(name, name))
        return self.translator.wrap(proxies.Outcome, self.code.make("Outcome", name=own, odds=odds))

    @property
    def Bet(self) -> Callable[[int, proxies.Outcome], proxies.Bet]:
        self._require("bet", "Bet" in self.code.parts, "there is no class Bet yet")
        return self._bet

    def _bet(self, amount: int, outcome: proxies.Outcome) -> proxies.Bet:
        raw = self.code.make("Bet", amount=amount, outcome=outcome.raw)
        return self.translator.wrap(proxies.Bet, raw)

    def Wheel(self) -> proxies.Wheel:
        wheel = self._new_wheel()
        if self._builds_itself:
            raise NotWritten(None, "Wheel() builds its own bins, so there is no empty wheel")
        return wheel

    def any_wheel(self) -> proxies.Wheel:
        """Return ``Wheel()``. Empty bins look alike, so each gets an outcome to be known by."""
        wheel = self._new_wheel()
        if not self._builds_itself:
            with suppress(Exception):  # other scenarios say what is wrong with adding
                for position in range(len(wheel.bins)):
                    marker = self.code.make("Outcome", name=f"Test outcome {position}", odds=1)
                    wheel.add_raw(position, marker)
            wheel.read_bins()
            self.code.blame(self.code.parts["Wheel"], "__init__")
        return wheel

    def american_wheel(self, seed: int | None = None) -> proxies.Wheel:
        self._require_due("builder")
        wheel = self._new_wheel()
        if not self._builds_itself:
            wheel = proxies.Wheel(self.translator, self._build(wheel))
        self._require("builder", wheel.is_built, self._why_unbuilt())
        if not self.naming.book_name_of:
            self._learn_names(wheel)
        if seed is not None:
            wheel.rng.seed(seed)
        return wheel

    def _require_due(self, chapter: str) -> None:
        if reason := why_not_due(chapter, self.chapter):
            raise NotWritten(chapter, reason)

    def _require(self, chapter: str, is_there: bool, reason: str) -> None:
        """Without --chapter, the table is due and the Bet is not."""
        self._require_due(chapter)
        if not is_there:
            raise NotWritten(chapter, reason, not comes_after(chapter, self.chapter or "builder"))

    def _require_lookup(self, wheel: Any) -> None:
        is_begun = "Bet" in self.code.parts or bool(self.code.own_name(wheel, "getOutcome"))
        self._require("bet", is_begun, "there is no class Bet yet")

    def _why_unbuilt(self) -> str:
        has_builder = self.code.parts.keys() - {"Wheel", "Outcome", "Bet"}
        cause = "the builder leaves them so" if has_builder else "no BinBuilder was found"
        return f"the bins of Wheel() are empty, and {cause}. {_SO_FAR}"

    def _new_wheel(self) -> proxies.Wheel:
        wheel = proxies.Wheel(self.translator, self.code.make("Wheel"))
        if self._builds_itself is None:  # judged once: later wheels may share the first's bins
            self._builds_itself = wheel.is_built
        return wheel

    def _build(self, wheel: proxies.Wheel) -> Any:
        """Return the built wheel: this one, or another that the builder makes."""
        code, parts = self.code, self.code.parts
        made: list[Any] = []

        def call(function: Any) -> None:
            code.blame(function)
            made.append(code.call_for(function, (), ("wheel",))(function, wheel=wheel.raw))

        if "american_wheel" in parts:
            call(parts["american_wheel"])
        elif "BinBuilder" in parts:
            call(parts["BinBuilder"])
            if not wheel.is_built:
                call(getattr(made[0], code.required_name(made[0], "buildBins")))
                made.append(getattr(made[0], "wheel", None))
        elif "buildBins" in parts:
            call(parts["buildBins"])
        elif own := code.own_name(wheel.raw, "buildBins"):
            call(getattr(wheel.raw, own))
        others = (thing for thing in made if isinstance(thing, type(wheel.raw)))
        return wheel.raw if wheel.is_built else next(others, wheel.raw)

    def _learn_names(self, wheel: proxies.Wheel) -> None:
        outcomes = wheel.all_outcomes
        self.naming = match_names(table_of(wheel), self.book)
        names = self.translator.book_name_of = self.naming.book_name_of
        self.translator.own_name_of = {
            names[own]: self.code.field(outcome.raw, "name") for own, outcome in outcomes.items()
        }
        order = {bet: n for n, bet in enumerate(self.book)}
        known = sorted((own for own in names if names[own] in order), key=lambda o: order[names[o]])
        if renamed := [f'"{own}" as {names[own]}' for own in known if own != names[own]]:
            self.code.notes[f"Your names are read as the book's: {some_of(renamed)}"] = None
        if extra := sorted(f'"{own}"' for own in names if names[own] not in order):
            self.code.notes[f"These match none of the book's bets: {some_of(extra, 12)}"] = None
