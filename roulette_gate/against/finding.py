"""Find a solution's class for each role in the book: Wheel, Outcome, Bet and BinBuilder.

The book's name beats the book's methods. What the named file holds or imports beats the files
beside it, of which only the one that is needed is imported. A tie is refused.

    wheel.py has Rotor, with choose, addOutcome and get; bet.py has Bet; old.py has a Wheel too
        ->  for --against wheel.py: Rotor, and bet.py's Bet. old.py is another solution
"""

import sys
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from typing import Any

from ..model.chapters import Chapters, why_not_due
from ..model.problems import Unusable, count, some_of
from .book_api import MANUAL, plain, spellings_among
from .importing import Importer
from .sources import Source

_METHODS = {
    "Wheel": ("choose", "addOutcome", "get"),
    "Outcome": ("winAmount", "odds", "name"),
    "Bet": ("winAmount", "loseAmount"),
    "BinBuilder": ("buildBins",),
}
_FUNCTIONS = ("buildBins", "american_wheel")
_CHAPTERS = {"Wheel": "wheel", "Outcome": "wheel", "Bet": "bet"}
_BY_NAME = 2
_BY_METHODS = 1


def likeness(role: str, name: str, members: Collection[str] | None) -> int:
    """Say how surely a class is ``role``: by its name, by its methods, or, with 0, not at all.

    A function has no ``members``, and is known by its name alone.
    """
    if members is None:
        return _BY_NAME if role in _FUNCTIONS and plain(name) == plain(role) else 0
    if role in _FUNCTIONS:
        return 0
    if named := [known for known in _METHODS if spellings_among(known, [name])]:
        return _BY_NAME if role in named else 0
    return _BY_METHODS if _has_the_methods(role, name, members) else 0


def _has_the_methods(role: str, name: str, members: Collection[str]) -> bool:
    found = [spellings_among(method, members) for method in _METHODS[role]]
    if role == "BinBuilder":  # "build" alone could be anything
        return "buildbins" in map(plain, found[0]) or (all(found) and "builder" in plain(name))
    return all(found) or (bool(found[0]) and plain(name).endswith(plain(role)))


