"""Find a folder's repository, and replace a file."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

PROJECT_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")


def repository_of(folder: Path) -> Path | None:
    return next(iter(marked_folders(folder, [".git"])), None)


def marked_folders(folder: Path, marks: Collection[str]) -> list[Path]:
    """Return each that holds one of ``marks``, from ``folder`` upwards."""
    possible = filter(may_be_a_project, [folder, *folder.parents])
    return [up for up in possible if any(os.path.exists(up / mark) for mark in marks)]


def may_be_a_project(folder: Path) -> bool:
    """The home folder is none, even if it is a repository of dotfiles. Nor is one above it."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    return not home.is_relative_to(folder)


def up_to_its_repository(folder: Path) -> list[Path]:
    """Return ``folder`` and each above it, as far as its repository's root if it has one."""
    folders = [folder, *folder.parents]
    root = repository_of(folder)
    return folders[: folders.index(root) + 1] if root else folders


@contextmanager
def replacing(path: Path, content: bytes) -> Iterator[None]:
    """Draft the file. Once the block has run, the draft takes its place in one step."""
    draft = path.with_name(f".roulette-gate-{uuid4().hex}")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        yield
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path, content):
        pass
