"""The names of bets in a step's text."""

from collections.abc import Iterator

from roulette_bdd import bet_names, bet_values, values
from roulette_bdd.sentences import Sentence


def bets_named(sentence: Sentence, text: str) -> Iterator[tuple[str, str]]:
    """Yield each name of a bet in a matching ``text``, with its type's word for it."""
    arguments = sentence.parse_arguments(text) or {}
    for argument, value in arguments.items():
        if role := sentence.parameters[argument].bet:
            names = value if isinstance(value, list) else [value]
            yield from ((name, role) for name in names)


def is_meant_by(sentence: Sentence, text: str) -> bool:
    """Tell whether ``text`` resembles the sentence, and each bet's name looks like one."""
    match = sentence.resembles(text)
    if match is None:
        return False
    typed = zip(sentence.parameters.values(), match.groups(), strict=False)
    return all(_looks_like_a_name(words) for parameter, words in typed if parameter.bet)


def _looks_like_a_name(text: str) -> bool:
    is_quoted = values.unquoted(text) != text
    return is_quoted or " " not in bet_values.name(text) or bet_names.is_clear(text)
