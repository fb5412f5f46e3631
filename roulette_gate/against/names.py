"""Work out which of the book's bets each of a solution's outcomes is meant to be."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..table import TableBet

_SYNONYMS = {"first": "1", "second": "2", "third": "3", "zero": "0"}
_FILLER = {"bet", "straight", "up", "number", "single", "to", "st", "nd", "rd"}


class _Name(NamedTuple):
    words: frozenset[str]
    numbers: frozenset[str]


def book_names(theirs: Mapping[str, TableBet], book: Mapping[str, TableBet]) -> dict[str, str]:
    """Give each of their names the book's: by the name where that is plain, else by its numbers.

    A plain name outranks the numbers, or Red and Black swapped would pass as each other.
    """
    read = {name: _read(name) for name in [*theirs, *book]}
    # Where dozens or columns count from 0, their "Dozen 1" is not the book's.
    from_zero = {read[name].words for name in theirs if read[name].numbers == {"0"}}
    from_zero &= {read[name].words for name in book if read[name].words}
    covers = {name: set(bet.numbers) for name, bet in book.items()}
    pairs = []
    for name, bet in theirs.items():
        cover = set(bet.numbers)
        for ours, wanted in covers.items():
            named = read[name].words not in from_zero and _names(read[name], read[ours], wanted)
            overlap = len(cover & wanted) / len(cover | wanted)
            if named or overlap > 0.5 or (overlap and bet.odds == book[ours].odds):
                pairs.append((named, overlap, name == ours, name, ours))
    found: dict[str, str] = {}
    taken = set()
    for *_, name, ours in sorted(pairs, reverse=True):
        if name not in found and ours not in taken:
            found[name] = ours
            taken.add(ours)
    return {name: found.get(name, f"{name} (extra)" if name in book else name) for name in theirs}


def _read(name: str) -> _Name:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower().replace("even money", "")
    tokens = {_SYNONYMS.get(token, token) for token in re.findall(r"[^\W\d_]+|\d+", spaced)}
    numbers = frozenset(filter(str.isdecimal, tokens))
    return _Name(frozenset(word.removesuffix("s") for word in tokens - numbers) - _FILLER, numbers)


def _names(theirs: _Name, ours: _Name, cover: set[str]) -> bool:
    """Tell whether their name plainly means our bet, which covers ``cover``."""
    if ours.words and ours.words <= theirs.words:
        return not ours.numbers or ours.numbers == theirs.numbers
    if theirs.words:
        return False
    ends = {min(cover, key=int), max(cover, key=int)}
    is_run = len(cover) > 6 and len(cover) == max(map(int, ends)) - min(map(int, ends)) + 1
    return theirs.numbers == cover or (is_run and theirs.numbers == ends)  # "1,2" or "1-18"
