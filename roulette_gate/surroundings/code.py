"""Refuse to judge the built-in library where other code may be meant.

Whoever has features or steps of their own may mean any Python source. Someone with neither may mean
a solution from the book: a roulette.py, or a class Wheel. Tests and step definitions do not count,
nor does an unchanged copy of the built-in library.
"""

import os
import re
from collections.abc import Collection
from pathlib import Path

from .. import paths
from ..files import repository_of
from ..model.problems import GATE, Unusable, some_of
from ..paths import is_a_clone, shown
from . import search
from .search import content, entries_under

_TEST_OR_STEPS = re.compile(r"(?i)tests?|test_.*|.*_tests?\.py|conftest\.py|steps")
_THE_BOOKS_WHEEL = re.compile(rb"(?m)^class +(Roulette)?Wheel\b")
_ONLY_IN_A_WHEEL = {"__init__.py", "plugin.py"}
_REMEDIES = (
    "name the code to judge, as in --against {}, or say --against built-in for the built-in "
    'library. To say it once, put against = "..." under [tool.roulette-gate] in pyproject.toml'
)


def refuse_unnamed_code(here: Path, features: Path | None, step_files: Collection[Path]) -> None:
    """Search ``here`` and the project that holds ``features``, which is None for the gate's own."""
    is_a_team = bool(features or step_files)
    for root in _roots(here, features):
        _refuse_a_changed_copy(root)
        entries = entries_under(root)
        sources = _sources_among(entries, root, step_files)
        if found := [shown(file) for file in sources if is_a_team or _is_a_solution(file)]:
            cause = f"there is Python code in {some_of(found)}, and none is named"
            raise Unusable(GATE, None, f"{cause}; {_REMEDIES.format(found[0])}")
        if is_a_team and len(entries) == search.MOST_ENTRIES:
            cause = f"the folder {shown(root)} is too large to search for your code"
            raise Unusable(GATE, None, f"{cause}; {_REMEDIES.format('src')}")


def _roots(here: Path, features: Path | None) -> list[Path]:
    roots = [repository_of(here) or here]
    if features:
        folder = features.resolve()
        project = folder.parent if folder.name == "features" else folder
        roots.append(repository_of(folder) or project)
    return list(dict.fromkeys(roots))


def _sources_among(entries: list[Path], root: Path, step_files: Collection[Path]) -> list[Path]:
    steps = {file.resolve() for file in step_files}
    modules = (file for file in entries if file.suffix == ".py" and file.resolve() not in steps)
    return [file for file in modules if _is_source(file, root)]


def _is_source(file: Path, root: Path) -> bool:
    if any(map(_TEST_OR_STEPS.fullmatch, file.relative_to(root).parts)):
        return False
    source = content(file)
    return bool(source.strip()) and b"pytest_bdd" not in source and not _is_built_in(file)


def _is_built_in(file: Path) -> bool:
    folder = file.parent
    if folder.name != paths.LIBRARY.name:
        return False
    return is_a_clone(folder.parent) or not differences_from_the_library(folder)


def _is_a_solution(file: Path) -> bool:
    return file.name == "roulette.py" or bool(_THE_BOOKS_WHEEL.search(content(file)))


def refuse_a_changed_clone(root: Path) -> None:
    """A clone's settings say built-in, but the gate may have been installed from another."""
    if is_a_clone(root):
        _refuse_a_changed_copy(root)


def refuse_other_steps(root: Path) -> None:
    """A gate that was installed without -e has its own copy of the steps, and not a clone's."""
    if not is_a_clone(root):
        return
    for installed in paths.STEPS, paths.BDD:
        own = root / installed.name
        changed = [name for name in _differences(own, installed) if name not in _ONLY_IN_A_WHEEL]
        if changed and os.path.isdir(own):
            cause = f"this folder differs, in {some_of(changed)}, from the installed gate's"
            raise Unusable(shown(own), None, f'{cause}; install its clone with "pip install -e ."')


def _refuse_a_changed_copy(root: Path) -> None:
    copy = root / paths.LIBRARY.name
    if not os.path.isdir(copy):
        return
    changed = differences_from_the_library(copy)
    shares_a_file = bool(_modules(paths.LIBRARY) - set(changed))
    if changed and (shares_a_file or is_a_clone(root)):
        name = shown(copy)
        cause = f"this copy of the library differs, in {some_of(changed)}, from the built-in one"
        remedy = f'add --against {name}, install its clone with "pip install -e ."'
        raise Unusable(name, None, f"{cause}; {remedy}, or say --against built-in")


def differences_from_the_library(copy: Path) -> list[str]:
    return _differences(copy, paths.LIBRARY)


def _differences(copy: Path, original: Path) -> list[str]:
    names = _modules(copy) | _modules(original)
    return sorted(name for name in names if content(copy / name) != content(original / name))


def _modules(folder: Path) -> set[str]:
    return {str(file.relative_to(folder)) for file in entries_under(folder) if file.suffix == ".py"}
