"""Call a solution's functions in the book's order, unless their parameters' names say otherwise."""

import inspect
import re
import sys
from collections.abc import Callable
from random import Random
from typing import Any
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
_STAND_INS: dict[str, tuple[str, Callable[[], object]]] = {
    "player": ("a stand-in", lambda: MagicMock(__repr__=lambda _: "a player")),
    "rng": ("random.Random()", Random),
    "seed": ("None", lambda: None),
}


class Call:
    """How to call one function with what the book passes to it.

    Each of ``given`` must be passed. Each of ``offered`` is passed if there is a place for it.
    """

    def __init__(self, function: Any, given: tuple[str, ...], *offered: str) -> None:
        self.parameters = _parameters(function, given)
        wanted, chosen = [*given, *offered], {}
        for name, meaning in _plain_meanings(self.parameters, given).items():
            is_required = self.parameters[name].default is inspect.Parameter.empty
            if meaning in wanted or (is_required and meaning in _STAND_INS):
                wanted, chosen[name] = [other for other in wanted if other != meaning], meaning
        self.is_possible = True
        for name, parameter in self.parameters.items():  # the rest go in order
            is_required = parameter.default is parameter.empty
            if name not in chosen and wanted and (is_required or wanted[0] in given):
                chosen[name] = wanted.pop(0)
            self.is_possible &= name in chosen or not is_required
        self.is_possible &= set(wanted).isdisjoint(given)
        self.meanings = {name: chosen[name] for name in self.parameters if name in chosen}
        """What each parameter gets."""

    def __call__(self, function: Any, **values: Any) -> Any:
        in_order: list[object] = []
        by_name = {}
        for place, (name, parameter) in enumerate(self.parameters.items()):
            if meaning := self.meanings.get(name):
                value = values[meaning] if meaning in values else _STAND_INS[meaning][1]()
                if place == len(in_order) and parameter.kind is not parameter.KEYWORD_ONLY:
                    in_order.append(value)
                else:
                    by_name[name] = value
        return function(*in_order, **by_name)

    @property
    def stand_ins(self) -> dict[str, str]:
        return {n: f"{n}={_STAND_INS[m][0]}" for n, m in self.meanings.items() if m in _STAND_INS}

    def __str__(self) -> str:
        return ", ".join((self.meanings | self.stand_ins).values())


def _plain_meanings(names: dict[str, Any], given: tuple[str, ...]) -> dict[str, str]:
    """A name means what its last known word does: outcome_index is an index.

    Unless that places each of ``given`` once, only a name's very last word is believed.
    """
    for first in 0, -1:
        meanings = {}
        for name in names:
            for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)[first:]:
                for meaning, words in _MEANINGS.items():
                    if re.search(f"(?:{words})$", word.lower()):
                        meanings[name] = meaning
        said = list(meanings.values())
        if all(said.count(meaning) == 1 for meaning in given):
            break
    return {name: meaning for name, meaning in meanings.items() if said.count(meaning) == 1}


def _parameters(function: Any, given: tuple[str, ...]) -> dict[str, inspect.Parameter]:
    """One that takes *args, or is written in C and does not tell, gets ``given`` as they come."""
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
    return {p.name: p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
