"""A solution, presented with the API of ``roulette``. It translates, and never corrects."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any

from roulette_bdd.failures import Part

from ..model.problems import some_of
from ..model.table import table_of
from . import proxies
from .code import Code
from .names import Naming, Table, match_names
from .unwritten import NotWritten

_BUILDERS = ("american_wheel", "BinBuilder", "buildBins")


class Library:
    """Stands where the steps expect the module. ``find`` supplies any other name, such as Table."""

    def __init__(self, code: Code, book: Table, find: Callable[[str], Any]) -> None:
        self._code = code
        self._find = find
        self.judged_path = code.root
        self.book = book
        self.naming = Naming({}, {}, {}, {})
        self.builds_itself: bool | None = None
        """Whether Wheel() comes with its bets. None until one has been made."""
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
        code.due.enter("bet")
        if "Bet" not in code.classes:
            raise code.due.lack("bet", "there is no class Bet yet")

        def Bet(amount: int, outcome: Any) -> proxies.Bet:
            raw = code.make("Bet", amount=amount, outcome=proxies.unwrapped(outcome))
            return code.wrap(proxies.Bet, raw)

        return Bet

    def BinBuilder(self) -> Any:
        return SimpleNamespace(buildBins=self.buildBins)

    def Wheel(self, may_be_built: bool = False) -> proxies.Wheel:
        wheel = proxies.Wheel(self._code, self._code.make("Wheel"))
        if self.builds_itself is None:  # judged once, because later wheels may share its bins
            self.builds_itself = wheel.is_built
        if self.builds_itself and not may_be_built:
            raise NotWritten("", "Wheel() builds its own bins, so there is no empty wheel")
        return wheel

    @cached_property
    def _needs_markers(self) -> bool:
        """Empty bins look alike, unless each is an object that the wheel hands out as it is."""
        wheel = self.Wheel()
        with suppress(Exception):
            ask = partial(self._code.method, wheel.raw)
            given = ask(Part.CHOOSE), ask(Part.GET, 0)
            return wheel.has_like_bins or not all(map(wheel.owns, given))
        return True

    def any_wheel(self) -> proxies.Wheel:
        wheel = self.Wheel(may_be_built=True)
        if not self.builds_itself and self._needs_markers:
            self._code.has_markers = True
            try:
                for position in range(len(wheel.bins)):
                    wheel.addOutcome(position, self.Outcome(f"{proxies.MARKER}{position}", 1))
            except Exception:  # other scenarios say what is wrong with adding
                if wheel.has_like_bins:
                    raise
        return wheel

    def american_wheel(self, seed: int | None = None) -> proxies.Wheel:
        self._code.due.enter("builder")
        wheel = self.Wheel(may_be_built=True)
        is_seeded = self.buildBins(wheel, seed)
        if seed is not None and not is_seeded:
            wheel.rng.seed(seed)
        return wheel

    def buildBins(self, wheel: proxies.Wheel, seed: int | None = None) -> bool:
        """Build ``wheel``, or make it stand for the builder's own. Tell if that took the seed."""
        self._code.due.enter("builder")
        building = _Building(self._code, wheel, seed)
        if not self.builds_itself:
            building.run()
        if not wheel.is_built:
            cause = "the builder leaves them so" if building.made else "no BinBuilder was found"
            raise self._code.due.lack("builder", f"the bins of Wheel() are empty, and {cause}")
        if not self.naming.book_name_of:
            self._learn_names(wheel)
        return building.has_seeded

    def _learn_names(self, wheel: proxies.Wheel) -> None:
        code = self._code
        outcomes = wheel.all_outcomes
        table = {name: bet for name, bet in table_of(wheel).items() if name not in self.side_bets}
        self.naming = match_names(table, self.book)
        code.book_name_of = self.naming.book_name_of
        for own in table:
            code.own_name_of[code.book_name_of[own]] = code.field(
                outcomes[own].raw, Part.OUTCOME_NAME
            )
        self._note_names()

    def _note_names(self) -> None:
        notes = self._code.notes
        own_names = {bet: own for own, bet in self.naming.book_name_of.items()}
        renamed = [
            f'"{own_names[bet]}" as {bet}' for bet in self.book if own_names.get(bet, bet) != bet
        ]
        extra = sorted(f'"{own}"' for bet, own in own_names.items() if bet not in self.book)
        if renamed:
            notes[f"Your names are read as the book's: {some_of(renamed)}"] = None
        if extra:
            notes[f"These match none of the book's bets: {some_of(extra, 12)}"] = None


class _Building:
    """One try at filling a wheel's bins, by whatever builder the solution has."""

    def __init__(self, code: Code, wheel: proxies.Wheel, seed: int | None) -> None:
        self.made: list[Any] = []
        """The return value of each call, which may be a wheel of the builder's own."""
        self.has_seeded = False
        self._code = code
        self._wheel = wheel
        self._seed = seed

    def run(self) -> None:
        code = self._code
        wheel = self._wheel
        builder = next((role for role in _BUILDERS if role in code.classes), None)
        if builder:
            passed = self._call(code.classes[builder])
            self.has_seeded = builder == "american_wheel" and "seed" in passed
        elif own := code.own_name(wheel.raw, Part.WHEEL_BUILD_BINS):
            self._call(getattr(wheel.raw, own))
        if builder == "BinBuilder" and not wheel.is_built:
            [instance] = self.made
            self._call(getattr(instance, code.required_name(instance, Part.BUILD_BINS)))
            self.made.append(getattr(instance, "wheel", None))
        if not wheel.is_built:
            wheels = (raw for raw in self.made if isinstance(raw, type(wheel.raw)))
            wheel.raw = next(wheels, wheel.raw)

    def _call(self, function: Any) -> list[str]:
        """Call ``function``, and return which of the wheel and the seed it took."""
        call = self._code.call_for(function, (), "wheel", "seed")
        self.made.append(call(function, wheel=self._wheel.raw, seed=self._seed))
        return list(call.meanings.values())
