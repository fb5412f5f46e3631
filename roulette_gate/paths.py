"""Where the project's own parts are, and how messages name a file."""

from pathlib import Path
from typing import TypeVar

from .problems import Place, Problem
from .steps.machinery import files

Located = TypeVar("Located", Place, Problem)

PACKAGE = Path(__file__).resolve().parent
LIBRARY = PACKAGE.parent / "roulette"
STEPS = Path(files.__file__).parents[1]
OWN_FEATURES = files.FEATURES


def displayed(located: Located) -> Located:
    """Name a file from the current folder if it lies there, and otherwise in full."""
    path, here = Path(located.file), Path.cwd()
    return located._replace(file=str(path.relative_to(here) if path.is_relative_to(here) else path))
