"""Where the project's own parts are, and how messages name a file."""

from pathlib import Path

from .steps.machinery import files

PACKAGE = Path(__file__).resolve().parent
LIBRARY = PACKAGE.parent / "roulette"
STEPS = Path(files.__file__).parents[1]
OWN_FEATURES = files.FEATURES


def display_path(path: str | Path) -> str:
    """Name a file from the current folder if it lies there, and otherwise in full."""
    path, here = Path(path), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
