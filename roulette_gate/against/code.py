"""A solution's objects, reached by the book's names."""

import inspect
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from ..chapters import comes_after, why_not_due
from ..problems import Place
from ..steps.machinery import checks, values
from ..tracebacks import is_users_code
from .calling import Call

P = TypeVar("P")
SPELLINGS = {
    # The book's name, and the others accepted. Letter case and underscores never matter.
    "BinBuilder": ["WheelBuilder"],
    "buildBins": ["build", "buildWheel"],
    "rng": ["random", "generator"],
    "choose": ["next", "spin"],
    "get": ["getBin", "getItem"],
    "addOutcome": ["add"],
    "getOutcome": ["findOutcome", "getOutcomeByName", "lookup"],
    "amountBet": ["amount", "betAmount", "stake"],
    "winAmount": ["getWinAmount"],
    "loseAmount": ["lossAmount", "getLoseAmount"],
}
ARGUMENTS = {
    # What the book passes to each class and method. Any other member takes nothing.
    "Wheel": (),
    "Outcome": ("name", "odds"),
    "Bet": ("amount", "outcome"),
    "Wheel.addOutcome": ("number", "outcome"),
    "Wheel.get": ("number",),
    "Wheel.getOutcome": ("name",),
    "Outcome.winAmount": ("amount",),
    "Bet.settle": ("number",),
}


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def spellings_among(name: str, members: Collection[str]) -> list[str]:
    """Return those of ``members`` that may be the book's ``name``, the likeliest first."""
    accepted = [plain(spelling) for spelling in (name, *SPELLINGS.get(name, ()))]
    found = [own for own in members if plain(own) in accepted]
    return sorted(found, key=lambda own: (accepted.index(plain(own)), own != name, own[0] == "_"))


class NotWritten(BaseException):
    """A scenario needs what a chapter delivers. No step mistakes this for a refusal."""

    def __init__(self, chapter: str, reason: str, is_due: bool = False) -> None:
        super().__init__(reason)
        self.chapter, self.is_due = chapter, is_due


