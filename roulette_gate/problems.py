"""What is wrong, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

GATE = "roulette-gate"
"""Stands for the file in a problem that belongs to the run as a whole."""


class Problem(NamedTuple):
    file: str
    line: int | None
    cause: str

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


class Unusable(Exception):
    """Something cannot be used at all."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        self.problem = Problem(file, line, cause)


def shown(path: str | Path) -> str:
    """Name a file from the current folder if it lies there, and otherwise in full."""
    path, here = Path(path), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def offer(typed: str, known: Iterable[str]) -> str:
    """Return the end of a message that offers the nearest of ``known``, if any is near."""
    folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(typed.casefold(), folded, n=1, cutoff=0.4)
    return f'; did you mean "{folded[nearest[0]]}"?' if nearest else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
