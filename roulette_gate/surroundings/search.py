"""Look about in a folder that may be as large as a home directory. Nothing found here is run."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..paths import PACKAGE
from ..reading.limits import FILE_BYTES

MOST_ENTRIES = 20_000
_NOT_A_TEAMS = {"node_modules", "site-packages", "__pycache__", PACKAGE.name}
_THE_GATES_SAMPLES = ("tests/formats", "tests/solutions")


def files_under(root: Path, depth: int) -> Iterator[Path]:
    """Yield the files down to ``depth`` folders below ``root``, the nearest first."""
    waiting = deque([(root, 0)])
    samples: set[Path] = set()
    room = MOST_ENTRIES
    while waiting and room > 0:
        folder, level = waiting.popleft()
        entries = _entries(folder, room)
        room -= len(entries)
        if is_a_clone(folder):
            samples |= {folder / sample for sample in _THE_GATES_SAMPLES}
        for entry in entries:
            path = folder / entry.name
            if not os.path.isdir(entry):
                yield path
            elif level < depth and path not in samples and _may_be_a_teams(path):
                waiting.append((path, level + 1))


def _entries(folder: Path, most: int) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        first = [entry for entry, _ in zip(entries, range(most), strict=False)]
        visible = [entry for entry in first if not entry.name.startswith(".")]
        return sorted(visible, key=lambda entry: entry.name)
    return []


def _may_be_a_teams(folder: Path) -> bool:
    return folder.name not in _NOT_A_TEAMS and not os.path.exists(folder / "pyvenv.cfg")


def is_a_clone(folder: Path) -> bool:
    """Tell whether ``folder`` holds the gate itself."""
    return os.path.isdir(folder / PACKAGE.name)


def content(file: Path) -> bytes:
    """Return the start of a file, with plain line ends; nothing if it cannot be read."""
    if os.path.isfile(file):
        with suppress(OSError), file.open("rb") as opened:
            return opened.read(FILE_BYTES).replace(b"\r\n", b"\n")
    return b""