class Code:
    """A member is named as in "Wheel.get". ``chapter`` is the last that is due, if it was given."""

    def __init__(self, parts: dict[str, Any], home: Path, chapter: str | None) -> None:
        self.parts, self.home, self.chapter = parts, home, chapter
        self.notes: dict[str, None] = {}
        self.respellings: list[str] = []
        self._own_names: dict[tuple[type, str], str | None] = {}
        self._calls: dict[object, Call] = {}
        self.book_name_of: dict[str, str] = {}
        self.own_name_of: dict[str, Any] = {}
        self.proxies: dict[int, Any] = {}
        self.has_markers = False

    def wrap(self, kind: Callable[["Code", Any], P], raw: Any) -> P:
        """Return the one proxy of ``raw``, so that ``is`` tells a solution's objects apart."""
        proxy: P | None = self.proxies.get(id(raw))
        if proxy is None:
            proxy = self.proxies[id(raw)] = kind(self, raw)
        return proxy

    def own_text(self, name: str) -> Any:
        return values.as_new_text(self.own_name_of.get(name, name))

    def require(self, chapter: str, is_there: bool = True, reason: str = "") -> None:
        """Without --chapter, the table is due and the Bet is not."""
        if not_due := why_not_due(chapter, self.chapter):
            raise NotWritten(chapter, not_due)
        if not is_there:
            raise NotWritten(chapter, reason, not comes_after(chapter, self.chapter or "builder"))

    def own_name(self, thing: Any, member: str) -> str | None:
        """Return the solution's attribute for ``member``, and note it if it is spelt otherwise."""
        if (key := (type(thing), member)) not in self._own_names:
            name = member.rpartition(".")[2]
            is_forwarded = hasattr(thing, "__getattr__") and hasattr(thing, name)
            found = [name] if is_forwarded else spellings_among(name, dir(thing))
            if name == "rng" and "rng" not in map(plain, found):
                found = _only_generator(thing) or found
            own = next((own for own in found if self._can_serve(thing, own, member)), None)
            self._own_names[key] = own
            if own not in (name, None):
                self.respellings.append(f"{type(thing).__name__}.{name} is spelt {own}")
        return self._own_names[key]

    def _can_serve(self, thing: Any, own: str, member: str) -> bool:
        """A method that cannot take the book's arguments is not that method."""
        is_method = member in ARGUMENTS or inspect.isroutine(getattr(type(thing), own, None))
        if member.endswith("buildBins") or not is_method:
            return True
        call = Call(found := getattr(thing, own), ARGUMENTS.get(member, ()))
        return callable(found) and call.is_possible and not call.stand_ins

    def required_name(self, thing: Any, member: str) -> str:
        if own := self.own_name(thing, member):
            return own
        raise self.lack(thing, member)

    def lack(self, thing: Any, member: str) -> checks.Unfit:
        name, got = member.rpartition(".")[2], "it has none"
        in_use = {own for (owner, _), own in self._own_names.items() if owner is type(thing)}
        others = {plain(own): own for own in dir(thing) if own[:2] != "__" and own not in in_use}
        if unfit := spellings_among(name, others.values()):
            arguments = ", ".join(ARGUMENTS.get(member, ()))
            got = f"its {unfit[0]} cannot be called as {name}({arguments})"
        elif near := get_close_matches(plain(name), others, 1, 0.85):
            got += f", but it has {others[near[0]]}; is that a slip?"
        return checks.Unfit(member, f"{type(thing).__name__} should have {name}", got)

    def field(self, thing: Any, member: str) -> Any:
        """Read a field, which the solution may have made a method."""
        found = getattr(thing, self.required_name(thing, member))
        return found() if callable(found) else found

    def method(self, thing: Any, member: str, *arguments: Any) -> Any:
        """Call a method, which the solution may have made a property."""
        own = self.required_name(thing, member)
        found = getattr(thing, own)
        if not callable(found):
            self.notes[f"{type(thing).__name__}.{own} is a property; the book's is a method"] = None
            return found
        given = dict(zip(ARGUMENTS.get(member, ()), arguments, strict=True))
        return self.call_for(found, tuple(given))(found, **given) if given else found()

    def amount(self, thing: Any, member: str, *arguments: Any) -> Any:
        found = self.method(thing, member, *arguments)
        if found is None:
            raise checks.Unfit(member, f"{member} should return an amount", "it gives None")
        if isinstance(found, float):
            self.notes[f"{member} gives a float, and the book's gives an int"] = None
        return found

    def make(self, part: str, **given: Any) -> Any:
        """Call one of the solution's classes with the book's arguments."""
        return self.call_for(self.parts[part], tuple(given))(self.parts[part], **given)

    def call_for(self, function: Any, given: tuple[str, ...], *offered: str) -> Call:
        key = getattr(function, "__func__", function), given
        if key not in self._calls:
            self._calls[key] = Call(function, given, *offered)
        return self._calls[key]

    def place_of(self, member: str) -> Place | None:
        """Return where ``member`` is defined; for a field, where it is set; or else its class."""
        part, _, name = member.partition(".")
        owner = self.parts.get(part)
        names = [own for (_, used), own in self._own_names.items() if used == member and own]
        is_field = name in ("", "bins", "rng")
        things = [getattr(owner, own, None) for own in (*names, name, "__init__" * is_field)]
        return next(filter(None, map(self.defined_at, [*things, owner])), None)

    def defined_at(self, thing: Any) -> Place | None:
        try:
            thing = inspect.unwrap(getattr(thing, "fget", thing))
            file, line = inspect.getfile(thing), inspect.getsourcelines(thing)[1]
        except (OSError, TypeError):
            return None
        return Place(file, line) if is_users_code(file, self.home) else None


def _only_generator(wheel: Any) -> list[str]:
    fields = (n for n in dir(wheel) if not isinstance(getattr(type(wheel), n, None), property))
    generators = [name for name in fields if isinstance(getattr(wheel, name, None), Random)]
    return generators if len(generators) == 1 else []
