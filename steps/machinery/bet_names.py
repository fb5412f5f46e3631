"""The names of bets, as people say them. Whether a table has the bet is for the wheel to say."""

import re
from collections.abc import Collection

from .checks import Mistake
from .spelling import corrected
from .values import DASHES, LABELS, money, outside_quotes, unquoted, zeros_in_figures

_PHRASES = {
    r"six[ -]?line|double street": "line",
    r"square": "corner",
    r"top line|first five|five numbers?|5 numbers?": "five",
    r"first|1st": "1",
    r"second|2nd|middle": "2",
    r"third|3rd|last": "3",
    r"(red|black|even|odd|low|high)s": r"\1",
}
_FILLER = {"the", "a", "bet", "on", "of", "number", "numbers", "up", "and", "to", "between"}
_BY_SIZE = {2: "split", 3: "street", 4: "corner", 6: "line"}
_STEPS_FROM_FIRST = {"street": (0, 1, 2), "corner": (0, 1, 3, 4), "line": (0, 1, 2, 3, 4, 5)}
_RUNS = {(1, 18): "Low", (19, 36): "High"}
_RUNS |= {(12 * n - 11, 12 * n): f"Dozen {n}" for n in (1, 2, 3)}
EVEN_MONEY = ("red", "black", "odd", "even", "low", "high")
WORDS = {*EVEN_MONEY, *_BY_SIZE.values(), "straight", "dozen", "column", "five", "basket"}
WORDS |= {"first", "second", "third", "zero", "double", "evens", "top", "six", "bet"}
_GAME_WORDS = re.compile(
    rf"(?i)\d|\b(?:{'|'.join(WORDS - {'bet'})}|one|two|three|four|seven|eight|nine|ten|eleven"
    r"|twelve|\w+teen|twenty|thirty|row|half|square|trio|rouge|noir|pair|impair|manque|passe)(?:s|th)?\b"
)
KIND = r"(?:straight(?:[ -]up)?|split|street|corner|(?:six[ -]?)?line|dozen|column|even[ -]money)"
KIND += "(?:s| bets?)?"
_NO_BET = re.compile(rf"(?i)(every|each) {KIND}|(my |(a )?player['\u2019]s ?)?(bet)?")
REMARK = "a remark needs a line of its own; move the # and what follows it"

BASKET = (
    '"the basket" is 0, 00, 1, 2 and 3 at some tables, and 0, 00 and 2 or 0, 1 and 2 at others; '
    'for the five numbers, write "the Five Bet". This table has no bet on three with a zero'
)


def name(text: str) -> str:
    """Read a name as it was typed, less its quotes."""
    return DASHES.sub("-", " ".join(unquoted(re.sub("(?i)^the ", "", text)).split()))


def names(text: str) -> list[str]:
    return [name(item) for item in re.split("(?i),? and |, ", text)]


def one_bet(text: str) -> str:
    """Read the name of a bet. "The bet" and "every street" belong to other sentences."""
    typed = name(text)
    if text[0].isalpha() and _NO_BET.fullmatch(typed):
        raise Mistake(f'"{text}" is not the name of one bet')
    if has_remark(text) and book_name(typed) is None:
        raise Mistake(REMARK)
    return typed


def has_remark(text: str) -> bool:
    return bool(re.search(r" #(?!\d)", outside_quotes(text)))


def clear_name(text: str) -> str:
    """Read the name of a bet that should be absent, which one not understood always would be."""
    typed = one_bet(text)
    if book_name(typed) is None and (meant := book_name(_respelt(typed))):
        raise Mistake(f'"{typed}" looks misspelt, and so would always pass; is it "{meant}"?')
    if _GAME_WORDS.search(_respelt(typed)) and not (is_clear(typed) or is_basket(typed)):
        cause = f'it is not clear which bet "{typed}" is, so this would always pass'
        raise Mistake(f'{cause}; name the bet by its numbers, as in "Street 1-2-3" or "17"')
    return typed


def is_clear(typed: str) -> bool:
    """Tell whether ``typed`` can mean one bet only: a block needs all its numbers, or its ends."""
    kind, _, figures = (book_name(typed) or "").lower().partition(" ")
    numbers = re.findall(r"\d+", figures or kind)
    size = next((size for size, block in _BY_SIZE.items() if block == kind), 0)
    first, last = _ends(numbers)
    is_padded = any(number[0] == "0" and number not in LABELS for number in numbers)
    return bool(kind) and not is_padded and max(len(numbers), last - first + 1) >= size


