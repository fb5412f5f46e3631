"""Read a solution's files unrun, and import them as plain Python would from its folder."""

import ast
import builtins
import io
import os
import re
import sys
import warnings
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..modules import import_once, import_path, module_of
from ..paths import LIBRARY, PACKAGE
from ..problems import Unusable
from ..tracebacks import is_users_code

MAX_FILES = 2_000

_ELSEWHERE = re.compile(r"(?i)\..*|__pycache__|site-packages|build|tests?(_.*|\.py)?|.*_tests?\.py")


class Definition(NamedTuple):
    name: str
    line: int
    members: set[str] | None
    """None for a function."""


class Source:
    def __init__(self, file: Path) -> None:
        self.file = file

    @cached_property
    def text(self) -> str:
        return self.file.read_text("utf-8-sig", "replace")

    @cached_property
    def imports(self) -> set[str]:
        """The modules that it imports, as it writes them: "bet", "roulette.bet" or "..bet"."""
        found = re.findall(r"(?m)^\s*(?:from +([\w.]+)|import +([\w., ]+))", self.text)
        names = (name.split() for pair in found for name in "".join(pair).split(","))
        return {words[0] for words in names if words}

    @cached_property
    def definitions(self) -> list[Definition]:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.file.read_bytes())
        except (SyntaxError, ValueError, RecursionError):
            # What it seems to define still counts, so that importing it shows the fault.
            members = set(re.findall(r"def +(\w+)", self.text))
            names = [self.file.stem, *re.findall(r"(?m)^\s*class +(\w+)", self.text)]
            return [Definition(name, 1, members) for name in names]
        functions = [n for n in tree.body if isinstance(n, ast.FunctionDef)]
        classes = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef)]
        return [Definition(n.name, n.lineno, None) for n in functions] + [
            Definition(n.name, n.lineno, {getattr(m, "name", "") for m in n.body}) for n in classes
        ]


def read_sources(path: Path) -> dict[Path, Source]:
    """Return the Python files under a folder, or beside a file, less tests and environments."""
    if not (path.is_dir() or (path.is_file() and path.suffix == ".py")):
        problem = "this is not a .py file or a folder" if path.exists() else "nothing is there"
        raise Unusable(str(path), None, f"{problem}; give --against a .py file or a folder")
    found = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path.parent if found else path):
        folders[:] = [] if "pyvenv.cfg" in names or path.is_file() else _own(folders)
        found += [Path(folder, name) for name in _own(names) if name.endswith(".py")]
        if len(found) > MAX_FILES:
            cause = f"there are over {MAX_FILES:,} Python files here; give the solution a folder"
            raise Unusable(str(path), None, cause)
    return {file: Source(file) for file in found if file.is_file() and os.access(file, os.R_OK)}


def _own(names: list[str]) -> list[str]:
    return sorted(name for name in names if not _ELSEWHERE.fullmatch(name))


class Importer:
    def __init__(self, path: Path) -> None:
        self.sources = read_sources(path)
        self.home = path if path.is_dir() else path.parent
        """The folder that holds all of the solution."""
        for file in path, path / "__init__.py":
            if file in self.sources and (package := self._package_of(file)):
                self.home = package
        self._roots: list[Path] = []

    def move_in(self) -> None:
        """Work in the solution's folder. A file that is not there is read from where we were."""
        started_in, plain_open = Path.cwd(), io.open

        def open_either(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
            is_read = isinstance(file, str | Path) and set(mode) <= set("rbt")
            if is_read and not os.path.exists(file) and os.path.exists(started_in / file):
                file = started_in / file
            return plain_open(file, mode, *more, **options)

        builtins.open = io.open = open_either
        os.chdir(self.home)
        import_once(self.home)
        _forget(LIBRARY.name)
        if not self.home.is_relative_to(LIBRARY):
            sys.meta_path.insert(0, _NoStandIn())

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
        inner = [part for part in file.relative_to(top).parts if part != "__init__.py"]
        return import_module(".".join([name, *inner]).removesuffix(".py"))

    def loaded(self) -> list[ModuleType]:
        """Return the solution's modules that have been imported so far."""
        files = {str(getattr(m, "__file__", "")): m for m in list(sys.modules.values())}
        own = (f for f in files if f.endswith(".py") and is_users_code(f, self.home))
        return [files[file] for file in own if os.path.exists(file)]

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
            has_part = any((folder / n).is_dir() or (folder / f"{n}.py").exists() for n in inside)
            if has_part or (is_whole and (folder / "__init__.py").exists()):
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
            own = {str(f) for f in (root / f"{name}.py", root / name / "__init__.py") if f.exists()}
            if own and getattr(sys.modules[name], "__file__", None) not in own:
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
        cause = "of its own, and the gate's library may not stand in for it"
        raise ModuleNotFoundError(f"it has no module '{name}' {cause}", name=name)
