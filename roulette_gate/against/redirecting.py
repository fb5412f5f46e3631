"""Keep a solution's imports in its copy, and let it read the files that the copy lacks."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from .mirror import Mirror, no_mirror
from .tracebacks import is_users_code

_PLAIN_OPEN = io.open


def open_with_fallback(mirror: Mirror, other_folder: Path) -> Callable[..., Any]:
    """Return an ``open`` that seeks a missing file among the originals, then in ``other_folder``.

    That is only to read it. A file to write is made in the copy, with any folder that it needs.
    """

    def open_file(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(file, str | Path) and not os.path.exists(file):
            path = Path(os.path.abspath(file))
            original = mirror.original_of(path)
            if set(mode) <= set("rbt"):
                file = next(filter(os.path.exists, [original, other_folder / file]), file)
            elif os.path.isdir(original.parent):
                path.parent.mkdir(parents=True, exist_ok=True)
        return _PLAIN_OPEN(file, mode, *more, **options)

    return open_file


@contextmanager
def also_reading_from(folder: Path) -> Iterator[None]:
    """For code that runs where it lies: let it read from its own folder, as it does in a copy."""
    earlier = io.open
    builtins.open = io.open = open_with_fallback(no_mirror(folder), folder)
    try:
        yield
    finally:
        builtins.open = io.open = earlier


def move_in(mirror: Mirror, root: Path, step_files: Sequence[Path]) -> None:
    """For the rest of this process, work in the copy of the folder ``root``."""
    builtins.open = io.open = open_with_fallback(mirror, Path.cwd())
    os.chdir(mirror.copy_of(root))
    os.environ["PWD"] = os.getcwd()
    sys.meta_path.insert(0, _FromTheCopy(mirror, root, step_files))


class _FromTheCopy:
    """Imports the solution's modules from the copy, by whatever path they are reached.

    A team's step may reach one as ``src.table``. A module that the solution reaches outside its
    folder is copied then. Step definitions are not judged, and are imported from where they are.
    """

    def __init__(self, mirror: Mirror, root: Path, step_files: Sequence[Path]) -> None:
        self._mirror = mirror
        self._root = root
        self._step_files = step_files

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        found = _location(name, path or sys.path)
        original = self._original(name, path or sys.path, found)
        if original is None:
            return None
        wanted = original if self._defines_steps(original) else self._mirror.add(original)
        if wanted == found:
            return None
        invalidate_caches()
        others = (finder for finder in sys.meta_path if finder is not self)
        specs = (finder.find_spec(name, [str(wanted.parent)]) for finder in others)
        return next(filter(None, specs), None)

    def _original(self, name: str, folders: Sequence[str], found: Path | None) -> Path | None:
        """Return the user's file or package for a module, if it is part of the solution."""
        mirror = self._mirror
        if found is None:
            paths = (Path(os.path.abspath(folder)) for folder in folders)
            copies = (path for path in paths if path.is_relative_to(mirror.folder))
            return _location(name, [str(mirror.original_of(copy)) for copy in copies])
        original = mirror.original_of(found)
        return original if is_users_code(str(original), self._root) else None

    def _defines_steps(self, file: Path) -> bool:
        return file in self._step_files or (file.is_file() and b"pytest_bdd" in file.read_bytes())


def _location(name: str, folders: Sequence[str]) -> Path | None:
    """Return the file of a module, or the folder of a package."""
    spec = PathFinder.find_spec(name.rpartition(".")[2], folders)
    if spec is None:
        return None
    locations = spec.submodule_search_locations or [str(spec.origin)]
    return Path(os.path.abspath(next(iter(locations))))
