"""What the name of a bet says. Every word must have its place in this grammar:

    name    = [article] [["bet"] "on"] (kinded | ordinal | counted) ["bet"]
    kinded  = KIND ORDINAL | KIND tail                           Red; the corner of 1 and 5
    ordinal = ORDINAL (KIND tail | NUMBER) [["of"] "numbers"]    the last dozen; 2nd 12
    counted = numbers [KIND]                                     17; the 17/20 split
    tail    = ["bet"] [["on" | "of" | ":" | ","] numbers]
    numbers = ["the"] ["numbers"] ["between"] item {joiner item} ["numbers"]
    item    = number "to" number | number {"-" number}
    number  = ["the"] ["number"] NUMBER
    joiner  = "and" | "," | "," "and" | "/" | "&" | "+" | ":" | a space

Numbers that are joined are exactly those numbers, and "1 to 4" is all of that run. "1-4" and
"between 1 and 4" are the two ends of a block, but with "numbers", or in a list, a run. Letter
case, brackets and quotes make no difference, and "#" is "number".

layout.py then finds the bet that fits.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .kinds import KINDS, THIRDS
from .values import DASHES, QUOTES, zeros_in_figures

_COUNTING = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL = rf"{'|'.join(_COUNTING)}|middle|last|[1-9][0-9]?(st|nd|rd|th)"
_NUMBER = r"00?|[1-9][0-9]{0,8}"
_LAST_NUMBER = 36
_LONGEST_RUN = 100

WORDS = {
    *re.findall("[a-z]{3,}", " ".join(kind.words for kind in KINDS.values())),
    *_COUNTING,
    "middle",
    "last",
}
WORDS |= {"numbers", "evens", "zero", "between", "twelve"}
_SMALL_WORDS = {"the", "a", "an", "on", "of", "to", "and", "up", "st", "nd", "rd", "th"}


class ParsedName(NamedTuple):
    kind: str = ""
    numbers: tuple[str, ...] = ()
    """All the numbers that the bet covers, if they were given so."""
    ends: tuple[str, ...] = ()
    """The two numbers that were typed, where they may be those of a block's ends."""
    which: int | None = None
    """Which of the dozens or the columns, from 1."""


class _Item(NamedTuple):
    numbers: list[str]
    span: str
    """What stands between two numbers that may be a run."""


class Unread(Exception):
    """Says what could not be understood."""


@lru_cache(maxsize=1024)
def read(typed: str) -> ParsedName:
    return _Reader(_tokens(typed)).name()


def has_only_its_words(typed: str) -> bool:
    words = re.findall(r"[^\W\d]+", typed.casefold())
    return all(word in _SMALL_WORDS or {word, word.removesuffix("s")} & WORDS for word in words)


def _tokens(typed: str) -> list[str]:
    text = zeros_in_figures(DASHES.sub("-", typed.casefold()))
    text = re.sub(rf"[()\[\]_{QUOTES}]|(?<=[a-z])-|-(?=[a-z])", " ", text)
    text = text.replace("#", " number ")
    return re.findall(r"[0-9]+(?:st|nd|rd|th)(?![a-z])|[0-9]+|[^\W\d]+|\S", text)


