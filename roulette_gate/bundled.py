"""The steps: inside this package once it is installed, and beside it in a checkout."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

_HERE = Path(__file__).resolve().parent

if TYPE_CHECKING or not (_HERE / "steps").is_dir():
    from steps import SUBJECTS, binding, conftest, files, game, sentences, values
else:
    from .steps import SUBJECTS, binding, conftest, files, game, sentences, values

__all__ = ["LIBRARY", "STEPS", "binding", "conftest", "files", "game", "sentences", "values"]

LIBRARY = _HERE.parent / "roulette"
STEPS = Path(files.__file__).parent

for _module in SUBJECTS:
    import_module(_module)  # fills sentences.SENTENCES
