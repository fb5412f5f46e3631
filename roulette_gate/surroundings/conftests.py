"""The conftest.py files that pytest would load with a team's steps, and so the gate does too.

tests/steps/ours.py  ->  conftest.py, tests/conftest.py and tests/steps/conftest.py
"""

from collections.abc import Iterable
from pathlib import Path

from ..paths import STEPS

CONFTEST = "conftest.py"


def conftests_of(folders: Iterable[Path], project: Path) -> list[Path]:
    """Return those in ``folders``, and above them as far as ``project``. The nearest come last."""
    searched = set()
    for folder in map(Path.resolve, folders):
        searched.add(folder)
        searched.update(up for up in folder.parents if up.is_relative_to(project))
    searched.discard(STEPS)  # the gate loads the suite itself
    return [folder / CONFTEST for folder in sorted(searched) if (folder / CONFTEST).is_file()]
