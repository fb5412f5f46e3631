"""Find a solution's classes as their author laid them out."""

import sys
from collections.abc import Collection
from types import ModuleType
from typing import Any

from ..model.chapters import comes_after
from ..model.problems import Unusable, count, some_of
from .book_api import plain, spellings_among
from .importing import Importer
from .sources import Source

MANUAL = 'the manual\'s page "Checking your own solution"'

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


def likeness(part: str, name: str, members: Collection[str] | None) -> int:
    """Say how surely a class is ``part``: by its name, by its methods, or, with 0, not at all.

    A function has no ``members``, and is known by its name alone.
    """
    if members is None:
        return _BY_NAME if part in _FUNCTIONS and plain(name) == plain(part) else 0
    if part in _FUNCTIONS:
        return 0
    if named := [known for known in _METHODS if spellings_among(known, [name])]:
        return _BY_NAME if part in named else 0
    return _BY_METHODS if _has_the_methods(part, name, members) else 0


def _has_the_methods(part: str, name: str, members: Collection[str]) -> bool:
    found = [spellings_among(method, members) for method in _METHODS[part]]
    if part == "BinBuilder":  # "build" alone could be anything
        return "buildbins" in map(plain, found[0]) or (all(found) and "builder" in plain(name))
    return all(found) or (bool(found[0]) and plain(name).endswith(plain(part)))


class Finder:
    """Looks in what was named, then in what that imports, then in the files that lie with it."""

    def __init__(self, importer: Importer) -> None:
        self.path = importer.path
        self.importer = importer
        self.parts: dict[str, Any] = {}
        self.notes: list[str] = []
        self._chosen: list[ModuleType] = []
        self._candidates = list(importer.sources.values())

    def find_all(self, last_due: str | None) -> None:
        """Find what the chapters up to ``last_due`` deliver, and has not been found yet."""
        named = (
            file for file in (self.path, self.path / "__init__.py") if file in self.importer.sources
        )
        self._chosen = self._chosen or list(map(self.importer.load, named))
        for part in *_METHODS, *_FUNCTIONS:
            if part in self.parts or comes_after(_CHAPTERS.get(part, "builder"), last_due):
                continue
            if part in _FUNCTIONS and self.parts.keys() & {"BinBuilder", *_FUNCTIONS}:
                _, found = self._among(part, self._chosen)  # no need to import more for it
            else:
                found = self.find(part)
            if found is not None:
                self.parts[part] = found
            elif part in ("Wheel", "Outcome"):
                raise Unusable(str(self.path), None, self._why_none(part))
            if part == "Wheel":
                self._drop_other_solutions()

    def find(self, part: str) -> Any:
        """A name beats methods, except that a file which was named keeps its own wheel."""
        score, found = self._among(part, [*self._chosen, *self.importer.loaded()])
        is_settled = score == _BY_NAME or (score and part == "Wheel" and self.path.is_file())
        source = None if is_settled else self._best_source(part, score)
        if source is None:
            return found
        self._chosen.append(self.importer.load(source.file))
        _, found = self._among(part, self._chosen[-1:])
        score, line = _best_in(source, part)
        if found is None and score == _BY_NAME:
            cause = f"{part} is here, but cannot be imported; define it at the top level"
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

    def _among(self, part: str, modules: list[ModuleType]) -> tuple[int, Any]:
        """Return the likeliest in the modules' names, with its score; of equals, the first."""
        others = tuple(found for found in self.parts.values() if isinstance(found, type))
        best: tuple[int, Any] = 0, None
        for name, value in [pair for module in modules for pair in vars(module).items()]:
            if callable(value) and self._is_own(value):
                score = likeness(part, name, _members(value))
                is_other_part = isinstance(value, type) and issubclass(value, others)
                if score > best[0] and (score == _BY_NAME or not is_other_part):
                    best = score, value
        return best

    def _is_own(self, value: object) -> bool:
        """A class from elsewhere, such as random.Random, is never taken for a part."""
        name = getattr(value, "__module__", None) or ""
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        is_from_python = name.partition(".")[0] in sys.stdlib_module_names
        return not is_from_python or self.importer.is_own(file)

    def _best_source(self, part: str, to_beat: int) -> Source | None:
        wheel_folders = {self.importer.file_of(module).parent for module in self._chosen}

        def rank(source: Source) -> tuple[int, ...]:
            score, _ = _best_in(source, part)
            is_near = source.file.parent in wheel_folders
            is_named_for_it = plain(source.file.stem) == plain(part)
            return score, is_near, is_named_for_it, -len(source.file.parts)

        better = (source for source in self._candidates if rank(source)[0] > to_beat)
        ranked = sorted(better, key=rank, reverse=True)
        tied = [self._name(source) for source in ranked if rank(source) == rank(ranked[0])]
        if len(tied) > 1:
            cause = f"{' and '.join(tied)} each define {part}"
            remedy = "point --against at the one to judge, or move the rest away"
            raise Unusable(str(self.path), None, f"{cause}; {remedy}")
        if others := some_of([self._name(source) for source in ranked[1:]]):
            self.notes.append(f"{part} is taken from {tied[0]}, and not from {others}")
        return ranked[0] if ranked else None

    def _drop_other_solutions(self) -> None:
        """A file with a Wheel of its own is someone else's, and so is a folder with such a file."""
        in_use = set(map(self.importer.file_of, self.importer.loaded()))
        others = {s.file for s in self._candidates if _best_in(s, "Wheel")[0]} - in_use
        folders = {file.parent for file in others} - {up for file in in_use for up in file.parents}
        kept = (s for s in self._candidates if folders.isdisjoint(s.file.parents))
        self._candidates = [source for source in kept if source.file not in others]

    def _why_none(self, part: str) -> str:
        files = [self._name(source) for source in self.importer.sources.values()]
        searched = count(len(files), "Python file")
        if files:
            searched += f": {some_of(files, 10)}"
        sentences = [
            f"no class {part} was found; it was sought in {searched}",
            f"The gate looks for a class named {part}, or one with {', '.join(_METHODS[part])}",
            self._nearest_class(part),
            f"See {MANUAL}",
        ]
        return ". ".join(filter(None, sentences))

    def _nearest_class(self, part: str) -> str:
        wanted = _METHODS[part]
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


def _best_in(source: Source, part: str) -> tuple[int, int]:
    """Return how surely a file defines ``part``, and on which line."""
    scored = ((likeness(part, d.name, d.members), d.line) for d in source.definitions)
    return max(scored, default=(0, 0))


def _members(value: object) -> list[str] | None:
    return [*dir(value), *getattr(value, "__match_args__", ())] if isinstance(value, type) else None
