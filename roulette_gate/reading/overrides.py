"""Find the built-in steps that a team has overridden, so that no feature can go round the team's.

A step of the team's overrides a built-in one if they share a sentence: one in the features, the
team's own words, or an example of the built-in step.

    the team defines "I bet {n} on {bet}"  ->  "the player bets 5000 on Red" is refused
    the team defines "the jackpot pays 100:1"  ->  "Red pays 1:1" stands: the table has no jackpot
"""

from collections.abc import Iterable, Iterator
from itertools import product

from roulette_bdd import bet_names
from roulette_bdd.binding import Definition
from roulette_bdd.sentences import PARAMETER, Sentence, is_built_in

from ..model.specification import Case
from .named_bets import bets_named
from .step_facts import places_a_bet
from .vocabulary import Vocabulary

_OTHER_EXAMPLES = {"player": ["I", "the player", "The player", "a player"], "stake": ["10", "$10"]}


class Overrides:
    def __init__(self, cases: Iterable[Case], known: Vocabulary) -> None:
        self._known = known
        self._overriding: dict[str, Definition] = {}
        own = [definition for definition in known.definitions if not is_built_in(definition)]
        texts = dict.fromkeys(_texts_to_try(cases, own, known)) if own else {}
        for definition in own:
            for text in filter(definition.parser.is_matching, texts):
                for built_in in known.matching(text):
                    if _overrides(definition, built_in, text):
                        self._overriding.setdefault(_meaning_of(built_in), definition)

    def why_refused(self, text: str, chosen: Definition) -> str | None:
        """``chosen`` is the definition that would run the step ``text``."""
        own = self._overriding.get(_meaning_of(chosen)) if is_built_in(chosen) else None
        if own is None:
            return None
        theirs = f'"{(own.type or "*").title()} {own.parser.name}" in {self._known.where(own)}'
        cause = f'"{text}" would run the built-in step, and so go round your {theirs}'
        remedy = "use the words and the keyword of yours, or let yours match these too"
        if places_a_bet(chosen):
            remedy += ". To take every bet through your own code, override the `game` fixture"
        return f"{cause}; {remedy}"


def _texts_to_try(cases: Iterable[Case], own: list[Definition], known: Vocabulary) -> Iterator[str]:
    yield from (step.text for case in cases for step in case.steps)
    yield from (definition.parser.name for definition in own)
    for sentence in known.sentences:
        yield from _phrasings_of(sentence)


def _phrasings_of(sentence: Sentence) -> Iterator[str]:
    """Yield the sentence with each choice of its words, and the examples of its values."""
    values = {parameter.name: [parameter.example] for parameter in sentence.parameters.values()}
    choices = [word.split("/") for word in sentence.name.split()]
    for words in product(*choices):
        pieces = PARAMETER.split(" ".join(words))  # by turns: text, a parameter's name
        options = [
            _OTHER_EXAMPLES.get(piece, values[piece]) if index % 2 else [piece]
            for index, piece in enumerate(pieces)
        ]
        yield from map("".join, product(*options))


def _overrides(own: Definition, built_in: Definition, text: str) -> bool:
    sentence = built_in.parser
    if not isinstance(sentence, Sentence) or own.type not in (built_in.type, None):
        return False
    needed = (name for name, role in bets_named(sentence, text) if role == "needed")
    return all(map(bet_names.is_clear, needed))


def _meaning_of(built_in: Definition) -> str:
    """The steps that place a bet are one, to a team that sends bets through its own code."""
    return "placing a bet" if places_a_bet(built_in) else built_in.step_func.__name__
