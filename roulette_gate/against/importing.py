"""Import a solution's files as plain Python would from its folder.

A file is imported as part of a package if the imports beside it call for one.

    casino/game/wheel.py has "from casino.core import Outcome"  ->  the module casino.game.wheel
    mine/wheel.py has "import outcome"                          ->  the module wheel
"""

import sys
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from itertools import takewhile
from pathlib import Path
from types import ModuleType

from ..paths import LIBRARY, OWN_PACKAGES, PACKAGE
from .modules import import_once, import_path, import_root, is_package, module_of, put_first
from .sources import read_sources
from .tracebacks import is_users_code

_ALIAS = "_built_in_roulette"


@cache
def built_in_library(folder: Path = LIBRARY) -> ModuleType:
    """Import the built-in library, under a name that leaves ``roulette`` to whoever has it."""
    return import_path(_ALIAS if LIBRARY.name in sys.modules else LIBRARY.name, folder)


class Importer:
    """``path`` is the file or folder of --against."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sources = read_sources(path)
        self._imports_in = cache(self._read_imports)
        self._files_seen_from = cache(self._name_files)
        self.root = path if path.is_dir() else path.parent
        """The folder that holds all of the solution."""
        for file in path, path / "__init__.py":
            if file in self.sources and (package := self._package_of(file)):
                self.root = package
        self._search_path: list[Path] = []
        self._names_in_use: set[str] = set()
        """Those that other tools had imported before the solution, such as parse."""

    @property
    def folders(self) -> list[Path]:
        """The root, and each folder that a link among the solution's files leads to."""
        return [self.root, *(file.resolve().parent for file in self.sources if file.is_symlink())]

    def take_over_imports(self) -> None:
        """From now on, each file is one module, and ``roulette`` is never the built-in library."""
        import_once(self.root)
        if not self.is_own(str(getattr(sys.modules.get(LIBRARY.name), "__file__", ""))):
            _forget(LIBRARY.name)
        _forget(_ALIAS)
        sys.meta_path.insert(0, _NoStandIn())
        self._names_in_use = {name for name in sys.modules if "." not in name}
        self._put_first(import_root(self.root))

    def load(self, file: Path) -> ModuleType:
        """Import ``file`` under the name by which the solution's other modules know it."""
        if module := module_of(str(file)):
            return module
        package = self._package_of(file)
        if package is None or self._bare_imports(file):
            self._put_first(file.parent)
        top = package or file
        self._put_first(top.parent)
        name = top.name.removesuffix(".py").replace(".", "_")
        if top == file or str(top) not in getattr(sys.modules.get(name), "__path__", ()):
            import_path(name, top)
        return import_module(".".join([name, *_module_name(file, top)]))

    def loaded(self) -> list[ModuleType]:
        """Return the solution's modules that have been imported so far."""
        files = {str(getattr(m, "__file__", "")): m for m in list(sys.modules.values())}
        return [files[file] for file in files if file.endswith(".py") and self.is_own(file)]

    def is_own(self, imported_file: str) -> bool:
        may_be = self.root.name in imported_file  # which is quick, and rules out most modules
        return may_be and is_users_code(imported_file, self.root)

    def files_by_module_name(self) -> dict[str, Path]:
        """Return each file of the solution under every name by which it may be imported."""
        return self._files_seen_from(frozenset([*self._search_path, *self.root.parents]))

    def _name_files(self, folders: frozenset[Path]) -> dict[str, Path]:
        names = {
            ".".join(_module_name(file, folder)): file
            for file in self.sources
            for folder in folders.intersection(file.parents)
        }
        return {name: file for name, file in names.items() if name not in self._names_in_use}

    def _read_imports(self, folder: Path) -> set[str]:
        sources = (self.sources.get(file) for file in folder.glob("*.py"))
        return {name for source in sources if source for name in source.imports}

    def _bare_imports(self, file: Path) -> set[str]:
        siblings = {other.stem for other in file.parent.glob("*.py")} - {file.parent.name}
        return self._imports_in(file.parent) & siblings - sys.stdlib_module_names

    def _package_of(self, file: Path) -> Path | None:
        """Return the top of the package that the imports call for, or that was named with it."""
        imports = self._imports_in(file.parent)
        for folder in file.parents[:-1]:
            if _is_imported(folder, imports, file.parent):
                return folder
        dots = max((len(name) - len(name.lstrip(".")) for name in imports), default=0)
        is_relative = any(name.startswith(".") for name in self.sources[file].imports)
        levels = max(dots, len(self._named_packages(file)))
        if file.stem == "__init__" or is_relative or (levels and not self._bare_imports(file)):
            return file.parents[min(max(levels, 1), len(file.parents)) - 1]
        return None

    def _named_packages(self, file: Path) -> list[Path]:
        """Return the packages round ``file``. No __init__.py above ``path`` counts."""
        inside = (folder for folder in file.parents if folder.is_relative_to(self.path))
        return list(takewhile(is_package, inside))

    def _put_first(self, folder: Path) -> None:
        """Let a module of the solution, such as numbers.py, hide one that the gate has imported."""
        if folder in self._search_path:
            return
        self._search_path.append(folder)
        put_first(folder)
        imports = (name for source in self.sources.values() for name in source.imports)
        wanted = {name.partition(".")[0] for name in imports} - set(sys.builtin_module_names)
        for name in (wanted - OWN_PACKAGES) & sys.modules.keys():
            possible = folder / f"{name}.py", folder / name / "__init__.py"
            own = {str(file) for file in possible if file.exists()}
            if own and getattr(sys.modules[name], "__file__", None) not in own:
                _forget(name)


def _module_name(file: Path, folder: Path) -> list[str]:
    """Return the parts of the name that ``file`` has, seen from ``folder``."""
    parts = file.relative_to(folder).parts
    return [part.removesuffix(".py") for part in parts if part != "__init__.py"]


def _is_imported(folder: Path, imports: set[str], importers: Path) -> bool:
    """Tell whether the ``imports`` of the files in ``importers`` name ``folder`` as a package."""
    inside = {name.split(".")[1] for name in imports if name.startswith(f"{folder.name}.")}
    if any((folder / name).is_dir() or (folder / f"{name}.py").exists() for name in inside):
        return True
    has_namesake = (importers / f"{folder.name}.py").exists()
    return folder.name in imports and not has_namesake and is_package(folder)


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
        cause = "of its own, and the built-in library may not take its place"
        raise ModuleNotFoundError(f"it has no module '{name}' {cause}", name=name)
