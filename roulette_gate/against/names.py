"""Work out which of the book's bets each of a solution's outcomes is meant to be.

A plain name decides. Without one, the bet with just those numbers does, and failing that, of the
bets with those odds, the one that shares most.

    "RED", on the black numbers      ->  Red, which then fails
    "Trio", on 1, 2 and 3, at 12:1   ->  Street 1-2-3, which then fails for its odds
    "Box", on 2 to 6, at 8:1         ->  Corner 2-3-5-6, and not Line 1-2-3-4-5-6
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from roulette_bdd import bet_names
from roulette_bdd.kinds import INSIDE_BY_SIZE

from ..model.problems import some_of
from ..model.table import TableBet

Table = Mapping[str, TableBet]
Meanings = dict[str, set[str]]

_SYNONYMS = {"first": "1", "second": "2", "third": "3", "zero": "0"}
_FILLER = {"bet", "straight", "up", "number", "single", "to", "st", "nd", "rd"}
_TRUSTED_SHARE = 0.75


class Naming(NamedTuple):
    book_name_of: dict[str, str]
    """The book's name for each of the solution's; for an extra bet, a name that the book lacks."""
    causes: dict[str, str]
    """Why a bet of the book's is not there as one outcome, where that is plain."""
    involved: dict[str, str]
    """For each of those bets, one of the solution's names that is involved."""
    misnamed: dict[str, str]
    """The solution's name for each bet that covers the right numbers, and is called by others."""


class _Name(NamedTuple):
    words: frozenset[str]
    numbers: frozenset[str]


def match_names(own: Table, book: Table) -> Naming:
    """Match by the name where that is plain, and else by the numbers covered.

    A plain name outranks the numbers, or Red and Black swapped would pass as each other.
    """
    meanings = _plain_meanings(own, book)
    naming = Naming({}, {}, {}, {})
    clashing: set[str] = set()
    for bet, names, cause in _name_clashes(own, book, meanings):
        naming.causes[bet] = cause
        naming.involved[bet] = names[0]
        clashing.update(names)
    free = {name: bet for name, bet in own.items() if name not in clashing}
    wanted = {name: bet for name, bet in book.items() if name not in naming.causes}
    naming.book_name_of.update(_best_pairs(free, wanted, meanings))
    for name, bet in naming.book_name_of.items():
        if _is_misnamed(own[name], book[bet]):
            naming.misnamed[bet] = name
    taken = set(book)
    for name in sorted(own.keys() - naming.book_name_of.keys()):
        naming.book_name_of[name] = _spare_name(own[name], name in clashing, book, taken)
        taken.add(naming.book_name_of[name])
    return naming


def _best_pairs(own: Table, book: Table, meanings: Meanings) -> dict[str, str]:
    """Give each of the book's bets to the one outcome that is most surely meant for it."""
    covers = {name: set(bet.numbers) for name, bet in book.items()}
    pairs = []
    for name in own:
        cover = set(own[name].numbers)
        for bet, wanted in covers.items():
            is_named = bet in meanings[name]
            if not is_named and cover.isdisjoint(wanted):
                continue
            overlap = len(cover & wanted) / len(cover | wanted)
            pays_alike = own[name].odds == book[bet].odds
            if is_named or overlap > 0.5 or pays_alike:
                likeness = is_named, overlap == 1, pays_alike, overlap, name == bet
                pairs.append((likeness, name, bet))
    matched: dict[str, str] = {}
    taken = set()
    for _, name, bet in sorted(pairs, reverse=True):
        if name not in matched and bet not in taken:
            matched[name] = bet
            taken.add(bet)
    return matched


def _is_misnamed(own: TableBet, meant: TableBet) -> bool:
    """A kind with all its numbers says which bet it is. "Street 2" and "Split 1 +3" only count."""
    parsed = _read(own.name)
    is_in_full = parsed.words == {INSIDE_BY_SIZE.get(len(parsed.numbers))} and "+" not in own.name
    numbers = {str(int(number)) for number in parsed.numbers}
    is_right_bet = set(own.numbers) == set(meant.numbers) and len(numbers) == len(meant.numbers)
    return is_in_full and is_right_bet and numbers != set(meant.numbers)


