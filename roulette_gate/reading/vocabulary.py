"""The steps that a feature may use: the project's sentences, and a team's own."""

import inspect
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from ..paths import display_path
from ..problems import Place
from ..steps import binding, plugin, sentences
from . import limits


class Vocabulary:
    def __init__(self, definitions: Iterable[binding.Definition]) -> None:
        self.definitions = list(definitions)
        # Stacked decorators apply from the bottom up, so the reverse puts each step's first on top.
        top_down = self.definitions[::-1]
        parsers = dict.fromkeys(known.parser for known in sorted(top_down, key=_source_order))
        self.sentences = [parser for parser in parsers if isinstance(parser, sentences.Sentence)]
        self._shapes = [_shape(s.example) for s in self.sentences if not s.everyday]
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

    def has_one_like(self, text: str) -> bool:
        """Tell whether a sentence differs from ``text`` by little more than its numbers."""
        return bool(get_close_matches(_shape(text), self._shapes, 1, 0.85))

    def listing(self) -> Iterator[str]:
        """Yield the text of --steps."""
        yield "Each sentence, then an example. (a|b) is a choice, and [x] and (s) may be left out."
        yield 'Given and When may be swapped. "The player" may also be "a player" or "I".'
        for keyword in "Given", "When", "Then":
            yield ""
            for sentence in self.sentences:
                if sentence.keyword == keyword:
                    yield f"{keyword} {sentence.form}\n    {keyword} {sentence.example}"
        own = [known for known in self.definitions if known.parser not in self.sentences]
        if own:
            yield "\nFrom --extra-steps:"
        for known in own:
            yield f"{keyword_of(known)} {known.parser.name}\n    {place_of(known)}"


def keyword_of(definition: binding.Definition) -> str:
    if isinstance(definition.parser, sentences.Sentence):
        return definition.parser.keyword
    return (definition.type or "*").title()


def place_of(definition: binding.Definition) -> Place:
    code = getattr(inspect.unwrap(definition.step_func), "__code__", None)
    return Place(display_path(code.co_filename), code.co_firstlineno) if code else Place("a step")


def _source_order(definition: binding.Definition) -> tuple[int, int]:
    modules = [*plugin.pytest_plugins, definition.step_func.__module__]
    return modules.index(modules[-1]), place_of(definition).line or 0


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text[:120].casefold())
