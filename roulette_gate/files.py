"""Find a folder's repository, and replace a file."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


def repository_of(folder: Path) -> Path | None:
    return next((up for up in (folder, *folder.parents) if os.path.exists(up / ".git")), None)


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
