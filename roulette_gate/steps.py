"""In a checkout, makes steps/ importable as ``roulette_gate.steps``. A wheel has the real thing."""

from pathlib import Path
from typing import TYPE_CHECKING

__path__ = [str(Path(__file__).resolve().parent.parent / "steps")]

if TYPE_CHECKING:
    from steps import bet_names as bet_names
    from steps import bet_steps as bet_steps
    from steps import binding as binding
    from steps import checks as checks
    from steps import files as files
    from steps import game as game
    from steps import plugin as plugin
    from steps import sentences as sentences
    from steps import spelling as spelling
    from steps import values as values
