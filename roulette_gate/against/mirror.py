"""A throwaway copy of a solution's folder, in which its code may write and delete what it likes.

The copy keeps the whole path: /home/ann/mine is copied to <mirror>/home/ann/mine. So a path that
climbs out of the folder, such as ../results.csv, still leads to no file of the user's.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..files import walk
from ..model.problems import Unusable

MOST_ENTRIES = 20_000
MOST_BYTES = 500_000_000


class Mirror(NamedTuple):
    folder: Path
    anchor: str
    """The root of the file system, or on Windows the drive, that ``folder`` stands for."""

    def copy_of(self, path: Path) -> Path:
        if path.is_relative_to(self.folder):
            return path
        return self.folder / path.relative_to(path.anchor)

    def original_of(self, path: Path) -> Path:
        if not path.is_relative_to(self.folder):
            return path
        return self.anchor / path.relative_to(self.folder)

    def add(self, original: Path) -> Path:
        """Copy whatever is not here yet of a file or folder, and return the path of its copy."""
        if self.copy_of(original) == original:
            return original
        self.copy_of(original).parent.mkdir(parents=True, exist_ok=True)
        for path in self._entries(original):
            copy = self.copy_of(path)
            if os.path.isdir(path):
                copy.mkdir(exist_ok=True)
            elif _is_readable_file(path) and not os.path.lexists(copy):
                shutil.copy(path, copy)
        return self.copy_of(original)

    def restore(self, copy: Path) -> None:
        """Undo whatever the solution has done to one of its files."""
        original = self.original_of(copy)
        if original != copy and _is_readable_file(original):
            copy.unlink(missing_ok=True)
            self.add(original)

    def _entries(self, original: Path) -> list[Path]:
        entries = [original]
        size = 0
        for path in walk(original, enters=lambda folder: folder != self.folder.parent):
            entries.append(path)
            with suppress(OSError):  # a broken link
                size += path.stat().st_size
            if len(entries) > MOST_ENTRIES or size > MOST_BYTES:
                limit = f"{MOST_ENTRIES:,} files or {MOST_BYTES:,} bytes"
                cause = f"the code runs in a copy of this folder, which holds over {limit}"
                raise Unusable(str(original), None, f"{cause}; give it a folder of its own")
        return entries


def no_mirror(path: Path) -> Mirror:
    """Return the mirror in which each file is its own copy."""
    return Mirror(Path(path.anchor), path.anchor)


def _is_readable_file(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)
