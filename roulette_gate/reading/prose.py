"""Find headings, steps and rows that Gherkin took for description, and let real prose be."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from gherkin.dialect import Dialect

from ..bundled import values
from ..specification import Block
from . import vocabulary

_HEADINGS = ("feature", "rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")
_REAL_WORDS = {"the", "they", "them", "an", "rules", "features"}
"""One letter away from a keyword, and meant as they stand."""

_STOPS = tuple(".,;:!?")
_AS_PROSE = "If it is description, reword it"


def mistaken_lines(block: Block, language: str) -> Iterator[tuple[int, str]]:
    """Yield each line of the block's description that was meant to run, and what to do."""
    headings, steps = _keywords(language, _HEADINGS), _keywords(language, _STEPS)
    holds_steps = block.kind in ("scenario", "background")
    if holds_steps:
        remedy = "begin it with exactly Given, When or Then, and a space"
    else:
        remedy = 'put it under a "Scenario:" heading, spelt just so'
    unheaded = _given_and_then(block.prose)
    for line, text in block.prose.items():
        title, colon, _ = text.partition(":")
        following = block.prose.get(line + 1, "")
        runs_on = following[:1].islower() and not _keyword(following.split()[0], steps)
        if colon and not text.endswith(".") and (heading := _keyword(title, headings)):
            exact = title == heading
            fix = "it is out of place here" if exact else f'write "{heading}:" exactly'
            yield line, f'"{title}:" is read as description, not as a heading; {fix}. {_AS_PROSE}'
        elif "|" in text and (holds_steps or block.kind == "examples"):
            yield line, 'this row is read as description; a row begins with |, under "Examples:"'
        elif line in unheaded or (not runs_on and _is_step(text, steps, holds_steps)):
            yield line, f'"{text}" is read as description and never runs; {remedy}. {_AS_PROSE}'


def _is_step(text: str, keywords: tuple[str, ...], expected: bool) -> bool:
    """Tell whether ``text`` is a step. Where one is ``expected``, it may even lack its keyword."""
    expected = expected or text.startswith("* ")  # Gherkin's keyword for any kind of step
    text = re.sub(r"<[^<>]+>", "1", re.sub(r"^(\d+[.)] |[^\w\"'<]+)", "", text))
    word, rest = re.split(r"\W+(?=[\w\"'\u2018\u201c])(?<![\"'\u2018\u201c])|$", text, maxsplit=1)
    glued = [text[len(k) :] for k in keywords if word.startswith(k) and word != k]
    punctuated = text.endswith(_STOPS)
    if _keyword(word, keywords):
        return _is_sentence(rest) or (not punctuated and bool(vocabulary.nearest(rest, 0.85)))
    return not punctuated and any(map(_is_sentence, [*glued, text, rest] if expected else glued))


def _is_sentence(text: str) -> bool:
    """Tell whether ``text`` could run. A bet's name fits anything, so only short names count."""
    sentence = vocabulary.sentence_for(text)
    try:
        found = sentence.parse_arguments(text) if sentence else None
    except values.Mistake:
        return False
    return found is not None and len(found.get("bet", "").split()) <= 2


def _given_and_then(prose: dict[int, str]) -> set[int]:
    """Return the lines of a whole scenario in unknown words, which has only its shape to show."""
    bare = {n: t.partition(" ")[0] for n, t in prose.items() if not t.endswith(_STOPS)}
    lines = {line for line, word in bare.items() if word in ("Given", "Then")}
    return lines if len({bare[line] for line in lines}) == 2 else set()


def _keyword(word: str, keywords: Iterable[str]) -> str | None:
    """Return the keyword that ``word`` is, or would be but for letter case or a slip."""
    word = word.strip(" *-_").casefold()
    if word in _REAL_WORDS or len(word) > 30:
        return None
    folded = {keyword.casefold(): keyword for keyword in keywords}
    near = [k for k in folded if sorted(k) == sorted(word)]
    return next(map(folded.get, near or get_close_matches(word, folded, 1, 0.8)), None)


@cache
def _keywords(language: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    dialect = Dialect.for_name(language)
    words = [word for kind in kinds for word in dialect.spec[kind]] if dialect else []  # type: ignore[literal-required]
    return tuple(word.strip() for word in words if word != "* ")