class Finder:
    """Looks in what was named, then in what that imports, then in the files that lie with it."""

    def __init__(self, importer: Importer) -> None:
        self.path = importer.path
        self.importer = importer
        self.classes: dict[str, Any] = {}
        self.notes: list[str] = []
        self._chosen: list[ModuleType] = []
        self._candidates = list(importer.sources.values())

    def find_all(self, due: Chapters | None) -> None:
        """Find what the chapters that are due deliver, and has not been found yet."""
        needed = due and due | {"wheel"}  # every chapter stands on its classes
        named = (
            file for file in (self.path, self.path / "__init__.py") if file in self.importer.sources
        )
        self._chosen = self._chosen or list(map(self.importer.load, named))
        for role in *_METHODS, *_FUNCTIONS:
            if role in self.classes or why_not_due(_CHAPTERS.get(role, "builder"), needed):
                continue
            if role in _FUNCTIONS and self.classes.keys() & {"BinBuilder", *_FUNCTIONS}:
                _, found = self._among(role, self._chosen)  # no need to import more for it
            else:
                found = self.find(role)
            if found is not None:
                self.classes[role] = found
            elif role in ("Wheel", "Outcome"):
                raise Unusable(str(self.path), None, self._why_none(role))
            if role == "Wheel":
                self._drop_other_solutions()

    def find(self, role: str) -> Any:
        """A name beats methods, except that a file which was named keeps its own wheel."""
        score, found = self._among(role, [*self._chosen, *self.importer.loaded()])
        is_settled = score == _BY_NAME or (score and role == "Wheel" and self.path.is_file())
        source = None if is_settled else self._best_source(role, score)
        if source is None:
            return found
        self._chosen.append(self.importer.load(source.file))
        _, found = self._among(role, self._chosen[-1:])
        score, line = _best_in(source, role)
        if found is None and score == _BY_NAME:
            cause = f"{role} is here, but cannot be imported; define it at the top level"
            raise Unusable(str(source.file), line, cause)
        return found

    def by_name(self, name: str) -> Any:
        """Return what else the solution defines, such as a Table, for a team's own steps."""
        beside = (source.file for source in self._candidates if source.defines(name))
        for modules in self._chosen, self.importer.loaded(), map(self.importer.load, beside):
            for module in modules:
                if name in vars(module):
                    return vars(module)[name]
        raise AttributeError(f"the code under --against defines no {name}")

    def _among(self, role: str, modules: list[ModuleType]) -> tuple[int, Any]:
        """Return the likeliest in the modules' names, with its score; of equals, the first."""
        others = tuple(found for found in self.classes.values() if isinstance(found, type))
        best: tuple[int, Any] = 0, None
        for name, value in [pair for module in modules for pair in vars(module).items()]:
            if callable(value) and self._is_own(value):
                score = likeness(role, name, _members(value))
                has_other_role = isinstance(value, type) and issubclass(value, others)
                if score > best[0] and (score == _BY_NAME or not has_other_role):
                    best = score, value
        return best

    def _is_own(self, value: object) -> bool:
        """A class from elsewhere, such as random.Random, is never given a role."""
        name = getattr(value, "__module__", None) or ""
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        is_from_python = name.partition(".")[0] in sys.stdlib_module_names
        return not is_from_python or self.importer.is_own(file)

    def _best_source(self, role: str, to_beat: int) -> Source | None:
        wheel_folders = {_file_of(module).parent for module in self._chosen}

        def rank(source: Source) -> tuple[int, ...]:
            score, _ = _best_in(source, role)
            is_near = source.file.parent in wheel_folders
            is_named_for_it = plain(source.file.stem) == plain(role)
            return score, is_near, is_named_for_it, -len(source.file.parts)

        better = (source for source in self._candidates if rank(source)[0] > to_beat)
        ranked = sorted(better, key=rank, reverse=True)
        tied = [self._name(source) for source in ranked if rank(source) == rank(ranked[0])]
        if len(tied) > 1:
            cause = f"{' and '.join(tied)} each define {role}"
            remedy = "point --against at the one to judge, or move the rest away"
            raise Unusable(str(self.path), None, f"{cause}; {remedy}")
        if others := some_of([self._name(source) for source in ranked[1:]]):
            self.notes.append(f"{role} is taken from {tied[0]}, and not from {others}")
        return ranked[0] if ranked else None

    def _drop_other_solutions(self) -> None:
        """A file with a Wheel of its own is someone else's, and so is a folder with such a file."""
        in_use = set(map(_file_of, self.importer.loaded()))
        others = {s.file for s in self._candidates if _best_in(s, "Wheel")[0]} - in_use
        folders = {file.parent for file in others} - {up for file in in_use for up in file.parents}
        kept = (s for s in self._candidates if folders.isdisjoint(s.file.parents))
        self._candidates = [source for source in kept if source.file not in others]

    def _why_none(self, role: str) -> str:
        files = [self._name(source) for source in self.importer.sources.values()]
        searched = count(len(files), "Python file")
        if files:
            searched += f": {some_of(files, 10)}"
        sentences = [
            f"no class {role} was found; it was sought in {searched}",
            f"The gate looks for a class named {role}, or one with {', '.join(_METHODS[role])}",
            self._nearest_class(role),
            f"See {MANUAL}",
        ]
        return ". ".join(filter(None, sentences))

    def _nearest_class(self, role: str) -> str:
        wanted = _METHODS[role]
        fewest = len(wanted)
        nearest = ""
        for source in self._candidates:
            for name, line, members in source.definitions:
                lacks = [method for method in wanted if not spellings_among(method, members or ())]
                if len(lacks) < fewest and name not in _METHODS:
                    fewest = len(lacks)
                    where = f"{name} ({self._name(source)}:{line})"
                    nearest = f"The nearest is {where}, which lacks {', '.join(lacks)}"
        return nearest

    def _name(self, source: Source) -> str:
        return str(source.file.relative_to(self.path if self.path.is_dir() else self.path.parent))


def _file_of(module: ModuleType) -> Path:
    return Path(str(module.__file__))


def _best_in(source: Source, role: str) -> tuple[int, int]:
    """Return how surely a file defines ``role``, and on which line."""
    scored = ((likeness(role, d.name, d.members), d.line) for d in source.definitions)
    return max(scored, default=(0, 0))


def _members(value: object) -> list[str] | None:
    return [*dir(value), *getattr(value, "__match_args__", ())] if isinstance(value, type) else None
