"""What the reports say beside a step."""

from typing import NamedTuple

from roulette_bdd.notes import Note


class Override(NamedTuple):
    """A team's step runs in place of a built-in one."""

    overrides: str
    """The built-in sentence."""
    definition: str
    """The file and line of the team's step."""

    def __str__(self) -> str:
        return f"The step in {self.definition} overrides the built-in \u201c{self.overrides}\u201d"


class StepNote(NamedTuple):
    step: int
    """An index into the case's steps."""
    note: Note | Override
