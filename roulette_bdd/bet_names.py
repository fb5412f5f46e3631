"""Which of a table's bets a name means. The table's own name comes first, and then the grammar."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from . import layout, name_grammar
from .kinds import EVEN_MONEY
from .name_grammar import ParsedName, Unread
from .spelling import corrected
from .values import LABELS, written, zeros_in_figures

WORDS = {*name_grammar.WORDS, "basket"}
_GAME_WORDS = re.compile(
    rf"(?i)\d|\b(?:{'|'.join(sorted(WORDS - {'bet'}))}|one|two|three|four|seven|eight|nine|ten"
    r"|eleven|\w+teen|twenty|thirty|row|half|trio|rouge|noir|pair|impair|manque|passe"
    r"|colou?r|inside|outside|anything|n[oa]ught)(?:s|th)?\b"
)
_JOINING_WORDS = re.compile(
    r"(?i)\b(?:the|an?|any|all|every|each|on|of|to|and|or|up|money|bets?|st|nd|rd|th)\b"
)
_MOST_OFFERED = 3
_OFFERS = {
    # For names that are in common use, and mean several bets.
    r"(number )?five|(5|five) numbers": ["5", "Five Bet"],
    r"2 ?(to|:) ?1": ["Column 1", "Column 2", "Column 3"],
}

BASKET = (
    '"the basket" is 0, 00, 1, 2 and 3 at some tables, and 0, 00 and 2 or 0, 1 and 2 at others; '
    'for the five numbers, write "the Five Bet". This table has no bet on three with a zero'
)
HOW_TO_NAME = 'name a bet as in "17", "8 and 11", "Street 1-2-3" or "the first dozen"'


def parse_name(typed: str) -> ParsedName | None:
    with suppress(Unread):
        return name_grammar.read(typed)
    return None


@lru_cache(maxsize=1024)
def book_name(typed: str) -> str | None:
    """Return the book's way to write ``typed``: "Split 17-20" for "the 20/17 split"."""
    parsed = parse_name(typed)
    if parsed is None:
        return None
    if fits := layout.fitting(parsed):
        return fits[0] if len(fits) == 1 else None
    return layout.supposed_name(parsed)


def is_clear(typed: str) -> bool:
    parsed = parse_name(typed)
    return parsed is not None and layout.is_clear(parsed)


def is_about_the_layout(typed: str) -> bool:
    """Tell a try at naming one of the table's bets from a side bet's name, such as "Lucky"."""
    return bool(_GAME_WORDS.search(respelt(typed)))


def has_only_the_games_words(typed: str) -> bool:
    """That is true of "even money" and "the dozens", and not of "Lucky Seven"."""
    spaced = re.sub(r"\d+|_", " 0 ", typed)
    others = _JOINING_WORDS.sub("", _GAME_WORDS.sub("", spaced))
    return bool(_GAME_WORDS.search(spaced)) and not re.search(r"\w", others)


def kind_of(bet: str) -> str:
    """Return the kind of a bet that has the book's name; any other is a kind of its own."""
    if block := re.fullmatch(r"(\w+) [\d-]+", bet.lower()):
        return block[1]
    if bet.isdecimal():
        return "straight"
    return "even-money" if bet.lower() in EVEN_MONEY else bet


def is_basket(typed: str) -> bool:
    return _key(typed).removeprefix("the ") == "basket"


def same_name(typed: str, known: Collection[str]) -> str | None:
    """Return the one of ``known`` that differs from ``typed`` at most in case and a final "bet"."""
    if typed in known:
        return typed
    key = _key(typed)
    return next((other for other in known if _key(other) == key), None)


def meant_name(typed: str, known: Collection[str]) -> str | None:
    """Return the one of ``known`` that a player means by ``typed``."""
    return same_name(typed, known) or same_name(book_name(typed) or typed, known)


def is_evident(typed: str, name: str) -> bool:
    """Tell whether ``typed`` has the very name in it, as "a straight bet on zero" has 0."""
    return f" {_key(name)} " in f" {zeros_in_figures(typed).casefold()} "


def misspelt_name(typed: str, known: Collection[str]) -> str | None:
    """Return the one of ``known`` that ``typed`` would mean without its typos."""
    words = WORDS.union(*(re.findall(r"[^\W\d]+", other.casefold()) for other in known))
    return meant_name(respelt(typed, words), known)


def unknown_name(typed: str, known: Collection[str]) -> str:
    """Say that ``typed`` is none of ``known``, what was understood, and what was perhaps meant."""
    if is_basket(typed):
        return BASKET
    lead = f'the wheel has no bet named "{typed}"'
    if meant := misspelt_name(typed, known):
        return f'{lead}; did you mean "{meant}"?'
    if _is_several(typed, known):
        return f'"{typed}" is more than one bet; give each a step of its own'
    parsed = parse_name(typed)
    if parsed and len(fits := layout.fitting(parsed)) > 1:
        return f'"{typed}" could be any of {len(fits)} bets; say which, as in "{fits[0]}"'
    if book_name(typed) == typed or not is_about_the_layout(typed):
        return lead
    return f"{lead}: {explanation(typed)}"


def _is_several(typed: str, known: Collection[str]) -> bool:
    """Recognise "Black, Even and High", and the "Odd and 5 on 19" that follows "I bet 10 on"."""
    items = re.split(r"(?i),? and |, ", typed)
    names = (re.sub(r"(?i)^\W?\d.* on ", "", item) for item in items)
    are_bets = all(meant_name(name, known) for name in names)
    return len(items) > 1 and are_bets and parse_name(typed) is None


def explanation(typed: str) -> str:
    """Say what the grammar made of a name that fits no one bet."""
    offers = [names for pattern, names in _OFFERS.items() if re.fullmatch(pattern, typed.lower())]
    try:
        parsed = name_grammar.read(typed)
    except Unread as unread:
        return f"{unread}; {_offer(*offers)}"
    return f"it is read as {_in_words(parsed)}; {_offer(layout.perhaps(parsed))}"


def _offer(names: Collection[str] = ()) -> str:
    if not 0 < len(names) <= _MOST_OFFERED:
        return HOW_TO_NAME
    return "did you mean " + " or ".join(f'"{name}"' for name in names) + "?"


def _in_words(parsed: ParsedName) -> str:
    bet = (
        f"{parsed.kind} {parsed.which}" if parsed.which is not None else f"a {parsed.kind or 'bet'}"
    )
    if parsed.kind in (*EVEN_MONEY, "five"):
        bet = f"the {parsed.kind} bet"
    if parsed.ends and (parsed.kind or not parsed.numbers):
        return f"{bet} with the ends {' and '.join(parsed.ends)}"
    if parsed.numbers:
        beyond = [number for number in parsed.numbers if number not in LABELS]
        numbers = ", ".join(parsed.numbers) if beyond else written(parsed.numbers)
        return f"{bet} on exactly {numbers}"
    return bet


def respelt(typed: str, words: Collection[str] = WORDS) -> str:
    return re.sub(r"[^\W\d]+", lambda word: corrected(word[0], words), typed.casefold())


@lru_cache(maxsize=1024)
def _key(typed: str) -> str:
    """The Five Bet keeps its last word, or a bet on five would be taken for it."""
    folded = typed.casefold()
    return folded if folded == "five bet" else folded.removesuffix(" bet")
