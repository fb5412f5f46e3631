"""A solution, presented with the API of ``roulette``. It translates, and never corrects."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any

from ..problems import some_of
from ..table import table_of
from . import proxies
from .code import Code, NotWritten
from .names import Naming, Table, match_names

_BUILDERS = ("american_wheel", "BinBuilder", "buildBins")


class Library:
    """Stands where the steps expect the module. ``find`` supplies any other name, such as Table."""

    def __init__(self, code: Code, book: Table, find: Callable[[str], Any]) -> None:
        self._code, self._find, self.book = code, find, book
        self.naming = Naming({}, {}, {})
        self.side_bets: set[str] = set()
        """The names of the outcomes that the scenarios made, which may leak between wheels."""

    def __getattr__(self, name: str) -> Any:
        return object.__getattribute__(self, name) if name.startswith("_") else self._find(name)

    def Outcome(self, name: str, odds: int) -> proxies.Outcome:
        self.side_bets |= {name} - self.book.keys() - self._code.own_name_of.keys()
        raw = self._code.make("Outcome", name=self._code.own_text(name), odds=odds)
        return self._code.wrap(proxies.Outcome, raw)

    @property
    def Bet(self) -> Callable[[int, Any], proxies.Bet]:
        code = self._code
        code.require("bet", "Bet" in code.parts, "there is no class Bet yet")

        def Bet(amount: int, outcome: Any) -> proxies.Bet:
            raw = code.make("Bet", amount=amount, outcome=proxies.unwrapped(outcome))
            return code.wrap(proxies.Bet, raw)

        return Bet

    def BinBuilder(self) -> Any:
        return SimpleNamespace(buildBins=self.buildBins)

    def Wheel(self, may_be_built: bool = False) -> proxies.Wheel:
        wheel = proxies.Wheel(self._code, self._code.make("Wheel"))
        if self._builds_itself and not may_be_built:
            raise NotWritten("", "Wheel() builds its own bins, so there is no empty wheel")
        return wheel

    @cached_property
    def _builds_itself(self) -> bool:
        """Judged once, because later wheels may share the first's bins."""
        return proxies.Wheel(self._code, self._code.make("Wheel")).is_built

    @cached_property
    def _needs_markers(self) -> bool:
        """Empty bins look alike, unless each is an object that the wheel hands out as it is."""
        wheel = self.Wheel()
        with suppress(Exception):
            ask = partial(self._code.method, wheel.raw)
            given = ask("Wheel.choose"), ask("Wheel.get", 0)
            return wheel.has_like_bins or not all(map(wheel.owns, given))
        return True

    def any_wheel(self) -> proxies.Wheel:
        wheel = self.Wheel(may_be_built=True)
        if not self._builds_itself and self._needs_markers:
            self._code.has_markers = True
            try:
                for position in range(len(wheel.bins)):
                    wheel.addOutcome(position, self.Outcome(f"{proxies.MARKER}{position}", 1))
            except Exception:  # other scenarios say what is wrong with adding
                if wheel.has_like_bins:
                    raise
        return wheel

    def american_wheel(self, seed: int | None = None) -> proxies.Wheel:
        self._code.require("builder")
        wheel = self.Wheel(may_be_built=True)
        is_seeded = self.buildBins(wheel, seed)
        if seed is not None and not is_seeded:
            wheel.rng.seed(seed)
        return wheel

    def buildBins(self, wheel: proxies.Wheel, seed: int | None = None) -> bool:
        """Build ``wheel``, or make it stand for the builder's own. Tell if that took the seed."""
        code, made, passed = self._code, list[Any](), set[str]()
        builder = next((part for part in _BUILDERS if part in code.parts), None)

        def call(function: Any) -> None:
            how = code.call_for(function, (), "wheel", "seed")
            made.append(how(function, wheel=wheel.raw, seed=seed))
            passed.update(how.meanings.values())

        if builder and not self._builds_itself:
            call(code.parts[builder])
            if builder == "BinBuilder" and not wheel.is_built:
                call(getattr(made[0], code.required_name(made[0], "BinBuilder.buildBins")))
                made.append(getattr(made[0], "wheel", None))
        elif not self._builds_itself and (own := code.own_name(wheel.raw, "Wheel.buildBins")):
            call(getattr(wheel.raw, own))
        if not wheel.is_built:
            wheel.raw = next((raw for raw in made if isinstance(raw, type(wheel.raw))), wheel.raw)
        cause = "the builder leaves them so" if made else "no BinBuilder was found"
        code.require("builder", wheel.is_built, f"the bins of Wheel() are empty, and {cause}")
        if not self.naming.book_name_of:
            self._learn_names(wheel)
        return builder == "american_wheel" and "seed" in passed

    def _learn_names(self, wheel: proxies.Wheel) -> None:
        code, outcomes = self._code, wheel.all_outcomes
        own_bets = {n: bet for n, bet in table_of(wheel).items() if n not in self.side_bets}
        self.naming = match_names(own_bets, self.book)
        names = code.book_name_of = self.naming.book_name_of
        code.own_name_of = {names[n]: code.field(outcomes[n].raw, "Outcome.name") for n in own_bets}
        order = {bet: n for n, bet in enumerate(self.book)}
        known = sorted((own for own in names if names[own] in order), key=lambda o: order[names[o]])
        if renamed := [f'"{own}" as {names[own]}' for own in known if own != names[own]]:
            code.notes[f"Your names are read as the book's: {some_of(renamed)}"] = None
        if extra := sorted(f'"{own}"' for own in names if names[own] not in order):
            code.notes[f"These match none of the book's bets: {some_of(extra, 12)}"] = None
