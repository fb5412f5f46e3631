"""Where the project's own files are, and how any path is shown."""

import os
from pathlib import Path

from .steps.machinery import files

PACKAGE = Path(__file__).resolve().parent
LIBRARY = PACKAGE.parent / "roulette"
STEPS = Path(files.__file__).parents[1]
OWN_FEATURES = files.FEATURES

PLUGIN = f"{PACKAGE.name}.steps.plugin"


def shown(path: Path | str) -> str:
    """Name a path as every message and report does: from the current folder, and never in full.

    One that would spell out the user's home folder begins with ~ instead.
    """
    path = Path(os.path.abspath(path))
    here = Path.cwd()
    home = Path(os.path.expanduser("~"))
    if path.is_relative_to(home) and not here.is_relative_to(home):
        return str("~" / path.relative_to(home))
    if path.anchor != here.anchor:  # on Windows, no path leads from one drive to another
        return str(path.relative_to(path.anchor))
    return os.path.relpath(path, here)