def _spare_name(bet: TableBet, has_name_clash: bool, book: Table, taken: set[str]) -> str:
    """A split that wraps round the layout must be found as "Split 3-4", whatever it is called."""
    choices = [bet.name, f"{bet.name} (extra)"]
    size = len(bet.numbers)
    shapes = {(len(each.numbers), each.odds) for each in book.values()}
    is_block = size > 1 and size in INSIDE_BY_SIZE and (size == 2 or (size, bet.odds) in shapes)
    if is_block and not has_name_clash:
        choices.insert(
            0, bet_names.book_name(" ".join([INSIDE_BY_SIZE[size], *bet.numbers])) or bet.name
        )
    return next(choice for choice in choices if choice not in taken)


def _plain_meanings(own: Table, book: Table) -> Meanings:
    """Return the bets that each name plainly means.

    Names of one pattern are believed together or not at all: "2 (+3)" is not Split 2-3, and where
    dozens count from 0, "Dozen 1" is not the book's.
    """
    read = {name: _read(name) for name in [*own, *book]}
    covers = {name: set(bet.numbers) for name, bet in book.items()}
    odds_of = {frozenset(bet.numbers): bet.odds for bet in book.values()}
    meanings = {}
    patterns = defaultdict(list)
    for name, bet in own.items():
        meant = {other for other in book if _means(read[name], read[other], covers[other])}
        if odds_of.get(frozenset(bet.numbers)) == bet.odds:  # it is a right bet of some kind
            meant = {other for other in meant if book[other].odds == bet.odds}
        meanings[name] = meant
        patterns[re.sub(r"\d+", "#", name)].append(name)
    for names in patterns.values():
        if sum(bool(meanings[name]) for name in names) < _TRUSTED_SHARE * len(names):
            meanings |= {name: set() for name in names}
    return meanings


def _name_clashes(
    own: Table, book: Table, meanings: Meanings
) -> Iterator[tuple[str, list[str], str]]:
    """Yield each bet that has many names, or shares one, with those names and what is wrong.

    A name that plainly means another bet has no part in that.
    """
    strays = _inexact(own, book)
    missing = _inexact(book, own)
    for bet, wanted in missing.items():
        inside = [name for name, cover in strays.items() if cover < wanted]
        pieces = [name for name in inside if own[name].odds == book[bet].odds]
        named = [name for name in pieces if bet in meanings[name]]
        pieces = sorted(named or (name for name in pieces if not meanings[name]))
        if sorted(number for name in pieces for number in strays[name]) == sorted(wanted):
            listed = some_of([f'"{name}"' for name in pieces], 2)
            cause = f"{bet} is split over {len(pieces)} outcomes ({listed}), and should be one"
            yield bet, pieces, cause
    for name, cover in strays.items():
        inside = [bet for bet, wanted in missing.items() if wanted < cover]
        bets = [bet for bet in inside if book[bet].odds == own[name].odds]
        means_another = meanings[name] and meanings[name].isdisjoint(bets)
        if not means_another and {number for bet in bets for number in missing[bet]} == cover:
            cause = f'{len(bets)} bets ({some_of(bets)}) share one name, "{name}"'
            yield from ((bet, [name], f"{cause}; give each its own") for bet in bets)


def _inexact(table: Table, other: Table) -> dict[str, set[str]]:
    """Return the cover of each bet in ``table`` that has no equal in ``other``."""
    equals = {(frozenset(bet.numbers), bet.odds) for bet in other.values()}
    bets = (bet for bet in table.values() if (frozenset(bet.numbers), bet.odds) not in equals)
    return {bet.name: set(bet.numbers) for bet in bets}


def _read(name: str) -> _Name:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower().replace("even money", "")
    tokens = {_SYNONYMS.get(token, token) for token in re.findall(r"[^\W\d_]+|\d+", spaced)}
    numbers = frozenset(filter(str.isdecimal, tokens))
    return _Name(frozenset(word.removesuffix("s") for word in tokens - numbers) - _FILLER, numbers)


def _means(own: _Name, book: _Name, cover: set[str]) -> bool:
    """Tell whether a solution's name plainly means the book's bet, which covers ``cover``."""
    if book.words and book.words <= own.words:
        return not book.numbers or book.numbers == own.numbers
    if own.words:
        return False
    return own.numbers == cover or _are_ends_of_a_run(own.numbers, cover)  # "1,2" or "1-18"


def _are_ends_of_a_run(numbers: frozenset[str], cover: set[str]) -> bool:
    if len(cover) <= max(INSIDE_BY_SIZE):
        return False
    first, *_, last = sorted(cover, key=int)
    return numbers == {first, last} and len(cover) == int(last) - int(first) + 1
