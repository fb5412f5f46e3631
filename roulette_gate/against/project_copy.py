"""A plain, throwaway copy of a project, in which its code may write and delete what it likes.

The copy keeps the whole path: /home/ann/mine is copied to <folder>/home/ann/mine. So a path that
climbs out of the project, such as ../results.csv, still leads to no file of the user's.
"""

import os
import shutil
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from roulette_bdd.folders import is_environment

from ..files import repository_of
from ..model.problems import Unusable

MOST_FILES = 20_000
MOST_BYTES = 500_000_000

_PROJECT_MARKS = ("pyproject.toml", ".git")
_CACHES = ("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis")
_LEFT_OUT = {".git", "node_modules", ".tox", ".nox", *_CACHES}


class ProjectCopy(NamedTuple):
    """What was not copied stands for itself. Under --in-place, that is everything."""

    project: Path
    folder: Path
    copied: frozenset[str] = frozenset()

    def copy_of(self, original: Path) -> Path:
        is_copied = str(original) in self.copied
        return Path(_under(self.folder, str(original))) if is_copied else original

    def original_of(self, path: Path) -> Path:
        if not path.is_relative_to(self.folder):
            return path
        return self.project.anchor / path.relative_to(self.folder)


def project_of(code: Path, step_files: Collection[Path], settings: Path | None) -> Path:
    """Return the folder to copy, for the folder ``code``.

    In a repository of several packages, the steps and the settings may lie above the package that
    is judged. The project then reaches up to them, or the steps would miss their data.
    """
    marked = [folder for folder in (code, *code.parents) if _is_a_project(folder)]
    others = [*step_files, settings] if settings else step_files
    for folder in marked:
        if all(file.is_relative_to(folder) for file in others):
            return folder
    if marked:
        return marked[0]
    return Path(os.path.commonpath([code, *(file.parent for file in step_files)]))


def _is_a_project(folder: Path) -> bool:
    return any(os.path.lexists(folder / mark) for mark in _PROJECT_MARKS)


def copy_project(project: Path, code: Path, folder: Path) -> ProjectCopy:
    """Copy ``project`` under ``folder``, and with it ``code`` even if that would be left out."""
    entries = _entries_to_copy(project, code, folder.parent)
    copied = frozenset(entries)
    for parent in {os.path.dirname(path) for path in entries}:
        os.makedirs(_under(folder, parent), exist_ok=True)
    for path in entries:
        with suppress(FileNotFoundError, PermissionError):  # the code could not read it either
            _copy(path, _under(folder, path), copied)
    return ProjectCopy(project, folder, copied)


def _under(folder: Path, path: str) -> str:
    _, without_drive = os.path.splitdrive(path)
    return f"{folder}{without_drive}"


def _entries_to_copy(project: Path, code: Path, scratch: Path) -> list[str]:
    """The rest of the repository comes too, if it fits: a package may read a file above it."""
    repository = repository_of(project)
    if repository and repository != project:
        with suppress(Unusable):
            return _within_the_limits(_entries([repository, project, code], scratch), project)
    return _within_the_limits(_entries([project, code], scratch), project)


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
            with suppress(PermissionError):
                waiting.extend(os.path.join(path, name) for name in os.listdir(path))


def _is_left_out(path: str) -> bool:
    """The last reports need no rule: they have been removed by now."""
    if os.path.basename(path) in _LEFT_OUT:
        return True
    if os.path.isfile(path) or os.path.islink(path):
        return False
    return is_environment(Path(path)) if os.path.isdir(path) else os.path.exists(path)  # a pipe


def _within_the_limits(entries: Iterator[str], project: Path) -> list[str]:
    listed = []
    size = 0
    for path in entries:
        listed.append(path)
        with suppress(OSError):  # a broken link leads here
            size += os.lstat(path).st_size
        if len(listed) > MOST_FILES or size > MOST_BYTES:
            limit = f"{MOST_FILES:,} files or {MOST_BYTES:,} bytes"
            cause = f"the code runs in a copy of this project, which holds over {limit}"
            remedy = "add --in-place to run it where it lies, and let it change your files"
            raise Unusable(str(project), None, f"{cause}; {remedy}")
    return listed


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
