"""A solution's objects, reached by the book's names. It remembers which code answered last."""

from pathlib import Path
from typing import Any

from ..problems import Place
from ..steps.machinery import checks
from .calling import Call, place_of
from .spellings import spelling_on


class NotWritten(BaseException):
    """A scenario needs what a chapter delivers. No step mistakes this for a refusal."""

    def __init__(self, chapter: str | None, reason: str, is_due: bool = False) -> None:
        super().__init__(reason)
        self.chapter, self.is_due = chapter, is_due


class Code:
    def __init__(self, parts: dict[str, Any], home: Path, notes: dict[str, None]) -> None:
        self.parts, self.home, self.notes = parts, home, notes
        self.respellings: list[str] = []
        self._spellings: dict[tuple[type, str], str | None] = {}
        self._calls: dict[object, Call] = {}
        self._answered: list[tuple[Any, str]] = []

    def own_name(self, thing: Any, name: str) -> str | None:
        """Return the solution's attribute for the book's ``name``, and note it if it differs."""
        key = type(thing), name
        if key not in self._spellings:
            self._spellings[key] = own = spelling_on(thing, name)
            if own not in (name, None):
                self.respellings.append(f"{type(thing).__name__}.{name} is spelt {own}")
        return self._spellings[key]

    def required_name(self, thing: Any, name: str) -> str:
        if own := self.own_name(thing, name):
            return own
        self.blame(type(thing))
        raise checks.Mismatch("", f"{type(thing).__name__} should have {name}", "it has none")

    def field(self, thing: Any, name: str) -> Any:
        """Read a field, which the solution may have made a method."""
        found = getattr(thing, self.required_name(thing, name))
        return found() if callable(found) else found

    def method(self, thing: Any, name: str, *arguments: Any) -> Any:
        """Call a method, which the solution may have made a property."""
        own = self.required_name(thing, name)
        self.blame(type(thing), own)
        found = getattr(thing, own)
        if arguments or callable(found):
            return found(*arguments)
        self.notes[f"{type(thing).__name__}.{own} is a property, and the book's is a method"] = None
        return found

    def call_for(
        self, function: Any, given: tuple[str, ...], offered: tuple[str, ...] = ()
    ) -> Call:
        key = getattr(function, "__func__", function)
        if key not in self._calls:
            self._calls[key] = Call(function, given, offered)
        return self._calls[key]

    def make(self, part: str, **values: Any) -> Any:
        """Call one of the solution's classes with the book's arguments."""
        self.blame(self.parts[part], "__init__")
        return self.call_for(self.parts[part], tuple(values))(self.parts[part], **values)

    def blame(self, owner: Any, attribute: str = "") -> None:
        """Record that this class, or this attribute of it, is about to answer."""
        self._answered = [(owner, attribute), *self._answered[:1]]

    def last_place(self) -> Place | None:
        """Return where the code that answered last is defined."""
        for owner, attribute in self._answered:
            for thing in getattr(owner, attribute, None), owner:
                if thing is not None and (place := place_of(thing, self.home)):
                    return place
        return None
