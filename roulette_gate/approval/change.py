"""One difference between the approved specification and the present one."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from roulette_bdd.failures import Place

from ..model.problems import Category, Problem, some_of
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
    outline: str = ""
    """For edited rows, the name of their outline."""

    def cause(self, most: int | None = None) -> str:
        """Return the message with every row, or with the first ``most``."""
        if not self.rows:
            return self.message
        rows = list(map(_row_change_in_words, self.rows))
        return f"{self.message}: {some_of(rows, most or len(rows))}"

    @property
    def verb(self) -> str:
        had = self.before or any(row.before for row in self.rows)
        has = self.after or any(row.after for row in self.rows)
        if not had:
            return "added"
        return "changed" if has else "removed"

    @property
    def is_one_line(self) -> bool:
        """Whether it is an edit of the line at its place, and of no other."""
        if self.rows:
            return len(self.rows) == 1 and bool(self.rows[0].after)
        return bool(self.after) and self.after != self.before

    @property
    def as_approved(self) -> str:
        """What stood in that one line, in words."""
        text = row_in_words(self.rows[0].before) if self.rows else self.before
        return f'approved as "{text}"' if text else "added since the approval"

    @property
    def problem(self) -> Problem:
        return Problem(*self.place, self.cause(), Category.CHANGE, brief=self.cause(3))


def reworded(place: Place, what: str, before: str, after: str) -> Change:
    message = f"{what} was changed from {_quoted(before)} to {_quoted(after)}"
    return Change(place, message, before, after)


def changed_steps(
    old: list[str], new: list[str], places: list[Place], heading: Place, owner: str
) -> Iterator[Change]:
    """``places`` are those of the ``new`` steps. A step that was removed is told at ``heading``."""
    for removed, added in _edits(old, new):
        place = places[added.start] if new[added] else heading
        yield reworded(place, f"a step of {owner}", "; ".join(old[removed]), "; ".join(new[added]))


def _edits(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    """Where as many steps came as went, each is an edit of its own."""
    opcodes = SequenceMatcher(None, old, new).get_opcodes()
    for opcode, old_start, old_end, new_start, new_end in opcodes:
        if opcode == "replace" and old_end - old_start == new_end - new_start:
            for was, now in zip(range(old_start, old_end), range(new_start, new_end), strict=True):
                yield slice(was, was + 1), slice(now, now + 1)
        elif opcode != "equal":
            yield slice(old_start, old_end), slice(new_start, new_end)


def _quoted(text: str) -> str:
    return f'"{text}"' if text else "nothing"


def _row_change_in_words(row: RowChange) -> str:
    if row.before and row.after:
        return f"from {row_in_words(row.before)} to {row_in_words(row.after)}"
    return row_in_words(row.before or row.after)


def row_in_words(row: Cells) -> str:
    named = (f"{column}: {cell}" for column, cell in row.items())
    return f"[{' | '.join(named)}]"
