"""Limits far above real use, and the one way that a user's file is read."""

import re
from pathlib import Path

from roulette_bdd import feature_files

from ..model.problems import Unusable

FILE_BYTES = 1_000_000
TOTAL_BYTES = 10_000_000
APPROVAL_BYTES = 100_000_000
CASES = 20_000
STEPS = 200_000
FILLED_CHARACTERS = 50_000_000
"""The total of every case's name and steps, with Backgrounds and filled placeholders."""
LINE_CHARACTERS = 1_000
"""The length of a heading, step or row. Descriptions and comments may run on."""

_NOT_UTF8 = 'this file is not UTF-8 text; in your editor, use "Save as" with the encoding UTF-8'


def read_text(path: Path, file: str) -> str:
    """Return the text of ``path``, which messages call ``file``."""
    text = read_with_conflicts(path, file, FILE_BYTES)
    if line := conflict_line(text):
        cause = "a merge has left a conflict here; keep what is meant, and remove the markers"
        raise Unusable(file, line, cause)
    return text


def conflict_line(text: str) -> int | None:
    """Return the line of git's first marker. A row of = alone may underline a title."""
    marker = re.search(r"(?m)^[ \t]*(<{7,}|>{7,})( |$)", text)
    return text.count("\n", 0, marker.start()) + 1 if marker else None


def read_with_conflicts(path: Path, file: str, most: int) -> str:
    if not path.is_file():
        raise Unusable(file, None, "there is no such file")
    try:
        if path.stat().st_size > most:
            raise Unusable(file, None, f"a file may hold {most:,} bytes at most; split it")
        text = path.read_text(feature_files.ENCODING)
    except OSError as error:
        raise Unusable(file, None, f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise Unusable(file, error.object.count(b"\n", 0, error.start) + 1, _NOT_UTF8) from None
    if "\0" in text[:2]:  # UTF-16 without its mark is valid UTF-8, and unreadable
        raise Unusable(file, 1, _NOT_UTF8)
    return text
