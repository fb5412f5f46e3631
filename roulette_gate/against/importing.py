"""Import a solution's files as plain Python would, started in the solution's folder."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from ..modules import import_path
from ..paths import LIBRARY, PACKAGE
from ..tracebacks import is_users_code
from .sources import Source


class Importer:
    def __init__(self, path: Path, sources: dict[Path, Source]) -> None:
        self.sources = sources
        self.home = path if path.is_dir() else path.parent
        """The folder that holds all of the solution."""
        for file in path, path / "__init__.py":
            if file in sources and (package := self._package_of(file)):
                self.home = package
        self._roots: list[Path] = []

    def move_in(self, scratch: Path) -> None:
        """Work in a mirror of the folder: relative names open, and new files go elsewhere."""
        mirror = scratch / "above" / (self.home.name or "root")
        mirror.mkdir(parents=True)
        for folder, links in (
            (self.home, mirror),
            (Path.cwd(), mirror),
            (self.home.parent, mirror.parent),
        ):
            with suppress(OSError):
                for entry in folder.iterdir():
                    with suppress(FileExistsError):
                        (links / entry.name).symlink_to(entry)
        os.chdir(mirror)
        _forget(LIBRARY.name)
        if not self.home.is_relative_to(LIBRARY):
            sys.meta_path.insert(0, _NoStandIn())

    def load(self, file: Path) -> ModuleType:
        """Import ``file`` under the name by which the solution's other modules know it."""
        for module in self.loaded():
            if module.__file__ == str(file):
                return module
        package = self._package_of(file)
        if package is None or self._bare_imports(file):
            self._put_first(file.parent)
        top = package or file
        self._put_first(top.parent)
        name = top.name.removesuffix(".py").replace(".", "_")
        if top == file or str(top) not in getattr(sys.modules.get(name), "__path__", ()):
            import_path(name, top)
        inner = [part for part in file.relative_to(top).parts if part != "__init__.py"]
        return import_module(".".join([name, *inner]).removesuffix(".py"))

    def loaded(self) -> list[ModuleType]:
        """Return the solution's modules that have been imported so far."""
        files = [(m, str(getattr(m, "__file__", ""))) for m in list(sys.modules.values())]
        own = [(m, f) for m, f in files if f.endswith(".py") and f.startswith(str(self.home))]
        return [
            module
            for module, file in own
            if is_users_code(file, self.home)
            and os.path.exists(file)
            and not module.__name__.startswith("_extra_steps")
        ]

    def _imports_beside(self, file: Path) -> set[str]:
        beside = (source for source in self.sources.values() if source.file.parent == file.parent)
        return {name for source in beside for name in source.imports}

    def _bare_imports(self, file: Path) -> set[str]:
        siblings = {other.stem for other in file.parent.glob("*.py")} - {file.parent.name}
        return self._imports_beside(file) & siblings - sys.stdlib_module_names

    def _package_of(self, file: Path) -> Path | None:
        """Return the top of the package that the imports call for. No __init__.py above counts."""
        imports = self._imports_beside(file)
        for folder in file.parents[:-1]:
            prefix = f"{folder.name}."
            inside = {name.split(".")[1] for name in imports if name.startswith(prefix)}
            is_whole = folder.name in imports and not (file.parent / f"{prefix}py").exists()
            if any((folder / n).is_dir() or (folder / f"{n}.py").exists() for n in inside) or (
                is_whole and (folder / "__init__.py").exists()
            ):
                return folder
        dots = max((len(name) - len(name.lstrip(".")) for name in imports), default=0)
        is_relative = any(name.startswith(".") for name in self.sources[file].imports)
        if file.stem == "__init__" or is_relative or (dots and not self._bare_imports(file)):
            return file.parents[min(max(dots, 1), len(file.parents)) - 1]
        return None

    def _put_first(self, root: Path) -> None:
        """Let a module of the solution, such as numbers.py, hide one that the gate has imported."""
        if root in self._roots:
            return
        self._roots.append(root)
        sys.path.insert(0, str(root))
        wanted = {name.partition(".")[0] for s in self.sources.values() for name in s.imports}
        for name in wanted & sys.modules.keys() - set(sys.builtin_module_names):
            own = [
                file for file in (root / f"{name}.py", root / name / "__init__.py") if file.exists()
            ]
            if own and getattr(sys.modules[name], "__file__", None) not in set(map(str, own)):
                _forget(name)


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
        raise ModuleNotFoundError(
            f"it has no module '{name}' of its own, and the gate's library may not stand in for it",
            name=name,
        )
