"""Where the book's bets lie, as far as is needed to tell which of them a name means.

No check takes an expected value from here: what a bet covers is for the wheel to say.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .kinds import EVEN_MONEY, INSIDE_BY_SIZE, KINDS, THIRDS
from .name_grammar import ParsedName

_NO_ENDS = ("five", "straight")
_NO_ENDS_ALONE = (*_NO_ENDS, "column")
"""Nobody calls a column "1-34"."""


class Block(NamedTuple):
    name: str
    kind: str
    numbers: tuple[str, ...]
    which: int | None = None


def in_order(numbers: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(numbers, key=lambda number: (int(number), number)))


def _name(kind: str, numbers: tuple[str, ...]) -> str:
    return numbers[0] if kind == "straight" else f"{kind.title()} {'-'.join(numbers)}"


def _labels(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(str, numbers))


def _inside_blocks(kind: str, wide: int, deep: int) -> Iterator[Block]:
    firsts = [3 * row + column + 1 for row in range(13 - deep) for column in range(4 - wide)]
    for first in firsts:
        numbers = _labels(first + 3 * y + x for y in range(deep) for x in range(wide))
        yield Block(_name(kind, numbers), kind, numbers)


def _blocks() -> Iterator[Block]:
    for zero in "0", "00":
        yield Block(zero, "straight", (zero,))
    for kind in INSIDE_BY_SIZE.values():
        for wide, deep in KINDS[kind].shapes:
            yield from _inside_blocks(kind, wide, deep)
    yield Block("Five Bet", "five", ("0", "00", "1", "2", "3"))
    for n in 1, 2, 3:
        yield Block(f"Dozen {n}", "dozen", _labels(range(12 * n - 11, 12 * n + 1)), n)
        yield Block(f"Column {n}", "column", _labels(range(n, 37, 3)), n)
    yield Block("Low", "low", _labels(range(1, 19)))
    yield Block("High", "high", _labels(range(19, 37)))
    for kind in "red", "black", "odd", "even":  # these are known by their names alone
        yield Block(kind.title(), kind, ())


BLOCKS = list(_blocks())
OUTSIDE = [block.name for block in BLOCKS if block.kind in (*THIRDS, *EVEN_MONEY)]


def fitting(parsed: ParsedName) -> list[str]:
    """Return the bets that fit every word of a name."""
    parsed = parsed._replace(numbers=in_order(parsed.numbers), ends=in_order(parsed.ends))
    return [block.name for block in BLOCKS if _fits(block, parsed)]


def _fits(block: Block, parsed: ParsedName) -> bool:
    if parsed.kind not in ("", block.kind) or parsed.which not in (None, block.which):
        return False
    if not (parsed.numbers or parsed.ends) or parsed.numbers == block.numbers != ():
        return True
    if parsed.kind:
        return block.kind not in _NO_ENDS and _has_ends(block, parsed)
    return not parsed.numbers and block.kind not in _NO_ENDS_ALONE and _has_ends(block, parsed)


def _has_ends(block: Block, parsed: ParsedName) -> bool:
    return bool(parsed.ends) and parsed.ends == block.numbers[:1] + block.numbers[-1:]


def perhaps(parsed: ParsedName) -> list[str]:
    """For a name that fits no one bet, return the smallest bets that hold all its numbers."""
    typed = set(parsed.ends or parsed.numbers)
    of_kind = [block for block in BLOCKS if parsed.kind in ("", block.kind)]
    holding = [block for block in of_kind if typed and typed <= set(block.numbers)]
    smallest = min((len(block.numbers) for block in holding), default=0)
    return [block.name for block in holding if len(block.numbers) == smallest]


def is_clear(parsed: ParsedName) -> bool:
    """Tell whether a name means one bet, or else one that plainly is not in this layout."""
    if fits := fitting(parsed):
        return len(fits) == 1
    return not parsed.kind or supposed_name(parsed) is not None


def supposed_name(parsed: ParsedName) -> str | None:
    """Return what the book would call a bet that its table lacks, such as Split 3-4."""
    numbers = in_order(parsed.numbers or parsed.ends)
    if parsed.which is not None:
        return None if numbers else f"{parsed.kind.title()} {parsed.which}"
    if parsed.kind and perhaps(parsed):  # "corner 1" may be short for one that is there
        return None
    kind = parsed.kind or INSIDE_BY_SIZE.get(len(numbers), "")
    if kind not in INSIDE_BY_SIZE.values() or (kind == "straight") != (len(numbers) == 1):
        return None
    return _name(kind, numbers)
