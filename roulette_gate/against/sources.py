"""Read a solution's files without running them."""

import ast
import os
import re
import tokenize
import warnings
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from roulette_bdd.folders import walk

from ..model.problems import Unusable
from ..paths import OWN_PACKAGES

MAX_FILES = 2_000

_ELSEWHERE = re.compile(r"(?i)\..*|build|tests?(_.*|\.py)?|.*_tests?\.py")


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
        """Empty if Python cannot decode it, which importing it then shows."""
        with suppress(SyntaxError, UnicodeDecodeError), tokenize.open(self.file) as file:
            return file.read()
        return ""

    @cached_property
    def imports(self) -> set[str]:
        """The modules that it imports, as it writes them: "bet", "roulette.bet" or "..bet"."""
        found = re.findall(r"(?m)^\s*(?:from +([\w.]+)|import +([\w., ]+))", self.text)
        names = (name.split() for pair in found for name in "".join(pair).split(","))
        return {words[0] for words in names if words}

    @property
    def is_for_pytest(self) -> bool:
        """Whether the file holds steps, fixtures or hooks."""
        packages = {name.partition(".")[0] for name in self.imports}
        return self.file.name == "conftest.py" or bool(packages & {"pytest", "pytest_bdd"})

    @cached_property
    def definitions(self) -> list[Definition]:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.file.read_bytes())
        except (SyntaxError, ValueError, RecursionError):
            return self._seeming_definitions()
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        found = [Definition(function.name, function.lineno, None) for function in functions]
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                members = {getattr(member, "name", "") for member in node.body}
                found.append(Definition(node.name, node.lineno, members))
        return found

    def _seeming_definitions(self) -> list[Definition]:
        """What a broken file seems to define still counts, so that importing it shows the fault."""
        members = set(re.findall(r"def +(\w+)", self.text))
        names = [self.file.stem, *re.findall(r"(?m)^\s*class +(\w+)", self.text)]
        return [Definition(name, 1, members) for name in names]

    def defines(self, name: str) -> bool:
        return any(definition.name == name for definition in self.definitions)


def read_sources(path: Path) -> dict[Path, Source]:
    """Return the Python files under a folder, or beside a file, less tests and environments."""
    if not (path.is_dir() or (path.is_file() and path.suffix == ".py")):
        problem = "this is not a .py file or a folder" if path.exists() else "nothing is there"
        raise Unusable(str(path), None, f"{problem}; give --against a .py file or a folder")
    is_folder = path.is_dir()
    paths = walk(path if is_folder else path.parent, lambda sub: is_folder and _is_own(sub))
    modules = (file for file in paths if file.suffix == ".py" and _is_own(file))
    found = list(islice(modules, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        cause = f"there are over {MAX_FILES:,} Python files here; give the solution a folder"
        raise Unusable(str(path), None, cause)
    readable = (file for file in [path, *found] if file.is_file() and os.access(file, os.R_OK))
    return {file: Source(file) for file in readable}


def _is_own(path: Path) -> bool:
    return not (_ELSEWHERE.fullmatch(path.name) or path.name in OWN_PACKAGES)
