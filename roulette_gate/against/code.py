"""A solution's objects, reached by the book's names."""

import inspect
from collections.abc import Callable
from difflib import get_close_matches
from itertools import starmap
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from roulette_bdd import values
from roulette_bdd.failures import Part, StepFailed, missing_part

from ..model.problems import some_of
from .book_api import ARGUMENTS, MANUAL, METHODS, is_recognised, plain, spellings_among
from .calling import Call
from .tracebacks import is_users_code
from .unwritten import Due

P = TypeVar("P")
_ADAPTER = f"if one does that work, rename it, or use an adapter as in {MANUAL}"


class Code:
    """``classes`` holds those that were found, by their roles: "Wheel", "Bet" and so on."""

    def __init__(self, classes: dict[str, Any], root: Path, due: Due) -> None:
        self.classes = classes
        self.root = root
        self.due = due
        self.notes: dict[str, None] = {}
        self.respellings: list[str] = []
        self.book_name_of: dict[str, str] = {}
        self.own_name_of: dict[str, Any] = {}
        """The solution's name for each of the book's bets; ``book_name_of`` is the reverse."""
        self.proxies: dict[int, Any] = {}
        self.has_markers = False
        self._own_names: dict[tuple[type, str], str | None] = {}
        self._calls: dict[object, Call] = {}

    def wrap(self, kind: Callable[["Code", Any], P], raw: Any) -> P:
        """Return the one proxy of ``raw``, so that ``is`` tells a solution's objects apart."""
        proxy: P | None = self.proxies.get(id(raw))
        if proxy is None:
            proxy = self.proxies[id(raw)] = kind(self, raw)
        return proxy

    def own_text(self, name: str) -> Any:
        return values.as_new_text(self.own_name_of.get(name, name))

    def own_name(self, thing: Any, part: Part) -> str | None:
        """Return the solution's attribute for ``part``, and note it if it is spelt otherwise."""
        key = type(thing), part
        if key not in self._own_names:
            name = part.rpartition(".")[2]
            fit = (own for own in _candidates(thing, name) if self._can_serve(thing, own, part))
            own = self._own_names[key] = next(fit, None)
            if own not in (name, None):
                self.respellings.append(f"{type(thing).__name__}.{name} is spelt {own}")
        return self._own_names[key]

    def spellings_in_use(self, part: str) -> list[str]:
        return [own for (_, used), own in self._own_names.items() if used == part and own]

    def _can_serve(self, thing: Any, own: str, part: Part) -> bool:
        """A method that cannot take the book's arguments is not that method."""
        is_method = part in ARGUMENTS or inspect.isroutine(getattr(type(thing), own, None))
        if part.endswith("buildBins") or not is_method:
            return True
        found = getattr(thing, own)
        call = Call(found, ARGUMENTS.get(part, ()))
        return callable(found) and call.is_possible and not call.stand_ins

    def required_name(self, thing: Any, part: Part) -> str:
        if own := self.own_name(thing, part):
            return own
        raise self.lack(thing, part)

    def lack(self, thing: Any, part: Part) -> StepFailed:
        name = part.rpartition(".")[2]
        got = "it has none"
        in_use = {own for (owner, _), own in self._own_names.items() if owner is type(thing)}
        others = {plain(own): own for own in dir(thing) if own[:2] != "__" and own not in in_use}
        if unfit := spellings_among(name, others.values()):
            arguments = ", ".join(ARGUMENTS.get(part, ()))
            got = f"its {unfit[0]} cannot be called as {name}({arguments})"
        elif near := get_close_matches(plain(name), others, 1, 0.85):
            got += f", but it has {others[near[0]]}; is that a typo?"
        elif part in METHODS and (unknown := self._unrecognised_methods(thing)):
            got += f". The gate does not know its {some_of(unknown, 8)}; {_ADAPTER}"
        return missing_part(part, f"{type(thing).__name__} should have {name}", got)

    def _unrecognised_methods(self, thing: Any) -> list[str]:
        """Return the public methods of the solution's own that have none of the book's names."""
        methods = inspect.getmembers_static(type(thing), inspect.isfunction)
        files = {name: method.__code__.co_filename for name, method in methods}
        own = (name for name, file in files.items() if is_users_code(file, self.root))
        return [name for name in own if not name.startswith("_") and not is_recognised(name)]

    def field(self, thing: Any, part: Part) -> Any:
        """Read a field, which the solution may have made a method."""
        found = getattr(thing, self.required_name(thing, part))
        return found() if callable(found) else found

    def method(self, thing: Any, part: Part, *arguments: Any) -> Any:
        """Call a method, which the solution may have made a property."""
        own = self.required_name(thing, part)
        found = getattr(thing, own)
        if not callable(found):
            self.notes[f"{type(thing).__name__}.{own} is a property; the book's is a method"] = None
            return found
        given = dict(zip(ARGUMENTS.get(part, ()), arguments, strict=True))
        return self.call_for(found, tuple(given))(found, **given) if given else found()

    def amount(self, thing: Any, part: Part, *arguments: Any) -> Any:
        found = self.method(thing, part, *arguments)
        if found is None:
            raise missing_part(part, f"{part} should return an amount", "it gives None")
        if isinstance(found, float):
            self.notes[f"{part} gives a float, and the book's gives an int"] = None
        return found

    def make(self, role: str, **given: Any) -> Any:
        """Call one of the solution's classes with the book's arguments."""
        found = self.classes[role]
        try:
            return self.call_for(found, tuple(given))(found, **given)
        except Exception as error:
            if given:
                error.add_note(
                    f"in the call {role}({', '.join(starmap(_argument, given.items()))})"
                )
            raise

    def call_for(self, function: Any, given: tuple[str, ...], *offered: str) -> Call:
        key = getattr(function, "__func__", function), given
        if key not in self._calls:
            self._calls[key] = Call(function, given, *offered)
        return self._calls[key]


def _argument(name: str, value: object) -> str:
    return f"{name}={value!r}" if isinstance(value, str | int | float) else name


def _candidates(thing: Any, name: str) -> list[str]:
    is_forwarded = hasattr(thing, "__getattr__") and hasattr(thing, name)
    found = [name] if is_forwarded else spellings_among(name, dir(thing))
    if name == "rng" and "rng" not in map(plain, found):
        return _only_generator(thing) or found
    return found


def _only_generator(wheel: Any) -> list[str]:
    fields = (n for n in dir(wheel) if not isinstance(getattr(type(wheel), n, None), property))
    generators = [name for name in fields if isinstance(getattr(wheel, name, None), Random)]
    return generators if len(generators) == 1 else []
