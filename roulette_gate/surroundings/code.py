"""Roulette code that lies about when --against is not given, and so is not judged."""

import os
import re
from itertools import islice
from pathlib import Path

from ..model.problems import Unusable, some_of
from ..paths import shown
from .search import content, files_under, is_a_clone

_DEPTH = 3
_MOST_FILES = 1_000
_A_TEST = re.compile(r"(?i)tests?|test_.*|.*_tests?\.py|conftest\.py")
_A_WHEEL = re.compile(rb"(?m)^class +\w*Wheel\b")


def code_passed_over(features: Path | None, library: Path) -> list[str]:
    """Return a team's own code near ``features``. Refuse a changed copy of ``library`` there."""
    found: list[Path] = []
    for folder in _folders_near(features):
        copy = folder / library.name
        is_copy = _is_a_copy(copy, library)
        if is_copy and (changed := _differences(copy, library)):
            raise _wrong_copy(copy, changed, library)
        found += [file for file in _roulette_code(folder) if not (is_copy and copy in file.parents)]
    return sorted({shown(file) for file in found if library not in file.parents})


def _folders_near(features: Path | None) -> set[Path]:
    here = Path.cwd()
    folder = features.resolve() if features else here
    is_the_projects_root = folder == here and folder.name != "features"
    return {here} if is_the_projects_root else {here, folder.parent}


def _is_a_copy(folder: Path, library: Path) -> bool:
    if not os.path.isdir(folder):
        return False
    shares_a_file = any(content(folder / file.name) == content(file) for file in _modules(library))
    return shares_a_file or is_a_clone(folder.parent)


def _differences(copy: Path, library: Path) -> list[str]:
    names = {file.name for folder in (copy, library) for file in _modules(folder)}
    return sorted(name for name in names if content(copy / name) != content(library / name))


def _modules(folder: Path) -> list[Path]:
    return [file for file in files_under(folder, depth=0) if file.suffix == ".py"]


def _wrong_copy(copy: Path, changed: list[str], library: Path) -> Unusable:
    name = shown(copy)
    cause = (
        f"this copy of the library differs, in {some_of(changed)}, from the one in {shown(library)}"
    )
    remedy = f'to judge it, add --against {name}, or install its clone with "pip install -e ."'
    return Unusable(name, None, f"{cause}, which would be judged; {remedy}")


def _roulette_code(folder: Path) -> list[Path]:
    modules = (file for file in files_under(folder, _DEPTH) if file.suffix == ".py")
    return [file for file in islice(modules, _MOST_FILES) if _is_roulette_code(file, folder)]


def _is_roulette_code(file: Path, root: Path) -> bool:
    is_a_test = any(map(_A_TEST.fullmatch, file.relative_to(root).parts))
    is_in_a_clone = file.parent.name == "roulette" and is_a_clone(file.parent.parent)
    if is_a_test or is_in_a_clone:
        return False
    return file.name == "roulette.py" or bool(_A_WHEEL.search(content(file)))
