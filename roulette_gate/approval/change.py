"""One difference between the approved specification and the present one."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ..model.problems import Category, Problem, some_of
from ..paths import Place
from .rows import Cells, RowChange


class Change(NamedTuple):
    """Something that was removed, changed or added. What is not there on one side is empty."""

    place: Place
    message: str
    before: str = ""
    after: str = ""
    rows: tuple[RowChange, ...] = ()
    label: str = ""
    """The field of a requirement that it is in."""

    def cause(self, most: int | None = None) -> str:
        """Return the message with every row, or with the first ``most``."""
        if not self.rows:
            return self.message
        rows = list(map(_row_in_words, self.rows))
        return f"{self.message}: {some_of(rows, most or len(rows))}"

    @property
    def verb(self) -> str:
        had = self.before or any(row.before for row in self.rows)
        has = self.after or any(row.after for row in self.rows)
        if not had:
            return "added"
        return "changed" if has else "removed"

    @property
    def problem(self) -> Problem:
        return Problem(*self.place, self.cause(), Category.CHANGE, brief=self.cause(3))


def reworded(place: Place, what: str, before: str, after: str) -> Change:
    message = f"{what} was changed from {_quoted(before)} to {_quoted(after)}"
    return Change(place, message, before, after)


def changed_steps(old: list[str], new: list[str], place: Place, owner: str) -> Iterator[Change]:
    edits = SequenceMatcher(None, old, new).get_opcodes()
    for edit, old_start, old_end, new_start, new_end in edits:
        if edit != "equal":
            before = "; ".join(old[old_start:old_end])
            after = "; ".join(new[new_start:new_end])
            yield reworded(place, f"a step of {owner}", before, after)


def _quoted(text: str) -> str:
    return f'"{text}"' if text else "nothing"


def _row_in_words(row: RowChange) -> str:
    if row.before and row.after:
        return f"from {_written(row.before)} to {_written(row.after)}"
    return _written(row.before or row.after)


def _written(row: Cells) -> str:
    named = (f"{column}: {cell}" for column, cell in row.items())
    return f"[{' | '.join(named)}]"
