"""The values in a sentence: how people type them, and how messages write them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from .failures import mistake

MAX_DIGITS = 30
MAX_SPINS = 100_000

LABELS = [*map(str, range(37)), "00"]
"""What is printed on the bins, by position. Labels stay text, because int("00") is 0."""

QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"
MONEY_WORDS = "(?:chip|dollar|pound|euro)s?"
ZERO_WORDS = "(?:double[ -]|single[ -])?zero"

DASHES = re.compile(" ?[-\u2010-\u2015\u2212] ?")
_QUOTED_OR_SPACES = re.compile(
    "([\"\u201c\u201e].{0,1000}?[\"\u201c\u201d]|\\B['\u2018].{0,1000}?['\u2019]\\B)| +"
)
_CURRENCY = "[$\u00a3\u20ac]"


def single_spaced(text: str) -> str:
    """Make each run of spaces one space, except in quotes."""
    return _QUOTED_OR_SPACES.sub(lambda found: found[1] or " ", text)


def outside_quotes(text: str) -> str:
    return _QUOTED_OR_SPACES.sub(" ", text)


def whole(text: str) -> int:
    number = DASHES.sub("-", text)
    if not re.fullmatch(r"0|-?[1-9]([0-9]*|[0-9]{0,2}(,[0-9]{3})+)", number):
        raise mistake(f'"{text}" is not a whole number; write one like 25, 1000 or 1,000')
    if sum(map(str.isdigit, number)) > MAX_DIGITS:
        raise mistake(f"a number may have at most {MAX_DIGITS} digits")
    return int(number.replace(",", ""))


def money(text: str) -> int:
    return whole(_figures(text))


def any_money(text: str) -> int | float:
    """Read an amount that may have pence or cents, to see it refused."""
    figures = _figures(text)
    if re.fullmatch(r"-?[0-9]{1,9}\.[0-9]{1,2}", figures):
        return float(figures)
    return whole(figures)


def _figures(amount: str) -> str:
    units = rf"(?i)^(\D?){_CURRENCY} ?| ?{_CURRENCY}$| {MONEY_WORDS}$"
    bare = re.sub(units, r"\1", unquoted(amount))
    return "0" if bare.lower() == "nothing" else bare.removesuffix(".00")


def spins(text: str) -> int:
    if not 1 <= (count := whole(text)) <= MAX_SPINS:
        raise mistake(f"a step may spin from 1 to {MAX_SPINS:,} times, not {count:,}")
    return count


def odds(text: str) -> int:
    if text.lower() in ("even money", "evens"):
        return 1
    if not (match := re.fullmatch(r"(?i)(\S+?)(?: ?[:/] ?|[ -]to[ -])1", text)):
        raise mistake(f'"{text}" is not odds to 1; write them like 17:1')
    return whole(match[1])


def zeros_in_figures(text: str) -> str:
    text = re.sub(r"(?i)\bdouble[ -]zero\b", "00", text)
    return re.sub(r"(?i)\b(single[ -])?zero\b", "0", text)


def label(text: str) -> str:
    if (number := zeros_in_figures(unquoted(text))) not in LABELS:
        raise mistake(f'there is no number "{number}" on the wheel; it has 0, 00 and 1 to 36')
    return number


def number(text: str) -> str:
    return label(text.lower().removeprefix("the ").removeprefix("number "))


def labels(text: str) -> list[str]:
    """Read a list such as "0, 00 and 1-3", in the order written."""
    found = []
    figures = DASHES.sub("-", zeros_in_figures(text).lower()).replace(" to ", "-")
    for item in re.split(r",? and | ?, ?| ", figures):
        first, dash, last = item.partition("-")
        if not dash:
            found.append(label(item))
        elif "00" not in (first, last) and int(label(first)) < int(label(last)):
            found += LABELS[int(first) : int(last) + 1]
        else:
            raise mistake(f'"{item}" is not a run of numbers; write one like 1-18')
    return found


def several_labels(text: str) -> list[str]:
    found = labels(text)
    if len(found) < 2:
        raise mistake(f'"{text}" may be a number or a count; write "{text} is" or "{text} numbers"')
    return found


def positions(text: str) -> list[int]:
    """Read one position, or a run such as "1 to 36"."""
    first, to, last = DASHES.sub(" to ", text.lower()).partition(" to ")
    start = whole(first)
    stop = whole(last) if to else start
    if not 0 <= start <= stop < len(LABELS):
        raise mistake(f'"{text}" is not within positions 0 to 37')
    return list(range(start, stop + 1))


def unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
    return text[1:-1] if is_quoted else text


def as_new_text(name: Any) -> Any:
    """Return an equal name that is another object, as one typed by a user would be."""
    return "".join(list(name)) if type(name) is str else name


def written(numbers: Iterable[str]) -> str:
    """Write a set of labels as a croupier would: "0, 00, 1-3"."""
    given = set(numbers)
    pieces: list[str] = [zero for zero in ("0", "00") if zero in given]
    for inside, group in groupby(LABELS[1:37], given.__contains__):
        run = list(group)
        if inside:
            pieces += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(pieces) or "nothing"
