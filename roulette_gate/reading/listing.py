"""The text of --steps: each meaning once, by an example, with its phrasings beneath."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from roulette_bdd.binding import Definition
from roulette_bdd.sentences import Sentence, is_built_in

from .vocabulary import Vocabulary, example_of, keyword_of, module_of_step

_LEGEND = [
    "Each step by an example, with its phrasings beneath. Words joined by / are a choice.",
    'Given and When may be swapped. {player} is "the player", "a player" or "I".',
]


def listing(known: Vocabulary) -> Iterator[str]:
    """Each module of steps is a subject, under its docstring."""
    yield from _LEGEND
    once = {definition.parser: definition for definition in known.definitions}.values()
    for module, group in groupby(once, module_of_step):
        members = list(group)
        title = sys.modules[module].__doc__ if is_built_in(members[0]) else "From --extra-steps:"
        yield f"\n{title}\n"
        for phrasings in _by_meaning(members):
            yield from _entry(phrasings, known)


def _by_meaning(definitions: list[Definition]) -> Iterable[list[Definition]]:
    """Two sentences mean the same if they pass the same arguments to the same function."""
    meanings: dict[object, list[Definition]] = defaultdict(list)
    for definition in definitions:
        sentence = definition.parser
        offered = sentence.parameters if isinstance(sentence, Sentence) else [sentence.name]
        taken = inspect.signature(definition.step_func).parameters
        passed = frozenset(name for name in offered if name in taken or not is_built_in(definition))
        meanings[definition.step_func, passed].append(definition)
    return meanings.values()


def _entry(phrasings: list[Definition], known: Vocabulary) -> Iterator[str]:
    first = phrasings[0]
    yield f"{keyword_of(first)} {example_of(first)}"
    if not is_built_in(first):
        yield f"    {known.where(first)}"
    for definition in phrasings:
        if definition.parser.name != example_of(first):
            yield f"    {definition.parser.name}"
