"""Where the project's own files are, and how any path is shown."""

import os
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
BDD = PACKAGE.parent / "roulette_bdd"
OWN_PACKAGES = {PACKAGE.name, BDD.name}
"""The gate runs on these, so they are never a user's code, even where a project holds them."""
_DATA = PACKAGE if (PACKAGE / "features").is_dir() else PACKAGE.parent
"""A wheel carries these three inside the package. In a clone they lie beside it."""
LIBRARY = _DATA / "roulette"
STEPS = _DATA / "steps"
OWN_FEATURES = _DATA / "features"

INSTALLED_LIBRARY = PACKAGE.parent / LIBRARY.name
"""What ``import roulette`` gives. To install a team's package of that name overwrites it."""

TEAMS_PLUGIN = f"{PACKAGE.name}.steps.plugin"
"""By this name a team's conftest.py asks pytest for it."""


def is_a_clone(folder: Path) -> bool:
    """Tell whether ``folder`` holds the gate itself."""
    return os.path.isdir(folder / PACKAGE.name)


@cache
def is_in_suite(file: str) -> bool:
    """Tell whether ``file`` is one of the built-in steps': the installed ones, or a clone's."""
    folders = (up for up in Path(file).parents if up.name == STEPS.name)
    return any(folder == STEPS or is_a_clone(folder.parent) for folder in folders)


def shown(path: Path | str, here: Path | None = None) -> str:
    """Name a path as every message and report does: from the current folder, and never in full.

    One that would spell out the user's home folder begins with ~ instead. A process that has left
    the user's current folder gives it as ``here``.
    """
    path = Path(os.path.abspath(path))
    here = here or Path.cwd()
    home = Path(os.path.expanduser("~"))
    if path.is_relative_to(home) and not here.is_relative_to(home):
        return str("~" / path.relative_to(home))
    if path.anchor != here.anchor:  # on Windows, no path leads from one drive to another
        return str(path.relative_to(path.anchor))
    return os.path.relpath(path, here)
