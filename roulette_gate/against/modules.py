"""Put folders on Python's path, and import files by their paths, each file once."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from ..paths import PACKAGE

HOOK_FOLDER = ".python"
"""In the copy, the folder from which a child process takes copy_finder.py."""


def is_package(folder: Path) -> bool:
    return (folder / "__init__.py").exists()


def import_root(folder: Path) -> Path:
    """Return the folder that pytest would put on the path for a module in ``folder``."""
    return next((up for up in (folder, *folder.parents) if not is_package(up)), folder)


def children_path() -> list[str]:
    return [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]


def set_children_path(entries: Iterable[str]) -> None:
    """A child process gets the user's own PYTHONPATH and the project's folders.

    It gets none of this Python's, which another version could not use.
    """
    hook_first = sorted(entries, key=lambda entry: Path(entry).name != HOOK_FOLDER)
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(hook_first))


def put_first(folder: Path) -> None:
    sys.path.insert(0, str(folder))
    set_children_path([str(folder), *children_path()])


def put_before_installed(folders: Iterable[Path]) -> None:
    """Put the folders where pytest would, except that they hide no module of Python's own."""
    installed = (PACKAGE.parent, Path(sysconfig.get_path("purelib")))
    positions = (n for n, entry in enumerate(sys.path) if Path(entry) in installed)
    standard_library = sysconfig.get_path("stdlib")  # a clone may stand before it on the path
    position = next(positions, len(sys.path))
    entries = sorted(map(str, folders), reverse=True)
    sys.path[position:position] = [standard_library, *entries]
    set_children_path([*children_path(), *entries])


def import_path(name: str, path: Path) -> ModuleType:
    """Import exactly this file or package folder as ``name``."""
    package = [str(path)] if path.is_dir() else None
    file = path / "__init__.py" if package else path
    if known := module_of(str(file)):
        sys.modules[name] = known
        return known
    spec = spec_from_file_location(name, file, submodule_search_locations=package)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    if spec.loader and file.exists():
        spec.loader.exec_module(module)
    return module


def module_of(file: str) -> ModuleType | None:
    modules = list(sys.modules.values())
    return next((module for module in modules if getattr(module, "__file__", None) == file), None)


def import_once(folder: Path) -> None:
    """From now on, a file in ``folder`` is one module, under however many names it is imported."""
    sys.meta_path.insert(0, _SameModule(os.path.join(folder, "")))


class _SameModule(Loader):
    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        file = getattr(PathFinder.find_spec(name, path), "origin", None) or ""
        if name in sys.modules or not file.startswith(self.folder):
            return None
        known = module_of(file)
        return ModuleSpec(name, self, loader_state=known) if known else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = module.__spec__.loader_state  # type: ignore[union-attr]
