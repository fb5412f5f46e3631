"""Call a solution's functions in the book's order, unless their parameters' names say otherwise.

A required parameter that the book does not pass gets a stand-in, if its name says what it is.

    Bet(player, outcome, stake), called by the book as Bet(25, red)  ->  Bet(a mock, red, 25)
"""

import inspect
import re
import sys
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple
from unittest.mock import MagicMock

_MEANINGS = {
    "player": "player|owner|bettor|gambler",
    "outcome": "outcome",
    "amount": "amount|amt|stake|wager|money|chips",
    "name": "name|label",
    "odds": "odds|payout|numerator",
    "rng": "rng|rand|random|randomi[sz]er|generator",
    "seed": "seed",
    "wheel": "wheel",
    "number": "number|num|index|idx|position|pos|bin",
}


class _StandIn(NamedTuple):
    words: str
    make: Callable[[], object]


_STAND_INS = {
    "player": _StandIn("a stand-in", lambda: MagicMock(__repr__=lambda _: "a player")),
    "rng": _StandIn("random.Random()", Random),
    "seed": _StandIn("None", lambda: None),
}


class Call:
    """How to call one function with what the book passes to it.

    Each of ``given`` must be passed. Each of ``offered`` is passed if there is a place for it.
    """

    def __init__(self, function: Any, given: tuple[str, ...], *offered: str) -> None:
        self.parameters = _parameters(function, given)
        required = {name for name, each in self.parameters.items() if each.default is each.empty}
        chosen = self._placed_by_name(given, offered, required)
        waiting = [meaning for meaning in (*given, *offered) if meaning not in chosen.values()]
        for name in self.parameters:  # the rest go in order
            if name not in chosen and waiting and (name in required or waiting[0] in given):
                chosen[name] = waiting.pop(0)
        self.is_possible = required <= chosen.keys() and set(waiting).isdisjoint(given)
        self.meanings = {name: chosen[name] for name in self.parameters if name in chosen}
        """The meaning of the argument that each parameter gets."""

    def _placed_by_name(
        self, given: tuple[str, ...], offered: tuple[str, ...], required: set[str]
    ) -> dict[str, str]:
        placed = {}
        for name, meaning in _plain_meanings(self.parameters, given).items():
            if meaning in (*given, *offered) or (name in required and meaning in _STAND_INS):
                placed[name] = meaning
        return placed

    def __call__(self, function: Any, **values: Any) -> Any:
        in_order: list[object] = []
        by_name = {}
        for place, (name, parameter) in enumerate(self.parameters.items()):
            if meaning := self.meanings.get(name):
                value = values[meaning] if meaning in values else _STAND_INS[meaning].make()
                if place == len(in_order) and parameter.kind is not parameter.KEYWORD_ONLY:
                    in_order.append(value)
                else:
                    by_name[name] = value
        return function(*in_order, **by_name)

    @property
    def stand_ins(self) -> dict[str, str]:
        return {
            name: f"{name}={_STAND_INS[meaning].words}"
            for name, meaning in self.meanings.items()
            if meaning in _STAND_INS
        }

    def __str__(self) -> str:
        return ", ".join((self.meanings | self.stand_ins).values())


def _plain_meanings(names: dict[str, Any], given: tuple[str, ...]) -> dict[str, str]:
    """A name means what its last known word does: outcome_index is an index.

    Unless that places each of ``given`` once, only a name's very last word is believed.
    """
    words = {name: re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name) for name in names}
    by_any_word = _unshared({name: _meaning(own) for name, own in words.items()})
    if set(given) <= set(by_any_word.values()):
        return by_any_word
    return _unshared({name: _meaning(own[-1:]) for name, own in words.items()})


def _meaning(words: list[str]) -> str:
    """Return the meaning of the last word that has one."""
    for word in reversed(words):
        for meaning, endings in reversed(_MEANINGS.items()):
            if re.search(f"(?:{endings})$", word.lower()):
                return meaning
    return ""


def _unshared(meanings: dict[str, str]) -> dict[str, str]:
    taken = list(meanings.values())
    return {name: each for name, each in meanings.items() if each and taken.count(each) == 1}


def _parameters(function: Any, given: tuple[str, ...]) -> dict[str, inspect.Parameter]:
    """A function that takes *args, or has no signature, gets ``given`` in the book's order."""
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # or an annotation under TYPE_CHECKING would raise NameError
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    try:
        found = list(inspect.signature(function, **options).parameters.values())
    except (TypeError, ValueError):
        found = [inspect.Parameter("args", inspect.Parameter.VAR_POSITIONAL)]
    if found and found[0].kind is found[0].VAR_POSITIONAL:
        found = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in given]
    catch_alls = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    return {parameter.name: parameter for parameter in found if parameter.kind not in catch_alls}
