"""A step of an outline as it was written, and the way back to that from one row's words.

"a bet of <a> wons <b>", whose first row gets the hint "a bet of 1 wins 2"
    ->  the hint "a bet of <a> wins <b>"
"""

import re
from collections import defaultdict
from typing import NamedTuple

from ..model.specification import PLACEHOLDER, fill_placeholders


class Template(NamedTuple):
    written: str
    cells: tuple[tuple[str, str], ...] = ()
    """The column and the value, for each placeholder."""

    @property
    def filled(self) -> str:
        return fill_placeholders(self.written, dict(self.cells))

    def with_placeholders(self, hint: str) -> str | None:
        """Put the placeholders back into a rewording of ``filled``; None if one has no place."""
        if not self.cells:
            return hint
        longest_first = sorted({value for _, value in self.cells}, key=len, reverse=True)
        value = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
        spellings = self._spellings(value)
        restored = value.sub(lambda found: (spellings[found[0]] or [found[0]]).pop(0), hint)
        return None if any(spellings.values()) else restored

    def _spellings(self, value: re.Pattern[str]) -> dict[str, list[str]]:
        """Return how each occurrence of a value is written: as a placeholder, or as itself."""
        cells = dict(self.cells)
        spellings = defaultdict(list)
        for index, piece in enumerate(
            PLACEHOLDER.split(self.written)
        ):  # by turns: text, a placeholder's name
            if index % 2 and piece in cells:
                spellings[cells[piece]].append(f"<{piece}>")
            else:
                for literal in value.findall(piece):
                    spellings[literal].append(literal)
        return spellings

    def ending_for(self, ending: str) -> str:
        """Return how the last words of ``filled`` are written."""
        words = self.written.removesuffix(".").split(" ")
        for start in reversed(range(len(words))):
            written = " ".join(words[start:])
            if fill_placeholders(written, dict(self.cells)) == ending:
                return written
        return ending


def template_of(written: str, row: dict[str, str]) -> Template:
    return Template(
        written,
        tuple(
            (placeholder, row[placeholder])
            for placeholder in PLACEHOLDER.findall(written)
            if placeholder in row
        ),
    )