def trait(text: str) -> str:
    if text.lower() not in EVEN_MONEY:
        raise Mistake(f'a number can be {", ".join(EVEN_MONEY)}; "{text}" is none of those')
    return text.title()


def kind(text: str) -> str:
    found = re.search("straight|split|street|corner|line|dozen|column", text.lower())
    return found[0] if found else "even-money"


def kind_of(bet: str) -> str:
    """Return the kind of a bet that has the book's name; any other is a kind of its own."""
    block = re.fullmatch(r"(\w+) [\d-]+", bet.lower())
    plain = "straight" if bet.isdecimal() else "even-money" if bet.lower() in EVEN_MONEY else bet
    return block[1] if block else plain


def bets_in(table: list[list[str]]) -> list[tuple[int, str]]:
    """Read the stake and the name of the bet in each row."""
    headings = [heading.lower() for heading in table[0]]
    if sorted(headings) != ["bet", "stake"] or len(table) < 2:
        raise Mistake("this table needs the headings | stake | bet |, and a row for each bet")
    rows = [dict(zip(headings, row, strict=True)) for row in table[1:]]
    return [(money(" ".join(row["stake"].split())), name(row["bet"])) for row in rows]


def is_basket(typed: str) -> bool:
    return _key(typed) == "basket"


def same_name(typed: str, known: Collection[str]) -> str | None:
    """Return the one of ``known`` that differs from ``typed`` at most in case and a final "bet"."""
    key = _key(typed)
    return typed if typed in known else next((other for other in known if _key(other) == key), None)


def meant_name(typed: str, known: Collection[str]) -> str | None:
    """Return the one of ``known`` that a player means by ``typed``."""
    return same_name(typed, known) or same_name(book_name(typed) or typed, known)


def unknown_name(typed: str, known: Collection[str]) -> str:
    """Say that ``typed`` is none of ``known``. Only a slip in its spelling gets a hint."""
    words = WORDS.union(*(re.findall(r"[^\W\d]+", other.casefold()) for other in known))
    meant = meant_name(_respelt(typed, words), known)
    hint = f'; did you mean "{meant}"?' if meant else ""
    return BASKET if is_basket(typed) else f'the wheel has no bet named "{typed}"{hint}'


def book_name(typed: str) -> str | None:
    """Return the book's way to write ``typed``: "Split 17-20" for "the 20/17 split"."""
    text = re.sub(r"\b(1st|2nd|3rd|first|second|third) (12|twelve)", r"\1 dozen", typed.casefold())
    for phrase, plain in _PHRASES.items():
        text = re.sub(rf"\b(?:{phrase})\b", plain, text)
    text = zeros_in_figures(text)
    words = set(re.findall(r"[^\W\d]+", text)) - _FILLER
    numbers = sorted(re.findall("[0-9]{1,9}", text), key=lambda number: (int(number), number))
    if len(words) > 1:
        return None
    word = words.pop() if words else ""
    if word == "five" or (not word and numbers == ["0", "00", "1", "2", "3"]):
        return "Five Bet"
    if len(numbers) == 1 and word in ("", "straight", "single", "dozen", "column"):
        return f"{word.title()} {numbers[0]}" if word in ("dozen", "column") else numbers[0]
    if (run := _RUNS.get(_ends(numbers))) and word in ("", run.split()[0].lower()):
        return run
    if word in EVEN_MONEY:
        return None if numbers else word.title()
    return _inside_name(word, numbers) if numbers and word in ("", *_BY_SIZE.values()) else None


def _inside_name(kind: str, numbers: list[str]) -> str | None:
    """A block may be given by its first and last numbers: "line 1-6"."""
    first, last = _ends(numbers)
    for block, steps in _STEPS_FROM_FIRST.items():
        if first and kind in ("", block) and last - first == steps[-1]:
            numbers = [str(first + step) for step in steps]
    kind = kind or _BY_SIZE.get(len(numbers), "")
    return f"{kind.title()} {'-'.join(numbers)}" if kind else None


def _ends(numbers: list[str]) -> tuple[int, int]:
    return (int(numbers[0]), int(numbers[1])) if len(numbers) == 2 else (0, 0)


def _respelt(typed: str, words: Collection[str] = WORDS) -> str:
    return re.sub(r"[^\W\d]+", lambda word: corrected(word[0], words), typed.casefold())


def _key(typed: str) -> str:
    return typed.casefold().removesuffix(" bet")
