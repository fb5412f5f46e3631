"""The gaps that a sentence may have, and the reader of each."""

from collections.abc import Callable
from typing import NamedTuple

from . import bet_names, values
from .checks import Mistake


class Slot(NamedTuple):
    """The pattern is loose, so that ``read`` can say what is wrong."""

    pattern: str
    read: Callable[[str], object]


def _trait(text: str) -> str:
    if text.lower() not in bet_names.EVEN_MONEY:
        raise Mistake(
            f'a number can be {", ".join(bet_names.EVEN_MONEY)}; "{text}" is none of those'
        )
    return text.title()


def _label(text: str) -> str:
    return values.label(text.lower().removeprefix("the ").removeprefix("number "))


_FIGURES = r"\S+(?: \d\S*)*"
_MONEY = rf"{_FIGURES}(?: {values.MONEY_WORDS}| [^\w ])?"
_ODDS = r"even money|\S+(?: to \S+| ?: ?\S+)?"
_QUOTED = f"[{values.QUOTES}].*?[{values.QUOTES}]"

SLOTS = {
    **dict.fromkeys(["stake", "amount"], Slot(_MONEY, values.money)),
    **dict.fromkeys(["seed", "count", "position", "least", "most"], Slot(_FIGURES, values.whole)),
    **dict.fromkeys(["odds", "other_odds"], Slot(_ODDS, values.odds)),
    # A bet is on the table. A name is that of an outcome which the step itself makes.
    **dict.fromkeys(["bet", "name", "other_name"], Slot(".+?", bet_names.name)),
    **dict.fromkeys(["exact", "exact_name"], Slot(_QUOTED, values.unquoted)),
    **dict.fromkeys(["trait", "other_trait"], Slot(r"\w+", _trait)),
    "bets": Slot(".+?", bet_names.names),
    "absent_bet": Slot(".+?", bet_names.well_spelt_name),
    "any_stake": Slot(_MONEY, values.any_money),
    "spins": Slot(_FIGURES, values.spins),
    "number": Slot(rf"(?:the )?(?:number )?(?:{values.ZERO_WORDS}|\S+)", _label),
    "numbers": Slot(".+?", values.labels),
    "positions": Slot(".+?", values.positions),
}
