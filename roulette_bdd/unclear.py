"""Say why a step that has the words of a sentence does not match it.

the ball lands on 40  ->  there is no number "40" on the wheel; it has 0, 00 and 1 to 36
the limit is 500      ->  nothing: its words fit "{number} is {trait}" only by chance
"""

import re
from collections.abc import Callable, Iterable

from .failures import StepFailed
from .sentences import Sentence


def unclear_value(
    text: str, sentences: Iterable[Sentence], has_telling_words: Callable[[Sentence], bool]
) -> str | None:
    """Without a figure in ``text``, only a sentence that ``has_telling_words`` counts."""
    if " pays " in text and re.search(r"(?i)\b(house|player|I)\b", text):  # money, and not odds
        return None
    for sentence in sentences:
        begins_with_numbers = sentence.name.startswith(("{number}", "{several}", "{bare_bet}"))
        has_figure = re.search(r"^\d" if begins_with_numbers else r"\d", text)
        if sentence.resembles(text) and (has_figure or has_telling_words(sentence)):
            try:
                sentence.parse_arguments(text)
            except StepFailed as unclear:
                return str(unclear)
    return None
