"""The steps that a feature may use: the project's sentences, and a team's own."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from ..problems import Place, displayed
from ..steps.machinery import binding, sentences
from . import limits


class Vocabulary:
    def __init__(self, definitions: Iterable[binding.Definition]) -> None:
        found = [known for known in definitions if known.parser.name != "trace"]  # pytest-bdd's
        modules = list(dict.fromkeys(map(_module_of, found)))
        # Stacked decorators apply from the bottom up, so the reverse puts each step's first on top.
        self.definitions = found[::-1]
        self.definitions.sort(key=lambda d: (modules.index(_module_of(d)), place_of(d).line or 0))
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
        """Return those among which pytest-bdd would choose, one for each function."""
        fitting = (known for known in self.matching(text) if known.type in (kind, None))
        return list({known.step_func: known for known in fitting}.values())

    def listing(self) -> Iterator[str]:
        """Yield the text of --steps. Each module of steps is a subject, under its docstring."""
        yield "Each sentence, with an example of its {values}. Words joined by / are a choice."
        yield 'Given and When may be swapped. {player} is "the player", "a player" or "I".'
        once = {known.parser: known for known in self.definitions}.values()
        for module, group in groupby(once, _module_of):
            members = list(group)
            is_own = members[0].parser not in self.sentences
            yield f"\n{'From --extra-steps:' if is_own else sys.modules[module].__doc__}\n"
            for known in members:
                yield f"{keyword_of(known)} {known.parser.name}"
                if not isinstance(known.parser, sentences.Sentence):
                    yield f"    {displayed(place_of(known))}"
                elif known.parser.example != known.parser.name:
                    yield f"    {keyword_of(known)} {known.parser.example}"


def keyword_of(definition: binding.Definition) -> str:
    if isinstance(definition.parser, sentences.Sentence):
        return definition.parser.keyword
    return (definition.type or "*").title()


def place_of(definition: binding.Definition) -> Place:
    code = getattr(inspect.unwrap(definition.step_func), "__code__", None)
    return Place(code.co_filename, code.co_firstlineno) if code else Place("a step")


_module_of = attrgetter("step_func.__module__")
