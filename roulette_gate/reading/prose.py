"""Find headings, steps and rows that Gherkin took for description, and let real prose be."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from gherkin.dialect import Dialect

from ..specification import Block
from ..steps.machinery import sentences, spelling
from .hints import nearest
from .vocabulary import Vocabulary

_HEADINGS = ("feature", "rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")
_REAL_WORDS = {"the", "they", "them", "an", "rules", "features"}
"""One letter away from a keyword, and meant as they stand."""
_RARER_WORDS = {"than", "thin", "thee", "ten", "teen", "hen", "hewn", "whet", "whey", "wren", "dan"}
_RARER_WORDS |= {"give", "gives", "giver", "givens", "liven", "riven", "tub", "dna", "nda", "btu"}
"""The same, except before a known sentence."""

_STOPS = tuple(".,;:!?")
_BEGIN = "begin it with exactly Given, When or Then, and a space"
_AS_PROSE = "If it is description, reword it"


def mistaken_lines(block: Block, language: str, known: Vocabulary) -> Iterator[tuple[int, str]]:
    """Yield each line of the block's description that was meant to run, and what to do."""
    headings, steps = _keywords(language, _HEADINGS), _keywords(language, _STEPS)
    holds_steps = block.kind in ("scenario", "background")
    remedy = _BEGIN if holds_steps else 'put it under a "Scenario:" heading, spelt just so'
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
        elif (
            line in unheaded
            or (language == "en" and _begins_jumbled(text, holds_steps))
            or (not runs_on and _is_step(text, steps, holds_steps, known))
        ):
            yield line, f'"{text}" is read as description and never runs; {remedy}. {_AS_PROSE}'


def _begins_jumbled(text: str, is_expected: bool) -> bool:
    """Tell whether the first word is a step's keyword mistyped, and no word of English."""
    word = text.partition(" ")[0].casefold()
    if word in {*_STEPS, *_REAL_WORDS, *_RARER_WORDS} or not word.isalpha():
        return False
    has_slip = any(spelling.is_slip(word, keyword) for keyword in ("given", "when", "then"))
    return (has_slip and is_expected) or sorted(word) in map(sorted, _STEPS)


def _is_step(text: str, keywords: tuple[str, ...], is_expected: bool, known: Vocabulary) -> bool:
    """Tell whether ``text`` is a step. Where one is expected, it may even lack its keyword."""
    is_expected = is_expected or text.startswith("* ")  # Gherkin's keyword for any kind of step
    text = re.sub(r"<[^<>]+>", "1", re.sub(r"^(\d+[.)] |[^\w\"'<]+)", "", text))
    word, rest = re.split(r"\W+(?=[\w\"'\u2018\u201c])(?<![\"'\u2018\u201c])|$", text, maxsplit=1)
    is_punctuated = text.endswith(_STOPS)
    if not _keyword(word, keywords):
        glued = [text[len(k) :] for k in keywords if word.startswith(k) and word != k]
        readings = [*glued, text, rest] if is_expected else glued
        return not is_punctuated and any(_is_sentence(reading, known) for reading in readings)
    if is_punctuated or _is_sentence(rest, known):
        return _is_sentence(rest, known)
    if is_expected and (known.matching(rest) or 1 in nearest(rest, "", known).values()):
        return True
    # It may differ from a sentence by little more than its numbers.
    texts = [rest, *(sentence.example for sentence in known.sentences if not sentence.everyday)]
    shape, *shapes = (re.sub(r"\d+", "0", text[:120].casefold()) for text in texts)
    return bool(get_close_matches(shape, shapes, 1, 0.85))


def _is_sentence(text: str, known: Vocabulary) -> bool:
    """Tell whether ``text`` can only be a step. A bet's name fits anything, so it must be short."""
    for parser in (definition.parser for definition in known.matching(text)):
        if not isinstance(parser, sentences.Sentence):
            return True
        if not parser.everyday and all(len(n.split()) <= 2 for n, _ in parser.bets_named(text)):
            return True
    return False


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
