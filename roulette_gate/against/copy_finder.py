"""An import hook that runs the copy of a file, whichever other hook found the original.

An editable install may map a name to a folder without Python's path, as in audit -> /p/lib. The
gate puts this file in <copy>/.python as sitecustomize.py, so that a step's child process has the
hook too. That may be another version of Python, so only the standard library is used here.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

_THE_GATES_OWN = ("roulette_bdd", "roulette_gate")


def under(folder: str, path: str) -> str:
    """Return where the copy in ``folder`` keeps ``path``."""
    _, without_drive = os.path.splitdrive(path)
    return f"{folder}{without_drive}"


class CopyFinder:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def go_first(self) -> None:
        sys.meta_path[:] = [self, *(finder for finder in sys.meta_path if finder is not self)]

    def find_spec(self, name: str, *others: object) -> ModuleSpec | None:
        if name.partition(".")[0] in _THE_GATES_OWN:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = hasattr(finder, "find_spec") and finder.find_spec(name, *others)  # type: ignore[arg-type]
            if spec:
                return self._of_the_copy(spec)
        return None

    def _of_the_copy(self, spec: ModuleSpec) -> ModuleSpec | None:
        if not spec.has_location:
            return spec
        copy = under(self._folder, os.path.realpath(str(spec.origin)))
        return spec_from_file_location(spec.name, copy) if os.path.isfile(copy) else spec


def _start_a_child() -> None:
    here = os.path.dirname(__file__)
    CopyFinder(os.path.dirname(here)).go_first()
    sys.path.remove(here)
    this = sys.modules.pop(__name__)
    with suppress(ImportError):
        __import__(__name__)  # the sitecustomize that this one hides, if there is one
    sys.modules.setdefault(__name__, this)


if __name__ == "sitecustomize":
    _start_a_child()
