"""Walk a user's folder."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

_TOOL_FOLDERS = re.compile(r"\..*|__pycache__|node_modules|site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def walk(
    root: Path, enters: Callable[[Path], bool] = lambda folder: True, strict: bool = False
) -> Iterator[Path]:
    """Yield the files and folders below ``root``, nearest first.

    Hidden folders and environments are left out, and so is a folder that ``enters`` rejects or
    that a link leads back to. One that cannot be listed is an error only if ``strict``.
    """
    waiting = deque([root])
    seen = {os.path.realpath(root)}
    while waiting:
        for path in _entries(waiting.popleft(), strict):
            if not os.path.isdir(path):
                yield path
            elif os.path.realpath(path) not in seen and _is_users(path) and enters(path):
                seen.add(os.path.realpath(path))
                waiting.append(path)
                yield path


def _entries(folder: Path, strict: bool) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder))]
    except OSError:
        if strict:
            raise
        return []


def _is_users(folder: Path) -> bool:
    return not (is_environment(folder) or _TOOL_FOLDERS.fullmatch(folder.name))


def is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
