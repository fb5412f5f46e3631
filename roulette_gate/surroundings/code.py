"""Refuse to judge the built-in library where other code may be meant.

Roulette code is a roulette.py, or a file with a class whose name ends in Wheel. Tests and step
definitions do not count, nor does an unchanged copy of the built-in library.
"""

import os
import re
from collections.abc import Collection
from pathlib import Path

from .. import paths
from ..model.problems import GATE, Unusable, some_of
from ..paths import shown
from . import search
from .search import content, entries_in, entries_under, is_a_clone, repository_of

_TEST_OR_STEPS = re.compile(r"(?i)tests?|test_.*|.*_tests?\.py|conftest\.py|(.*_)?steps(\.py)?")
_A_WHEEL = re.compile(rb"(?m)^class +\w*Wheel\b")
_REMEDIES = (
    "name the code to judge, as in --against {}, or say --against built-in for the gate's library. "
    'To say it once, put against = "..." under [tool.roulette-gate] in pyproject.toml'
)


def refuse_unnamed_code(here: Path, features: Path | None, step_files: Collection[Path]) -> None:
    """Search ``here`` and the project that holds ``features``, which is None for the gate's own."""
    steps = {file.resolve() for file in step_files}
    for root in _roots(here, features):
        _refuse_a_changed_copy(root)
        entries = entries_under(root)
        code = [file for file in entries if _is_roulette_code(file, root)]
        if found := [shown(file) for file in code if file.resolve() not in steps]:
            cause = f"there is roulette code in {some_of(found)}, and none is named"
            raise Unusable(GATE, None, f"{cause}; {_REMEDIES.format(found[0])}")
        if features and len(entries) == search.MOST_ENTRIES:
            cause = f"the folder {shown(root)} is too large to search for roulette code"
            raise Unusable(GATE, None, f"{cause}; {_REMEDIES.format('src')}")


def _roots(here: Path, features: Path | None) -> list[Path]:
    roots = [repository_of(here) or here]
    if features:
        folder = features.resolve()
        project = folder.parent if folder.name == "features" else folder
        roots.append(repository_of(folder) or project)
    return list(dict.fromkeys(roots))


def _is_roulette_code(file: Path, root: Path) -> bool:
    if file.suffix != ".py" or any(map(_TEST_OR_STEPS.fullmatch, file.relative_to(root).parts)):
        return False
    source = content(file)
    if b"pytest_bdd" in source or not (file.name == "roulette.py" or _A_WHEEL.search(source)):
        return False
    is_in_a_clone = file.parent.name == paths.LIBRARY.name and is_a_clone(file.parent.parent)
    return not is_in_a_clone and bool(_differences(file.parent))


def refuse_a_changed_clone(root: Path) -> None:
    """A clone's settings say built-in, but the gate may have been installed from another."""
    if is_a_clone(root):
        _refuse_a_changed_copy(root)


def _refuse_a_changed_copy(root: Path) -> None:
    copy = root / paths.LIBRARY.name
    if not os.path.isdir(copy):
        return
    changed = _differences(copy)
    shares_a_file = any(file.name not in changed for file in _modules(paths.LIBRARY))
    if changed and (shares_a_file or is_a_clone(root)):
        name = shown(copy)
        cause = f"this copy of the library differs, in {some_of(changed)}, from the built-in one"
        remedy = f'add --against {name}, install its clone with "pip install -e ."'
        raise Unusable(name, None, f"{cause}; {remedy}, or say --against built-in")


def _differences(copy: Path) -> list[str]:
    library = paths.LIBRARY
    names = {file.name for folder in (copy, library) for file in _modules(folder)}
    return sorted(name for name in names if content(copy / name) != content(library / name))


def _modules(folder: Path) -> list[Path]:
    return [file for file in entries_in(folder) if file.suffix == ".py"]
