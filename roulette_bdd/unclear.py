"""Say why a step that has the words of a sentence does not match it.

the ball lands on 40  ->  there is no number "40" on the wheel; it has 0, 00 and 1 to 36
the limit is 500      ->  nothing: its words fit "{number} is {trait}" only by chance
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .failures import StepFailed
from .sentences import PARAMETER, Sentence


class UnclearValue(NamedTuple):
    cause: str
    sentence: Sentence
    has_figure: bool


def unclear_values(text: str, sentences: Iterable[Sentence]) -> Iterator[UnclearValue]:
    """Without a figure in ``text``, only a sentence with telling words counts."""
    if " pays " in text and re.search(r"(?i)\b(house|player|I)\b", text):  # money, and not odds
        return
    for sentence in sentences:
        begins_with_numbers = sentence.name.startswith(("{number}", "{several}", "{bare_bet}"))
        has_figure = bool(re.search(r"^\d" if begins_with_numbers else r"\d", text))
        if sentence.resembles(text) and (has_figure or _has_telling_words(sentence)):
            try:
                sentence.parse_arguments(text)
            except StepFailed as unclear:
                yield UnclearValue(str(unclear), sentence, has_figure)


def _has_telling_words(sentence: Sentence) -> bool:
    words = re.findall(r"\w{3,}", PARAMETER.sub("", sentence.name))
    return bool(set(words) - {"the", "are", "not"})
