"""The text of --steps: each meaning once, by an example, with its phrasings beneath."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from roulette_bdd.binding import Definition
from roulette_bdd.sentences import is_built_in

from .step_facts import example_of
from .vocabulary import Vocabulary, file_of_step, keyword_of

_LEGEND = [
    "Each step by an example, with its phrasings beneath. Words joined by / are a choice.",
    'Given and When may be swapped. {player} is "the player", "a player" or "I".',
]


def listing(known: Vocabulary) -> Iterator[str]:
    """Each module of steps is a subject, under its docstring."""
    yield from _LEGEND
    once = {definition.parser: definition for definition in known.definitions}.values()
    for _, group in groupby(once, file_of_step):
        members = list(group)
        module = members[0].step_func.__module__
        subject = sys.modules[module].__doc__ if is_built_in(members[0]) else None
        title = subject or f"From {known.file_of(members[0])}:"
        yield f"\n{title}\n"
        for phrasings in _by_meaning(members):
            yield from _entry(phrasings, known)


def _by_meaning(definitions: list[Definition]) -> Iterable[list[Definition]]:
    """A built-in function has one meaning. A team's may serve any number."""
    meanings: dict[object, list[Definition]] = defaultdict(list)
    for definition in definitions:
        meaning = definition.step_func if is_built_in(definition) else definition.parser
        meanings[meaning].append(definition)
    return meanings.values()


def _entry(phrasings: list[Definition], known: Vocabulary) -> Iterator[str]:
    first = phrasings[0]
    yield f"{keyword_of(first)} {example_of(first)}"
    if not is_built_in(first):
        yield f"    {known.where(first)}"
    for definition in phrasings:
        if definition.parser.name != example_of(first):
            yield f"    {definition.parser.name}"
