"""Import a solution's files as plain Python would from its folder, but from their copies.

A file is imported as part of a package if the imports beside it call for one.

    casino/game/wheel.py has "from casino.core import Outcome"  ->  the module casino.game.wheel
    mine/wheel.py has "import outcome"                          ->  the module wheel
"""

import os
import sys
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from ..paths import LIBRARY, PACKAGE
from .mirror import Mirror
from .modules import import_once, import_path, module_of
from .sources import read_sources
from .tracebacks import is_users_code

_ALIAS = "_built_in_roulette"


@cache
def built_in_library() -> ModuleType:
    """Import the gate's library, under a name that leaves ``roulette`` to whoever has it."""
    return import_path(_ALIAS if LIBRARY.name in sys.modules else LIBRARY.name, LIBRARY)


class Importer:
    """``path`` is the file or folder of --against. Every path here is that of an original."""

    def __init__(self, path: Path, mirror: Mirror) -> None:
        self.path = path
        self.mirror = mirror
        self.sources = read_sources(path)
        self._imports_in: dict[Path, set[str]] = defaultdict(set)
        for source in self.sources.values():
            self._imports_in[source.file.parent] |= source.imports
        self.root = path if path.is_dir() else path.parent
        """The folder that holds all of the solution."""
        for file in path, path / "__init__.py":
            if file in self.sources and (package := self._package_of(file)):
                self.root = package
        self._search_path: list[Path] = []
        self._copy_of_root = mirror.add(self.root)

    def take_over_imports(self) -> None:
        """From now on, each file is one module, and ``roulette`` is never the gate's library."""
        import_once(self._copy_of_root)
        if not self.is_own(str(getattr(sys.modules.get(LIBRARY.name), "__file__", ""))):
            _forget(LIBRARY.name)
        _forget(_ALIAS)
        sys.meta_path.insert(0, _NoStandIn())

    def load(self, file: Path) -> ModuleType:
        """Import ``file`` under the name by which the solution's other modules know it."""
        if module := module_of(str(self.mirror.copy_of(file))):
            return module
        package = self._package_of(file)
        if package is None or self._bare_imports(file):
            self._put_first(self.mirror.copy_of(file.parent))
        top = package or file
        copy = self.mirror.add(top)
        self._put_first(copy.parent)
        name = top.name.removesuffix(".py").replace(".", "_")
        if top == file or str(copy) not in getattr(sys.modules.get(name), "__path__", ()):
            import_path(name, copy)
        inner = [name for name in file.relative_to(top).parts if name != "__init__.py"]
        return import_module(".".join([name, *inner]).removesuffix(".py"))

    def loaded(self) -> list[ModuleType]:
        """Return the solution's modules that have been imported so far."""
        files = {str(getattr(m, "__file__", "")): m for m in list(sys.modules.values())}
        own = (file for file in files if file.endswith(".py") and self.is_own(file))
        return [files[file] for file in own if os.path.exists(self.file_of(files[file]))]

    def is_own(self, imported_file: str) -> bool:
        return is_users_code(imported_file, self._copy_of_root)

    def file_of(self, module: ModuleType) -> Path:
        return self.mirror.original_of(Path(str(module.__file__)))

    def _bare_imports(self, file: Path) -> set[str]:
        siblings = {other.stem for other in file.parent.glob("*.py")} - {file.parent.name}
        return self._imports_in[file.parent] & siblings - sys.stdlib_module_names

    def _package_of(self, file: Path) -> Path | None:
        """Return the top of the package that the imports call for. No __init__.py above counts."""
        imports = self._imports_in[file.parent]
        for folder in file.parents[:-1]:
            if _is_imported(folder, imports, file.parent):
                return folder
        dots = max((len(name) - len(name.lstrip(".")) for name in imports), default=0)
        is_relative = any(name.startswith(".") for name in self.sources[file].imports)
        if file.stem == "__init__" or is_relative or (dots and not self._bare_imports(file)):
            return file.parents[min(max(dots, 1), len(file.parents)) - 1]
        return None

    def _put_first(self, folder: Path) -> None:
        """Let a module of the solution, such as numbers.py, hide one that the gate has imported."""
        if folder in self._search_path:
            return
        self._search_path.append(folder)
        sys.path.insert(0, str(folder))
        imports = set().union(*self._imports_in.values())
        wanted = {name.partition(".")[0] for name in imports} - set(sys.builtin_module_names)
        for name in wanted & sys.modules.keys():
            possible = folder / f"{name}.py", folder / name / "__init__.py"
            own = {str(file) for file in possible if file.exists()}
            if own and getattr(sys.modules[name], "__file__", None) not in own:
                _forget(name)


def _is_imported(folder: Path, imports: set[str], importers: Path) -> bool:
    """Tell whether the ``imports`` of the files in ``importers`` name ``folder`` as a package."""
    inside = {name.split(".")[1] for name in imports if name.startswith(f"{folder.name}.")}
    if any((folder / name).is_dir() or (folder / f"{name}.py").exists() for name in inside):
        return True
    has_namesake = (importers / f"{folder.name}.py").exists()
    return folder.name in imports and not has_namesake and (folder / "__init__.py").exists()


def _forget(package: str) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]


class _NoStandIn:
    """Makes "import roulette" find the solution's own module or nothing."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != LIBRARY.name:
            return None
        elsewhere = [entry for entry in sys.path if not Path(entry, PACKAGE.name).is_dir()]
        if spec := PathFinder.find_spec(name, elsewhere):
            return spec
        cause = "of its own, and the gate's library may not take its place"
        raise ModuleNotFoundError(f"it has no module '{name}' {cause}", name=name)
