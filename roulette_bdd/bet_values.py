"""The values in a sentence that are bets: their names, their kinds, and tables of them."""

import re

from . import bet_names
from .failures import StepFailed, mistake
from .kinds import EVEN_MONEY, KINDS, THIRDS
from .name_grammar import has_only_its_words
from .values import DASHES, money, outside_quotes, unquoted

_COUNTED = {name: KINDS[name].words for name in KINDS if KINDS[name].shapes or name in THIRDS}
_COUNTED["even-money"] = "even[ -]money"
"""The words for each kind of which the table has several bets."""
KIND = f"(?:{'|'.join(_COUNTED.values())})(?:s| bets?)?"
REMARK = "a remark needs a line of its own; move the # and what follows it"

_LIST = re.compile(r"(?i)\band\b|[,&+]|\d +\d")

_NO_BET = re.compile(rf"(?i)(every|each|an?) {KIND}|my .+ bet|(my |(a )?player['\u2019]s ?)?(bet)?")


def name(text: str) -> str:
    """Read a name as it was typed, less its quotes."""
    bare = unquoted(re.sub("(?i)^the ", "", text))
    return DASHES.sub("-", " ".join(bare.split()))


def names(text: str) -> list[str]:
    return [name(item) for item in re.split("(?i),? and |, ", text)]


def one_bet(text: str) -> str:
    """Read the name of a bet. "The bet" and "every street" belong to other sentences."""
    typed = name(text)
    if text[0].isalpha() and _NO_BET.fullmatch(typed):
        raise mistake(f'"{text}" is not the name of one bet')
    if has_remark(text):
        raise mistake(REMARK)
    return typed


def before_bet(typed: str) -> str:
    """Where a sentence goes on with "bet", that word may end the name: "a Five bet of 10"."""
    if typed.lower().startswith("bet on "):
        raise mistake(f'"{typed}" is not the name of one bet')
    whole = f"{typed} bet"
    return whole if bet_names.book_name(whole) and not bet_names.book_name(typed) else typed


def bare_bet(text: str) -> str:
    """Read a name that begins a sentence of two words, where "the house" must be no name."""
    typed = one_bet(text)
    is_a_stake = re.search(r"(?i)\bbet\b", typed) and text.lower() != "five bet"
    is_no_name = is_a_stake or not has_only_its_words(typed) or "bets" in typed.lower()
    if is_no_name and unquoted(text) == text:
        raise mistake(f"\"{text}\" is not one of the table's bets; put a side bet's name in quotes")
    parsed = bet_names.parse_name(typed)
    if parsed and not parsed.kind and len(parsed.numbers) > 1 and _LIST.search(typed):
        remedy = "give each a step of its own, or name the kind of bet"
        raise mistake(f'"{text}" may be one bet or several; {remedy}')
    return typed


def has_remark(text: str) -> bool:
    return bool(re.search(r" #(?! ?\d)", outside_quotes(text)))


def absent_bet(text: str) -> str:
    """Read the name of a bet that should be absent. Quotes stay: only the run can judge those."""
    typed = one_bet(text)
    if is_quoted(text) or bet_names.is_clear(typed) or bet_names.is_basket(typed):
        return text
    if meant := bet_names.book_name(bet_names.respelt(typed)):
        raise misspelt(typed, meant)
    if bet_names.is_about_the_layout(typed):
        raise mistake(_unclear(typed))
    return text


def _unclear(typed: str) -> str:
    cause = f'it is not clear which bet "{typed}" is, so this would always pass'
    return f"{cause}: {bet_names.explanation(typed)}"


def misspelt(typed: str, meant: str) -> StepFailed:
    return mistake(f'"{typed}" looks misspelt, and so would always pass; is it "{meant}"?')


def is_quoted(text: str) -> bool:
    bare = re.sub("(?i)^the ", "", text)
    return unquoted(bare) != bare


def why_vague(absent: str) -> str | None:
    """Say why a name that no outcome of the scenario has would be absent from any table."""
    typed = name(absent)
    if bet_names.is_clear(typed):
        return None
    if bet_names.is_basket(typed):
        return bet_names.BASKET
    if bet_names.has_only_the_games_words(typed):  # quotes are for words that are not known
        return f'{_unclear(typed)}. For a side bet, write: looking up "{typed}" is refused'
    if is_quoted(absent):
        return None
    cause = f'"{absent}" names no kind of bet and no numbers, so this would always pass'
    return f"{cause}; {bet_names.HOW_TO_NAME}, or put a side bet's name in quotes"


def trait(text: str) -> str:
    if text.lower() not in EVEN_MONEY:
        raise mistake(f'a number can be {", ".join(EVEN_MONEY)}; "{text}" is none of those')
    return text.title()


def kind(text: str) -> str:
    return next(name for name, words in _COUNTED.items() if re.match(words, text.lower()))


def kind_alone(typed: str) -> str | None:
    """Return the kind, if ``typed`` says no more than that: "corner", but not "corner 1-5"."""
    return kind(typed) if re.fullmatch(KIND, typed.lower()) else None


def bets_in(table: list[list[str]]) -> list[tuple[int, str]]:
    """Read the stake and the name of the bet in each row."""
    headings = [heading.lower() for heading in table[0]]
    if sorted(headings) != ["bet", "stake"] or len(table) < 2:
        raise mistake("this table needs the headings | stake | bet |, and a row for each bet")
    rows = [dict(zip(headings, row, strict=True)) for row in table[1:]]
    return [(money(" ".join(row["stake"].split())), name(row["bet"])) for row in rows]
