"""Call a solution's functions with arguments chosen by what their parameters' names mean."""

import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from unittest.mock import MagicMock

from ..problems import Place, Unusable
from ..tracebacks import is_users_code

_MEANINGS = {
    "player": "player|owner|bettor|gambler",
    "outcome": "outcome",
    "amount": "amount|amt|stake|wager|money|chips",
    "name": "name|label",
    "odds": "odds|payout|numerator",
    "rng": "rng|rand|generator",
    "seed": "seed",
    "wheel": "wheel",
    "number": "number|index|position|bin",
}


class StandIn(NamedTuple):
    text: str
    make: Callable[[], object]


_STAND_INS = {
    "player": StandIn("a stand-in", lambda: MagicMock(__repr__=lambda _: "a player")),
    "rng": StandIn("random.Random()", Random),
    "seed": StandIn("None", lambda: None),
}


class Call:
    """How to call one function with what the book passes to it.

    Each of ``given`` must be passed. Each of ``offered`` is passed if there is a place for it.
    """

    def __init__(
        self, function: Any, given: tuple[str, ...], offered: tuple[str, ...] = ()
    ) -> None:
        self.arguments: list[tuple[inspect.Parameter | None, str]] = []
        """Each parameter that gets a value, with that value's meaning."""
        self.is_possible = True
        parameters = _parameters(function)
        self.own_names = [parameter.name for parameter in parameters or ()]
        if parameters is None or any(p.kind is p.VAR_POSITIONAL for p in parameters[:1]):
            self.arguments = [(None, meaning) for meaning in given]
            return
        named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        wanted, chosen = [*given, *offered], {}
        for parameter in sorted(named, key=lambda p: p.default is not p.empty):
            meaning = _meaning(parameter.name)
            if meaning in wanted:
                wanted.remove(meaning)
                chosen[parameter.name] = meaning
            elif meaning in _STAND_INS and parameter.default is parameter.empty:
                chosen[parameter.name] = meaning
        for parameter in (p for p in named if p.name not in chosen):  # the rest go in order
            is_required = parameter.default is parameter.empty
            if wanted and (is_required or wanted[0] in given):
                chosen[parameter.name] = wanted.pop(0)
            elif is_required:
                self.is_possible = False
        self.is_possible &= set(wanted).isdisjoint(given)
        self.arguments = [(p, chosen[p.name]) for p in named if p.name in chosen]

    def __call__(self, function: Any, **values: Any) -> Any:
        in_order, by_name = [], {}
        for parameter, meaning in self.arguments:
            value = values[meaning] if meaning in values else _STAND_INS[meaning].make()
            if parameter is None or parameter.kind is parameter.POSITIONAL_ONLY:
                in_order.append(value)
            else:
                by_name[parameter.name] = value
        return function(*in_order, **by_name)

    @property
    def stand_ins(self) -> list[str]:
        pairs = [(p, _STAND_INS.get(meaning)) for p, meaning in self.arguments]
        return [f"{p.name}={stand_in.text}" for p, stand_in in pairs if p and stand_in]

    def __str__(self) -> str:
        made = iter(self.stand_ins)
        return ", ".join(next(made) if m in _STAND_INS else m for _, m in self.arguments)

    def require_possible(self, name: str, given: tuple[str, ...], place: Place) -> None:
        if not self.is_possible:
            cause = (
                f"the book calls {name}({', '.join(given)}), but yours takes "
                f"({', '.join(self.own_names)}); point --against at an adapter module, "
                'as in the manual\'s page "Checking your own solution"'
            )
            raise Unusable(*place, cause)


def _meaning(name: str) -> str:
    return next((m for m, words in _MEANINGS.items() if re.search(words, name.lower())), "")


def _parameters(function: Any) -> list[inspect.Parameter] | None:
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # or an annotation under TYPE_CHECKING would raise NameError
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    try:
        return list(inspect.signature(function, **options).parameters.values())
    except (TypeError, ValueError):  # written in C, which does not tell
        return None


def takes_one_argument(function: Any) -> bool:
    return callable(function) and len(_parameters(function) or ()) == 1


def place_of(thing: Any, home: Path) -> Place | None:
    """Return where the solution defines a function or a class, if it does."""
    if isinstance(thing, type):
        try:
            file, line = inspect.getsourcefile(thing), inspect.getsourcelines(thing)[1]
        except (OSError, TypeError):
            return None
    else:
        code = getattr(inspect.unwrap(getattr(thing, "fget", thing)), "__code__", None)
        file, line = (code.co_filename, code.co_firstlineno) if code else (None, 0)
    return Place(file, line) if file and is_users_code(file, home) else None
