"""The one parser behind every step, and the decorators that use it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, TypeVar

import pytest_bdd
from pytest_bdd.parsers import StepParser

from .checks import Mistake
from .slots import SLOTS
from .values import single_spaced

F = TypeVar("F", bound=Callable[..., None])
WheelUse = Literal["makes", "needs", "none"]

_SLOT = re.compile(r"\{(\w+)=([^}]*)\}")


class Sentence(StepParser):
    """Matches a template such as ``bin[s] {numbers=5, 8} (hold|pay)(s) {count=17} outcomes``.

    Each slot names an entry of ``SLOTS`` and gives an example. "(a|b)" is a choice. "[x]" and "(s)"
    are optional, and only the first is in the example. "The player" is also "a player" and "I".
    Letter case, "a" or "an", the form of an apostrophe and a closing full stop make no difference.

    A sentence is ``everyday`` if people also write it as mere description.
    """

    def __init__(
        self, keyword: str, template: str, wheel: WheelUse = "needs", everyday: bool = False
    ) -> None:
        super().__init__(template)
        self.keyword, self.wheel, self.everyday = keyword, wheel, everyday
        shape = _SLOT.sub(r"<\1>", template)
        self.form = shape.replace("[s]", "(s)")
        first_choice = re.sub(r"\(([^()|]*)\|[^()]*\)", r"\1", shape.replace("(s)", ""))
        examples = dict(_SLOT.findall(template))
        self.example = _fill(re.sub(r"[][]", "", first_choice), examples.__getitem__)
        pattern = re.sub(r"\ban?\b", "an?", shape).replace("(s)", "s?")
        pattern = pattern.replace("[", "(").replace("]", ")?").replace(",", ",?")
        pattern = pattern.replace("the player", "(the player|a player|I)").replace("'", "['\u2019]")
        pattern = _fill(pattern, lambda slot: f"(?P<{slot}>{SLOTS[slot].pattern})")
        self._regex = re.compile(pattern, re.IGNORECASE)

    def resembles(self, text: str) -> bool:
        """Tell whether ``text`` has these words, whatever stands in the slots."""
        return self._regex.fullmatch(tidy(text)) is not None

    def is_matching(self, name: str) -> bool:
        try:
            return self.parse_arguments(name) is not None
        except Mistake:
            return False

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        """Read the values in a sentence; raise ``Mistake`` for one that is unclear."""
        match = self._regex.fullmatch(tidy(name))
        return match and {slot: SLOTS[slot].read(text) for slot, text in match.groupdict().items()}


@lru_cache(maxsize=64)
def tidy(text: str) -> str:
    # An empty Examples cell can leave two spaces in a sentence that had one.
    return single_spaced(text.removesuffix(".")).strip()


def _fill(shape: str, filling: Callable[[str], str]) -> str:
    return re.sub(r"<(\w+)>", lambda slot: filling(slot[1]), shape)


def given(template: str, **traits: Any) -> Callable[[F], F]:
    """Define a step that sets up. Given and When stand in for each other."""
    return _define(Sentence("Given", template, **traits), pytest_bdd.given, pytest_bdd.when)


def when(template: str, **traits: Any) -> Callable[[F], F]:
    """Define a step that acts."""
    return _define(Sentence("When", template, **traits), pytest_bdd.given, pytest_bdd.when)


def then(template: str, **traits: Any) -> Callable[[F], F]:
    """Define a check."""
    return _define(Sentence("Then", template, **traits), pytest_bdd.then)


def _define(sentence: Sentence, *decorators: Any) -> Callable[[F], F]:
    def define(function: F) -> F:
        for decorator in decorators:
            decorator(sentence, stacklevel=2)(function)
        return function

    return define
