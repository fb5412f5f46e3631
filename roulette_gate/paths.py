"""Where the project's own parts are."""

from pathlib import Path

from .steps.machinery import files

PACKAGE = Path(__file__).resolve().parent
LIBRARY = PACKAGE.parent / "roulette"
STEPS = Path(files.__file__).parents[1]
OWN_FEATURES = files.FEATURES

PLUGIN = f"{PACKAGE.name}.steps.plugin"
