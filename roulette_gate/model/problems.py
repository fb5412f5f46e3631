"""What is wrong and where, and the small helpers that word it."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple

from roulette_bdd import spelling
from roulette_bdd.failures import Place

GATE = "roulette-gate"
"""Stands for the file in a problem that belongs to the run as a whole."""


_LONGEST_WORD = 100


class Category(Enum):
    UNUSABLE = auto()
    """The run cannot be trusted at all. Any other problem only fails it."""
    SCENARIO = auto()
    CHANGE = auto()
    """Something approved has changed."""
    COVERAGE = auto()
    RUN = auto()
    """Whatever else fails the run as a whole."""


class StepShape(NamedTuple):
    """What a function for a step must match and take."""

    kind: str
    written: str
    columns: tuple[str, ...]
    """The placeholders in ``written`` that stand for values."""
    attachments: frozenset[str]
    """pytest-bdd's arguments datatable and docstring, where the step has those."""


class MissingStep(NamedTuple):
    """A step that no definition matches, and that may be one to write."""

    text: str
    """With its keyword."""
    hint: str
    """The end of the problem's cause, if that offers a known step."""
    shape: StepShape


class Problem(NamedTuple):
    file: str
    line: int | None
    cause: str
    category: Category = Category.UNUSABLE
    code: Place | None = None
    """The line of the judged code that led to it, which ``cause`` also names."""
    brief: str = ""
    """A shorter ``cause``, for the terminal."""
    missing_step: MissingStep | None = None
    stops: int = 0
    """How many cases it stops, if that is more than one."""
    guess: str = ""
    """The end of ``cause``, if that is advice which the approval may better."""

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    def stopping(self, cases: int) -> "Problem":
        if cases < 2:
            return self
        return self._replace(cause=f"{self.cause} (it stops {cases:,} scenarios)", stops=cases)

    def __str__(self) -> str:
        return f"{self.place}: {self.brief or self.cause}"


class Unusable(Exception):
    """Something cannot be used at all."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.problem = Problem(file, line, cause)


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Return the end of a message, if ``typed`` is one of ``known`` misspelt."""
    typed = typed.casefold()
    folded = {name.casefold(): name for name in known}
    typos = [name for name in folded if spelling.is_typo(typed, name)]
    near = get_close_matches(typed, folded, n=1, cutoff=0.85) or typos
    return f'; did you mean "{folded[near[0]]}"?' if near else ""


class Speller:
    """Offers corrections for any number of typos, and stops once it has searched enough."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._comparisons_left = 30_000

    def did_you_mean(self, typed: str) -> str:
        if self._comparisons_left <= 0 or len(typed) > _LONGEST_WORD:
            return ""
        self._comparisons_left -= len(self._known)
        return did_you_mean(typed, self._known)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def were(number: int, noun: str) -> str:
    return f"{count(number, noun)} {'was' if number == 1 else 'were'}"


def some_of(items: Sequence[str], most: int = 3) -> str:
    """List the first few, and count the rest."""
    more = f", and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out characters that XML forbids, or that would steer a terminal or a browser."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
