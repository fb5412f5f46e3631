"""Look about in a folder that may be as large as a home folder. Nothing found here is run."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from roulette_bdd.folders import walk

from ..paths import OWN_PACKAGES, is_a_clone
from ..reading.limits import FILE_BYTES

MOST_ENTRIES = 20_000


def entries_under(root: Path) -> list[Path]:
    """Return the nearest ``MOST_ENTRIES`` files and folders, less the gate's code and tests."""
    return list(islice(walk(root, may_be_a_teams), MOST_ENTRIES))


def entries_in(folder: Path) -> list[Path]:
    return list(walk(folder, enters=lambda _: False))


def may_be_a_teams(folder: Path) -> bool:
    is_the_gates_tests = folder.name == "tests" and is_a_clone(folder.parent)
    return folder.name not in OWN_PACKAGES and not is_the_gates_tests


def content(file: Path) -> bytes:
    """Return the start of a file, with plain line ends; nothing if it cannot be read."""
    if os.path.isfile(file):
        with suppress(OSError), file.open("rb") as opened:
            return opened.read(FILE_BYTES).replace(b"\r\n", b"\n")
    return b""