class _Reader:
    """Has a method for each rule."""

    def __init__(self, tokens: list[str]) -> None:
        self._rest = "".join(f"{token} " for token in tokens)

    def name(self) -> ParsedName:
        self._take("the|an?")
        self._take("(bet )?on( the)?")
        if kind := self._kind():
            parsed = self._kinded(kind)
        elif ordinal := self._take(_ORDINAL):
            parsed = self._ordinal(ordinal)
        else:
            parsed = self._counted()
        self._take("bet")
        if self._rest:
            raise self._stuck()
        return parsed

    def _ordinal(self, word: str) -> ParsedName:
        if kind := self._take("|".join(THIRDS)):
            self._take("(of )?numbers(?= (bet )?$)")
            return self._tail(kind)._replace(which=_place(word, among=3))
        size = 12 if self._take("twelve") else int(self._need("2|3|6|12|18"))
        self._take("(of )?numbers")
        last = _place(word, among=_LAST_NUMBER // size) * size
        return ParsedName(numbers=_run(last - size + 1, last))

    def _kinded(self, kind: str) -> ParsedName:
        if kind in THIRDS and (ordinal := self._take(_ORDINAL)):
            return ParsedName(kind, which=_place(ordinal, among=3))
        parsed = self._tail(kind)
        if kind in THIRDS and len(parsed.numbers) == 1 and int(parsed.numbers[0]) <= 12:
            return ParsedName(kind, which=int(parsed.numbers[0]))
        return parsed

    def _tail(self, kind: str) -> ParsedName:
        self._take("bet")
        if self._take("on|of|:|,") or self._rest:
            return self._numbers()._replace(kind=kind)
        return ParsedName(kind)

    def _counted(self) -> ParsedName:
        if self._sees(f"({_NUMBER}) (to|:) 1( bet)?(?= $)"):
            raise Unread("those are odds, which several bets may pay")
        parsed = self._numbers()
        return parsed._replace(kind=self._kind())

    def _numbers(self) -> ParsedName:
        self._take("the")
        is_plural = bool(self._take("numbers"))
        is_between = bool(self._take("between"))
        items = [self._item()]
        while self._take(", and|and|[,/&+:]") or self._sees(_NUMBER):
            items.append(self._item())
        typed = [number for item in items for number in item.numbers]
        if len(typed) > 1:
            is_plural |= bool(self._take("numbers"))
        if len(typed) != 2:
            return ParsedName(numbers=_covered_by(items))
        if is_between:
            items = [_Item(typed, "-")]
        if items[0].span == "-" and not is_plural:
            return ParsedName(ends=_once_each(typed))
        return ParsedName(numbers=_covered_by(items), ends=tuple(typed))

    def _item(self) -> _Item:
        numbers = [self._number()]
        if self._take("to"):
            return _Item([*numbers, self._number()], "to")
        while self._take("-"):
            numbers.append(self._number())
        return _Item(numbers, "-" if len(numbers) == 2 else "")

    def _number(self) -> str:
        self._take("the")
        self._take("number")
        return self._need(_NUMBER)

    def _kind(self) -> str:
        return next((name for name, kind in KINDS.items() if self._take(kind.words)), "")

    def _sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(f"(?:{pattern}) ", self._rest)

    def _take(self, pattern: str) -> str:
        found = self._sees(pattern)
        if found is None:
            return ""
        self._rest = self._rest[found.end() :]
        return found[0].strip()

    def _need(self, pattern: str) -> str:
        if found := self._take(pattern):
            return found
        raise self._stuck()

    def _stuck(self) -> Unread:
        if self._rest:
            return Unread(f'"{self._rest.split()[0]}" is not understood there')
        return Unread("it does not say which bet")


def _place(ordinal: str, among: int) -> int:
    if ordinal == "last":
        return among
    if ordinal == "middle" and among % 2 == 0:
        raise Unread("there is no middle one")
    if ordinal == "middle":
        return among // 2 + 1
    return _COUNTING.index(ordinal) + 1 if ordinal in _COUNTING else int(ordinal[:-2])


def _covered_by(items: list[_Item]) -> tuple[str, ...]:
    covered: list[str] = []
    for item in items:
        covered += _run_between(item.numbers) if item.span else item.numbers
    return _once_each(covered)


def _run_between(ends: list[str]) -> tuple[str, ...]:
    first, last = sorted(map(int, ends))
    if "00" in ends or not 0 < last - first < _LONGEST_RUN:
        raise Unread("that is no run of numbers")
    return _run(first, last)


def _run(first: int, last: int) -> tuple[str, ...]:
    return tuple(map(str, range(first, last + 1)))


def _once_each(numbers: list[str]) -> tuple[str, ...]:
    if len(set(numbers)) < len(numbers):
        raise Unread("it has a number twice")
    return tuple(numbers)
