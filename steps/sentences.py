"""The one parser behind every step, and the list of all sentences."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import pytest_bdd
from pytest_bdd.parsers import StepParser

from .values import SLOTS

F = TypeVar("F", bound=Callable[..., None])

_SLOT = re.compile(r"\{(\w+)=([^}]*)\}")


class Sentence(StepParser):
    """Matches a template such as ``bin[s] {numbers=5, 8} hold(s) {count=17} outcomes``.

    Each slot names an entry of ``SLOTS`` and gives an example. "(s)" and "[s]" are optional, and
    only the second is in the example. Letter case, "a" or "an", the form of an apostrophe and a
    closing full stop make no difference.
    """

    def __init__(self, keyword: str, template: str) -> None:
        super().__init__(template)
        self.keyword = keyword
        self.checks = keyword == "Then"
        self.form = _SLOT.sub(r"<\1>", template).replace("[s]", "(s)")
        self.example = _SLOT.sub(r"\2", template).replace("(s)", "").replace("[s]", "s")
        pattern = re.sub(r"\ban?\b", "an?", self.form)
        pattern = pattern.replace("(s)", "s?").replace("'", "['\u2019]").replace(",", ",?")
        pattern = re.sub(r"<(\w+)>", lambda m: f"(?P<{m[1]}>{SLOTS[m[1]].pattern})", pattern)
        self._regex = re.compile(pattern, re.IGNORECASE)

    def _match(self, text: str) -> re.Match[str] | None:
        # An empty Examples cell can leave two spaces in a sentence that had one.
        return self._regex.fullmatch(" ".join(text.removesuffix(".").split()))

    def is_matching(self, name: str) -> bool:
        return self._match(name) is not None

    def parse_arguments(self, name: str) -> dict[str, Any]:
        """Read the values of a matching sentence; raise ``Mistake`` for one that is unclear."""
        match = self._match(name)
        typed = match.groupdict() if match else {}
        return {slot: SLOTS[slot].read(text) for slot, text in typed.items()}


SENTENCES: list[Sentence] = []


def step(keyword: str, template: str) -> Callable[[F], F]:
    """Define a step. Given and When stand in for each other, but only a check follows Then."""
    sentence = Sentence(keyword, template)
    SENTENCES.append(sentence)

    def define(function: F) -> F:
        for kind in [pytest_bdd.then] if sentence.checks else [pytest_bdd.given, pytest_bdd.when]:
            kind(sentence, stacklevel=2)(function)
        return function

    return define
