"""Find the lines of a description that were meant to run, and let real prose be.

A line was meant to run if it begins nearly as a heading does, or has a step's keyword, however
mistyped, before a known sentence. Closing punctuation, or running on to the next line, marks prose.

    then a Red bet of 5 wins 11                ->  refused: begin it with exactly Then
    When the ball lands on 0, the house wins.  ->  description
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from gherkin.dialect import Dialect

from roulette_bdd import sentences, spelling

from ..model.specification import Block
from .hints import nearest
from .named_bets import bets_named
from .step_facts import NEVER_DESCRIPTION, example_of, may_be_description
from .vocabulary import Vocabulary

_HEADINGS = ("feature", "rule", "background", "scenario", "scenarioOutline", "examples")
_STEPS = ("given", "when", "then", "and", "but")
_REAL_WORDS = {"the", "they", "them", "an", "rules", "features"}
"""Words that are one letter away from a keyword, and are never taken for it."""
_RARER_WORDS = {"than", "thin", "thee", "ten", "teen", "hen", "hewn", "whet", "whey", "wren", "dan"}
_RARER_WORDS |= {"give", "gives", "giver", "givens", "liven", "riven", "tub", "dna", "nda", "btu"}
"""Words that are taken for a keyword only before a known sentence."""

_STOPS = tuple(".,;:!?")
_BULLET = re.compile(r"^(\d+[.)] |[^\w\"'<]+)")
_AFTER_FIRST_WORD = re.compile(r"\W+(?=[\w\"'\u2018\u201c])(?<![\"'\u2018\u201c])|$")
_BEGIN = "begin it with exactly Given, When or Then, and a space"
_AS_PROSE = "If it is description, reword it"


def mistaken_lines(block: Block, language: str, known: Vocabulary) -> Iterator[tuple[int, str]]:
    """Yield each line of the block's description that was meant to run, and what to do."""
    holds_steps = block.kind in ("scenario", "background")
    remedy = _BEGIN if holds_steps else 'put it under a "Scenario:" heading, spelt just so'
    steps = _step_lines(block.prose, language, holds_steps, known)
    for line, text in block.prose.items():
        if cause := _mistaken_heading(text, language):
            yield line, cause
        elif "|" in text and (holds_steps or block.kind == "examples"):
            yield line, 'this row is read as description; a row begins with |, under "Examples:"'
        elif line in steps:
            yield line, f'"{text}" is read as description and never runs; {remedy}. {_AS_PROSE}'


def _mistaken_heading(text: str, language: str) -> str | None:
    title, colon, _ = text.partition(":")
    if not colon or text.endswith("."):
        return None
    heading = _keyword(title, keywords_of(language, _HEADINGS))
    if heading is None:
        return None
    remedy = "it is out of place here" if title == heading else f'write "{heading}:" exactly'
    return f'"{title}:" is read as description, not as a heading; {remedy}. {_AS_PROSE}'


def _step_lines(
    prose: dict[int, str], language: str, is_expected: bool, known: Vocabulary
) -> set[int]:
    keywords = keywords_of(language, _STEPS)
    found = _given_and_then(prose)
    for line, text in prose.items():
        following = prose.get(line + 1, "")
        runs_on = following[:1].islower() and not _keyword(following.split()[0], keywords)
        is_jumbled = language == "en" and _begins_jumbled(text, is_expected)
        if is_jumbled or (not runs_on and _is_step(text, keywords, is_expected, known)):
            found.add(line)
    return found


def _begins_jumbled(text: str, is_expected: bool) -> bool:
    """Tell whether the first word is a step's keyword mistyped, and no word of English."""
    word = text.partition(" ")[0].casefold()
    if word in {*_STEPS, *_REAL_WORDS, *_RARER_WORDS} or not word.isalpha():
        return False
    has_typo = any(spelling.is_typo(word, keyword) for keyword in ("given", "when", "then"))
    is_anagram = sorted(word) in map(sorted, _STEPS)
    return is_anagram or (has_typo and is_expected)


def _is_step(text: str, keywords: tuple[str, ...], is_expected: bool, known: Vocabulary) -> bool:
    """Tell whether ``text`` is a step. Where one is expected, it may even lack its keyword."""
    is_expected = is_expected or text.startswith("* ")  # Gherkin's keyword for any kind of step
    text = re.sub(r"<[^<>]+>", "1", _BULLET.sub("", text))
    word, rest = _AFTER_FIRST_WORD.split(text, maxsplit=1)
    is_punctuated = text.endswith(_STOPS)
    if not _keyword(word, keywords):
        readings = [text.removeprefix(glued) for glued in keywords if word.startswith(glued)]
        if is_expected:
            readings += [text, rest]
        return not is_punctuated and any(_is_sentence(reading, known) for reading in readings)
    if _is_sentence(rest, known):
        return True
    if is_punctuated:
        return False
    if is_expected and (known.matching(rest) or nearest(rest, "", known)):
        return True
    return _is_near_a_sentence(rest, known)


def _is_sentence(text: str, known: Vocabulary) -> bool:
    """Tell whether ``text`` can only be a step. A bet's name fits anything, so it must be short."""
    for definition in known.matching(text):
        sentence = definition.parser
        if not isinstance(sentence, sentences.Sentence):
            return True
        has_short_names = all(len(name.split()) <= 2 for name, _ in bets_named(sentence, text))
        if has_short_names and not may_be_description(sentence):
            return True
    return False


def _is_near_a_sentence(text: str, known: Vocabulary) -> bool:
    """Tell whether ``text`` differs from a sentence by little more than its numbers."""
    steps = (each for each in known.definitions if each.parser.name in NEVER_DESCRIPTION)
    shapes = {_shape(example_of(each)) for each in steps}
    return bool(get_close_matches(_shape(text), shapes, 1, 0.85))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text[:120].casefold())


def _given_and_then(prose: dict[int, str]) -> set[int]:
    """Return the lines of a whole scenario in unknown words, which has only its shape to show."""
    unpunctuated = {line: text for line, text in prose.items() if not text.endswith(_STOPS)}
    givens = {line for line, text in unpunctuated.items() if text.partition(" ")[0] == "Given"}
    thens = {line for line, text in unpunctuated.items() if text.partition(" ")[0] == "Then"}
    return givens | thens if givens and thens else set()


def _keyword(word: str, keywords: Iterable[str]) -> str | None:
    """Return the keyword that ``word`` is, apart from letter case or a typo."""
    word = word.strip(" *-_").casefold()
    if word in _REAL_WORDS or len(word) > 30:
        return None
    folded = {keyword.casefold(): keyword for keyword in keywords}
    anagrams = [keyword for keyword in folded if sorted(keyword) == sorted(word)]
    near = anagrams or get_close_matches(word, folded, 1, 0.8)
    return folded[near[0]] if near else None


@cache
def keywords_of(language: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    dialect: Any = Dialect.for_name(language)
    return tuple(word.strip() for kind in kinds for word in dialect.spec[kind] if word != "* ")
