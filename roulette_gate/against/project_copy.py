"""A plain, throwaway copy of a project, in which its code may write and delete what it likes.

The copy keeps the whole path: /home/ann/mine is copied to <folder>/home/ann/mine. So a path that
climbs out of the project, such as ../results.csv, still leads to no file of the user's.
"""

import os
import shutil
from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from roulette_bdd.folders import is_environment

from ..files import PROJECT_MARKS, marked_folders, may_be_a_project
from ..model.problems import Unusable
from .copy_finder import under

MOST_FILES = 20_000
MOST_BYTES = 500_000_000

_CACHE_SIGNATURE = b"Signature: 8a477f597d28d172789f06886806bc55"
_CACHES = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis")
_LEFT_OUT = {".git", "node_modules", ".tox", ".nox", *_CACHES}
_IN_PLACE = "add --in-place to run the code where it lies, and let it change your files"


class ProjectCopy(NamedTuple):
    """What was not copied stands for itself. Under --in-place, that is everything."""

    projects: list[Path]
    folder: Path
    copied: frozenset[str] = frozenset()

    @property
    def project(self) -> Path:
        """The project of the code, or for the built-in library, that of the steps."""
        return self.projects[0]

    def copy_of(self, original: Path) -> Path:
        is_copied = str(original) in self.copied
        return Path(under(str(self.folder), str(original))) if is_copied else original

    def original_of(self, path: Path) -> Path:
        if not path.is_relative_to(self.folder):
            return path
        return self.project.anchor / path.relative_to(self.folder)


def projects_of(code: Path | None, step_files: Sequence[Path], settings: Path | None) -> list[Path]:
    """Return the folders to copy: the project of the folder ``code``, and any other with steps.

    ``code`` is None for the built-in library. Steps that lie in no marked project then take the
    current folder for theirs, if that holds them.
    """
    here = Path.cwd()
    are_loose = all(file.is_relative_to(here) and not _marked(file.parent) for file in step_files)
    if code is None and are_loose and may_be_a_project(here):
        code = here
    projects = [project_of(code, step_files, settings)] if code else []
    for file in step_files:
        if not any(map(file.is_relative_to, projects)):
            projects.append(project_of(file.parent, step_files, settings))
    return projects


def project_of(folder: Path, step_files: Collection[Path], settings: Path | None) -> Path:
    """Return the repository of ``folder``, or else the nearest folder marked as a Python project.

    Where these nest, it is the nearest that also holds the step files and the settings.
    """
    marked = _marked(folder)
    others = [*step_files, settings] if settings else step_files
    for project in marked:
        if all(file.is_relative_to(project) for file in others):
            return project
    if marked:
        return marked[0]
    loose = [file.parent for file in step_files if not _marked(file.parent)]
    return Path(os.path.commonpath([folder, *loose]))


def _marked(folder: Path) -> list[Path]:
    return marked_folders(folder, [".git"]) or marked_folders(folder, PROJECT_MARKS)


def copy_projects(projects: list[Path], named: list[Path], folder: Path) -> ProjectCopy:
    """Copy ``projects`` under ``folder``, with the folders ``named``, wherever those lie."""
    try:
        entries = _within_the_limits(_entries([*projects, *named], folder.parent), projects)
        copied = frozenset(entries)
        for parent in {os.path.dirname(path) for path in entries}:
            os.makedirs(under(str(folder), parent), exist_ok=True)
        for path in entries:
            with suppress(FileNotFoundError):  # it has just gone, or a broken link leads here
                _copy(path, under(str(folder), path), copied)
    except PermissionError as error:
        cause = "the code runs in a copy of its project, and you may not read this part of it"
        raise Unusable(error.filename, None, f"{cause}; move it away, or {_IN_PLACE}") from None
    return ProjectCopy(projects, folder, copied)


def _entries(folders: list[Path], scratch: Path) -> Iterator[str]:
    """Yield each file, folder and link once. What a link leads to counts, wherever that lies."""
    starts = list(map(str, folders))
    waiting = deque(starts)
    seen = {str(scratch)}
    while waiting:
        path = waiting.popleft()
        if path in seen or (_is_left_out(path) and path not in starts):
            continue
        seen.add(path)
        yield path
        if os.path.islink(path):
            waiting.append(os.path.realpath(path))
        elif os.path.isdir(path):
            waiting.extend(os.path.join(path, name) for name in os.listdir(path))


def _is_left_out(path: str) -> bool:
    """The last reports need no rule: they have been removed by now."""
    if os.path.basename(path) in _LEFT_OUT:
        return True
    if os.path.isfile(path) or os.path.islink(path):
        return False
    if os.path.isdir(path):
        return is_environment(Path(path)) or _is_tagged_as_a_cache(Path(path))
    return os.path.exists(path)  # a pipe, a socket or a device


def _is_tagged_as_a_cache(folder: Path) -> bool:
    tag = folder / "CACHEDIR.TAG"
    if not os.path.isfile(tag):
        return False
    with tag.open("rb") as file:
        return file.read(len(_CACHE_SIGNATURE)) == _CACHE_SIGNATURE


def _within_the_limits(entries: Iterator[str], projects: list[Path]) -> list[str]:
    sizes = {}
    total = 0
    for path in entries:
        sizes[path] = 0
        with suppress(OSError):  # a broken link leads here
            sizes[path] = os.lstat(path).st_size
        total += sizes[path]
        if total > MOST_BYTES:
            raise _too_large(projects, f"{MOST_BYTES:,} bytes", sizes)
        if len(sizes) > MOST_FILES:
            raise _too_large(projects, f"{MOST_FILES:,} files", dict.fromkeys(sizes, 1))
    return list(sizes)


def _too_large(projects: list[Path], limit: str, weights: dict[str, int]) -> Unusable:
    shares: Counter[tuple[Path, str]] = Counter()
    for path, weight in weights.items():
        project = next(filter(Path(path).is_relative_to, projects), projects[0])
        top = os.path.relpath(path, project).partition(os.sep)[0]
        if top != os.curdir:
            shares[project, "what its links lead to" if top == os.pardir else top] += weight
    [((project, largest), _)] = shares.most_common(1)
    cause = f'the code runs in a copy of the folder "{project.name}", which holds over {limit}'
    own_folder = "give the code a folder of its own"
    if os.path.exists(project / ".git"):
        own_folder += ", outside this repository"
    remedies = f"Move that away, or {own_folder}. Failing that, {_IN_PLACE}"
    return Unusable(str(project), None, f"{cause}; the largest part is {largest}. {remedies}")


def _copy(path: str, copy: str, copied: frozenset[str]) -> None:
    if os.path.islink(path):
        target = os.path.realpath(path)
        if target in copied:  # so the link must lead to the copy, however it was written
            target = os.path.relpath(target, os.path.dirname(path))
        os.symlink(target, copy)
    elif os.path.isdir(path):
        os.makedirs(copy, exist_ok=True)
    else:
        shutil.copy2(path, copy)
