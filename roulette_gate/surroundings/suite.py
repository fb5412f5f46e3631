"""Find the files of a project that may bind its features, by reading them and running none.

A file may bind them if it uses pytest-bdd's ``scenarios`` or ``scenario``, or imports a file that
does. Which of these are test modules, and what they really bind, is for pytest to say.

    scenarios(HERE / "features")  ->  may bind them
    scenarios("shop.feature")     ->  does not, if that is beside it and outside these features
"""

import ast
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from roulette_bdd.feature_files import is_feature
from roulette_bdd.folders import walk

from ..files import PROJECT_MARKS, marked_folders, may_be_a_project
from ..model.problems import GATE
from ..paths import LIBRARY, is_a_clone
from .code import differences_from_the_library
from .search import content, may_be_a_teams

_BINDERS = ("scenario", "scenarios")
_BUILT = ("build", "dist")


class Suite(NamedTuple):
    project: Path
    modules: list[Path]
    unloaded_steps: tuple[Path, ...] = ()
    """The files of extra steps that its pytest was seen not to load."""

    def moved(self, move: Callable[[Path], Path]) -> "Suite":
        """A module keeps its path from the project, which may lead through a link."""
        project = move(self.project)
        modules = [project / module.relative_to(self.project) for module in self.modules]
        return Suite(project, modules, tuple(map(move, self.unloaded_steps)))


def find_suite(features: Path, settings: Path | None, has_solution: bool) -> Suite | None:
    """A clone's suite checks the clone's library, so it serves only if that is the one meant."""
    features = features.resolve()
    project = _project_of(features, settings)
    if project is None:
        return None
    library = project / LIBRARY.name
    if is_a_clone(project) and (has_solution or differences_from_the_library(library)):
        return None
    modules = _binding_files(project, features)
    return Suite(project, modules) if modules else None


def _project_of(features: Path, settings: Path | None) -> Path | None:
    """That is the folder of the settings, or else the nearest project round the features."""
    folders = [settings.parent] if settings else []
    folders += marked_folders(features, [".git", *PROJECT_MARKS])[:1]
    unmarked = features.parent if features.name == "features" else Path.cwd()
    if features.is_relative_to(unmarked) and may_be_a_project(unmarked):
        folders.append(unmarked)
    for folder in folders:
        if features == folder / "features" or not is_a_clone(folder):  # whose suite is for its own
            return folder
    return None


def _binding_files(project: Path, features: Path) -> list[Path]:
    files = (file for file in walk(project, _is_of_the_project) if file.suffix == ".py")
    sources = {file: content(file) for file in files}
    readers = [_Reader(file, source) for file, source in sources.items() if b"pytest_bdd" in source]
    found = set()
    for reader in readers:
        binds = reader.may_bind(features)
        if binds:
            found.add(reader.file)
        if binds or reader.imported:  # it may only pass the functions on
            for file, source in sources.items():
                if _imports(source, reader.file) and (binds or re.search(rb"scenarios?\(", source)):
                    found.add(file)
    return sorted(found)


def _is_of_the_project(folder: Path) -> bool:
    has_own_settings = f"[tool.{GATE}]".encode() in content(folder / "pyproject.toml")
    return may_be_a_teams(folder) and not has_own_settings and folder.name not in _BUILT


def _imports(source: bytes, file: Path) -> bool:
    name = os.fsencode(file.parent.name if file.stem == "__init__" else file.stem)
    statement = rb"(?m)^\s*(from|import) .*\b%b\b" % re.escape(name)
    return name in source and bool(re.search(statement, source))


class _Reader:
    """Reads one file for its uses of the two functions."""

    def __init__(self, file: Path, source: bytes) -> None:
        self.file = file
        self._is_unread = False
        try:
            with warnings.catch_warnings(action="ignore"):
                self._nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError, RecursionError):
            self._nodes = []
            self._is_unread = b"scenario" in source  # so that pytest says what is wrong with it
        self.imported: dict[str, str] = {}
        """The functions, by what this file would write for each."""
        self._dotted: dict[str, str] = {}
        for node in self._nodes:
            self._note_import(node)

    def _note_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.ImportFrom) and _is_pytest_bdd(node.module or ""):
            for alias in node.names:
                if alias.name == "*":
                    self.imported |= {name: name for name in _BINDERS}
                elif alias.name in _BINDERS:
                    self.imported[alias.asname or alias.name] = alias.name
        elif isinstance(node, ast.Import):
            for alias in node.names:
                if _is_pytest_bdd(alias.name):
                    package = alias.asname or "pytest_bdd"
                    self._dotted |= {f"{package}.{name}": name for name in _BINDERS}

    def may_bind(self, features: Path) -> bool:
        uses = set(filter(self._function_of, self._nodes))
        calls = (node for node in self._nodes if isinstance(node, ast.Call) and node.func in uses)
        of_others = {call.func for call in calls if self._binds_only_others(call, features)}
        return self._is_unread or bool(uses - of_others)

    def _function_of(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(name):
                return self.imported.get(name)
            case ast.Attribute(ast.Name(package), name):
                return self._dotted.get(f"{package}.{name}")
        return None

    def _binds_only_others(self, call: ast.Call, features: Path) -> bool:
        paths = call.args if self._function_of(call.func) == "scenarios" else call.args[:1]
        is_plain = bool(paths) and not call.keywords
        return is_plain and all(self._names_others(path, features) for path in paths)

    def _names_others(self, written: ast.expr, features: Path) -> bool:
        """A setting of pytest-bdd's may say where paths start. Then no feature lies at this one."""
        if not isinstance(written, ast.Constant) or Path(str(written.value)).name in ("", ".."):
            return False
        path = Path(os.path.realpath(self.file.parent / str(written.value)))
        is_apart = not (path.is_relative_to(features) or features.is_relative_to(path))
        return is_apart and os.path.exists(path) and any(map(is_feature, [path, *walk(path)]))


def _is_pytest_bdd(module: str) -> bool:
    return module.partition(".")[0] == "pytest_bdd"
