"""Find a solution's classes as their author laid them out."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..problems import Unusable, count, some_of
from ..tracebacks import is_users_code
from .importing import Importer
from .sources import Source
from .spellings import CLASSES, FUNCTIONS, likeness, plain


class Finder:
    """Looks in what was named, then in what that imports, then in the files that lie with it."""

    def __init__(self, path: Path, importer: Importer) -> None:
        self.path, self.importer = path, importer
        self.parts: dict[str, Any] = {}
        self.notes: list[str] = []
        self._chosen: list[ModuleType] = []
        self._candidates = list(importer.sources.values())

    def find_all(self) -> None:
        named = (self.path, self.path / "__init__.py")
        self._chosen = [self.importer.load(file) for file in named if file in self.importer.sources]
        for part in *CLASSES, *FUNCTIONS:
            if part in FUNCTIONS and self.parts.keys() & {"BinBuilder", *FUNCTIONS}:
                found = self._among(part, self._chosen)  # no need to import more for it
            else:
                found = self._find(part)
            if found is not None:
                self.parts[part] = found
            elif part in ("Wheel", "Outcome"):
                files = [self._name(source) for source in self.importer.sources.values()]
                where = (
                    f"{count(len(files), 'Python file')}{': ' * bool(files)}{some_of(files, 10)}"
                )
                cause = f"no class {part} was found; it was sought in {where}"
                raise Unusable(str(self.path), None, cause)
            if part == "Wheel":
                self._drop_other_solutions()

    def _find(self, part: str) -> Any:
        found = self._among(part, self._chosen) or self._among(part, self.importer.loaded())
        source = None if found else self._best_source(part)
        if source is None:
            return found
        self._chosen.append(self.importer.load(source.file))
        found, (_, definition) = self._among(part, self._chosen[-1:]), source.best_for(part)
        if found is None and definition:
            cause = f"{definition.name} is here, but cannot be imported; define it at the top level"
            raise Unusable(str(source.file), definition.line, cause)
        return found

    def _among(self, part: str, modules: list[ModuleType]) -> Any:
        """Return the likeliest in the modules' names; of equals, the first."""
        scored = [
            (likeness(part, name, _members(value)), value)
            for module in modules
            for name, value in vars(module).items()
            if callable(value) and self._is_own(value) and value not in self.parts.values()
        ]
        score, value = max(scored, key=lambda pair: pair[0], default=(0, None))
        return value if score else None

    def _is_own(self, value: object) -> bool:
        """A class from elsewhere, such as random.Random, is never taken for a part."""
        module = sys.modules.get(getattr(value, "__module__", None) or "")
        file = getattr(module, "__file__", None)
        is_from_python = (
            getattr(module, "__name__", "").partition(".")[0] in sys.stdlib_module_names
        )
        return not is_from_python or bool(file and is_users_code(file, self.importer.home))

    def _best_source(self, part: str) -> Source | None:
        wheel_folders = {Path(str(module.__file__)).parent for module in self._chosen}

        def rank(source: Source) -> tuple[int, ...]:
            file = source.file
            is_named_for_it = plain(file.stem) == plain(part)
            is_near = file.parent in wheel_folders
            return source.best_for(part)[0], is_near, is_named_for_it, -len(file.parts)

        ranked = sorted((s for s in self._candidates if rank(s)[0]), key=rank, reverse=True)
        tied = [source for source in ranked if rank(source) == rank(ranked[0])]
        if len(tied) > 1:
            cause = (
                f"{' and '.join(map(self._name, tied))} each define {part}; point --against at "
                "the one to judge, or move the rest away"
            )
            raise Unusable(str(self.path), None, cause)
        if ranked[1:]:
            others = some_of([self._name(source) for source in ranked[1:]])
            self.notes.append(
                f"{part} is taken from {self._name(ranked[0])}, and not from {others}"
            )
        return ranked[0] if ranked else None

    def _drop_other_solutions(self) -> None:
        """A file with a Wheel of its own is someone else's, and so is a folder with such a file."""
        in_use = {Path(str(module.__file__)) for module in self.importer.loaded()}
        others = {s.file for s in self._candidates if s.best_for("Wheel")[0]} - in_use
        folders = {file.parent for file in others} - {up for file in in_use for up in file.parents}
        self._candidates = [
            source
            for source in self._candidates
            if source.file not in others and folders.isdisjoint(source.file.parents)
        ]

    def _name(self, source: Source) -> str:
        return str(source.file.relative_to(self.path if self.path.is_dir() else self.path.parent))


def _members(value: object) -> list[str] | None:
    return [*dir(value), *getattr(value, "__match_args__", ())] if isinstance(value, type) else None
