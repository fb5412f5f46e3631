"""The values in a sentence: how people type them, and how messages write them."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

MAX_DIGITS = 30
MAX_SPINS = 100_000

LABELS = [*map(str, range(37)), "00"]
"""What is printed on the bins, by position. Labels stay text, because int("00") is 0."""

_DASHES = re.compile(" ?[-\u2010-\u2015\u2212] ?")
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"


class Mistake(Exception):
    """The scenario is at fault, not the library."""


def whole(text: str) -> int:
    number = _DASHES.sub("-", text)
    if not re.fullmatch(r"0|-?[1-9]([0-9]*|[0-9]{0,2}(,[0-9]{3})+)", number):
        raise Mistake(f'"{text}" is not a whole number; write one like 25, 1000 or 1,000')
    if sum(map(str.isdigit, number)) > MAX_DIGITS:
        raise Mistake(f"a number may have at most {MAX_DIGITS} digits")
    return int(number.replace(",", ""))


def money(text: str) -> int:
    return whole(re.sub(r"^(\D?)\$ ?", r"\1", text))


def spins(text: str) -> int:
    count = whole(text)
    if not 1 <= count <= MAX_SPINS:
        raise Mistake(f"a step may spin from 1 to {MAX_SPINS:,} times, not {count:,}")
    return count


def odds(text: str) -> int:
    match = re.fullmatch(r"(\S+?)(?: ?: ?| to )1", text, re.IGNORECASE)
    if not match:
        raise Mistake(f'"{text}" is not odds to 1; write them like 17:1')
    return whole(match[1])


def label(text: str) -> str:
    number = unquoted(text)
    if number not in LABELS:
        raise Mistake(f'there is no number "{number}" on the wheel; it has 0, 00 and 1 to 36')
    return number


def labels(text: str) -> list[str]:
    """Read a list such as "0, 00 and 1-3", in the order written."""
    found = []
    for item in re.split(r",? and | ?, ?| ", _DASHES.sub("-", text.lower()).replace(" to ", "-")):
        first, dash, last = item.partition("-")
        if not dash:
            found.append(label(item))
        elif "00" not in (first, last) and int(label(first)) < int(label(last)):
            found += LABELS[int(first) : int(last) + 1]
        else:
            raise Mistake(f'"{item}" is not a run of numbers; write one like 1-18')
    return found


def positions(text: str) -> list[int]:
    """Read one position, or a run such as "1 to 36"."""
    first, to, last = _DASHES.sub(" to ", text.lower()).partition(" to ")
    start, stop = whole(first), whole(last if to else first)
    if not 0 <= start <= stop < len(LABELS):
        raise Mistake(f'"{text}" is not within positions 0 to 37')
    return list(range(start, stop + 1))


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def name(text: str) -> str:
    """Read the name of a bet; ``name_key`` says which names are the same."""
    return _DASHES.sub("-", unquoted(re.sub("(?i)^the ", "", text)).strip())


def names(text: str) -> list[str]:
    return [name(item) for item in re.split("(?i),? and |, ", text)]


def name_key(text: str) -> str:
    """Fold case, and let "a Five bet of 10" mean the Five Bet."""
    return text.casefold().removesuffix(" bet")


def written(numbers: Iterable[str]) -> str:
    """Write a set of labels as a croupier would: "0, 00, 1-3"."""
    given = set(numbers)
    parts: list[str] = [zero for zero in ("0", "00") if zero in given]
    for inside, group in groupby(LABELS[1:37], given.__contains__):
        run = list(group)
        if inside:
            parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts) or "nothing"


class Slot(NamedTuple):
    """A gap in a sentence. The pattern is loose, so that ``read`` can say what is wrong."""

    pattern: str
    read: Callable[[str], object]


_NUMBER = r"\S+(?: \d\S*)*"
_QUOTED = f"[{_QUOTES}].*?[{_QUOTES}]"

SLOTS = {
    **dict.fromkeys(["stake", "amount"], Slot(_NUMBER, money)),
    **dict.fromkeys(["seed", "count", "position", "least", "most"], Slot(_NUMBER, whole)),
    **dict.fromkeys(["odds", "other_odds"], Slot(r"\S+(?: to \S+| ?: ?\S+)?", odds)),
    **dict.fromkeys(["bet", "other"], Slot(".+?", name)),
    "bets": Slot(".+?", names),
    "spins": Slot(_NUMBER, spins),
    "number": Slot(r"\S+", label),
    "numbers": Slot(".+?", labels),
    "positions": Slot(".+?", positions),
    "exact": Slot(_QUOTED, unquoted),
}
