"""The steps that a feature may use: the project's sentences, and a team's own."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from roulette_bdd import binding, sentences
from roulette_bdd.failures import Place

from .. import paths
from ..model.step_notes import Override
from . import limits
from .named_bets import is_meant_by

_SUBJECTS = ("wheel", "bet", "round", "table", "spin", "name", "code")
_READING_ORDER = [f"{subject}_steps.py" for subject in _SUBJECTS]
"""Any other file of steps follows these, and needs no entry."""


class Vocabulary:
    """``shown`` names a file of steps for a message.

    ``nearness`` is higher for a step's function that lies nearer the test, as in its own module.
    """

    def __init__(
        self,
        definitions: Iterable[binding.Definition],
        shown: Callable[[Path], str] = paths.shown,
        nearness: Mapping[Callable[..., object], int] | None = None,
    ) -> None:
        self._shown = shown
        self._nearness = nearness or {}
        found = [known for known in definitions if known.parser.name != "trace"]  # pytest-bdd's
        files = sorted(dict.fromkeys(map(file_of_step, found)), key=_rank)
        # Stacked decorators apply from the bottom up, so the reverse puts each step's first on top.
        self.definitions = found[::-1]
        self.definitions.sort(key=lambda d: (files.index(file_of_step(d)), place_of(d).line or 0))
        parsers = dict.fromkeys(known.parser for known in self.definitions)
        self.sentences = [parser for parser in parsers if isinstance(parser, sentences.Sentence)]
        self.words = set(re.findall(r"[^\W\d]+", " ".join(p.name for p in parsers).lower()))
        self.matching = lru_cache(maxsize=4096)(self._matching)

    def _matching(self, text: str) -> list[binding.Definition]:
        """Return the definitions, of any kind, that can run ``text``."""
        if len(text) > limits.LINE_CHARACTERS:
            return []
        return [known for known in self.definitions if known.parser.is_matching(text)]

    def for_step(self, text: str, kind: str) -> list[binding.Definition]:
        """Return the definitions among which pytest-bdd would choose, one for each function."""
        fitting = sentences.with_overrides(self._of_kind(text, kind))
        nearest = max(map(self._nearness_of, fitting), default=0)
        chosen = (known for known in fitting if self._nearness_of(known) == nearest)
        return list({known.step_func: known for known in chosen}.values())

    def _nearness_of(self, definition: binding.Definition) -> int:
        return self._nearness.get(definition.step_func, 0)

    def override(self, text: str, kind: str) -> Override | None:
        """Return the note for a step of a team's that runs in place of a built-in one."""
        fitting = self._of_kind(text, kind)
        chosen = sentences.with_overrides(fitting)
        overridden = [known for known in fitting if known not in chosen]
        if not overridden:
            return None
        return Override(overridden[0].parser.name, self.where(self.for_step(text, kind)[0]))

    def where(self, definition: binding.Definition) -> str:
        return str(Place(self.file_of(definition), place_of(definition).line))

    def file_of(self, definition: binding.Definition) -> str:
        return self._shown(Path(file_of_step(definition)))

    def _of_kind(self, text: str, kind: str) -> list[binding.Definition]:
        return [known for known in self.matching(text) if known.type in (kind, None)]

    def of_another_kind(self, text: str) -> list[binding.Definition]:
        """Return the definitions, of any keyword, that a step was surely meant for."""
        return [known for known in self.matching(text) if _is_meant(known, text)]


def _rank(file: str) -> int:
    name = Path(file).name
    is_listed = paths.is_in_suite(file) and name in _READING_ORDER
    return _READING_ORDER.index(name) if is_listed else len(_READING_ORDER)


def _is_meant(definition: binding.Definition, text: str) -> bool:
    sentence = definition.parser
    return not isinstance(sentence, sentences.Sentence) or is_meant_by(sentence, text)


def keyword_of(definition: binding.Definition) -> str:
    if isinstance(definition.parser, sentences.Sentence):
        return definition.parser.keyword
    return (definition.type or "*").title()


def place_of(definition: binding.Definition) -> Place:
    return place_of_function(definition.step_func)


def place_of_function(function: Callable[..., object]) -> Place:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else Place("a step")


def file_of_step(definition: binding.Definition) -> str:
    return place_of(definition).file
