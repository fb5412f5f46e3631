"""Refuse blocks and lines that read like a check and are not one, and let real prose be."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from gherkin.dialect import Dialect

from ..problems import did_you_mean
from ..specification import GAP, Block
from ..steps.machinery import sentences, spelling, values
from .hints import nearest
from .vocabulary import Vocabulary

Fault = tuple[int, str]
"""A line, and what is wrong with it."""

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


def faults(root: Block, language: str, vocabulary: Vocabulary) -> Iterator[tuple[Block, Fault]]:
    """Yield each fault in a feature, with the block that it lies in."""
    names: dict[str, int] = {}
    background_gaps = {gap for b in root.walk() if b.kind == "background" for gap in _gaps(b)}
    for block in root.walk():
        found = list(_mistaken_lines(block, language, vocabulary))
        for row in [*block.table, *(row for step in block.steps for row in step.table)]:
            if row.lost and not row.lost.startswith("#"):
                cause = f'"{row.lost}" is outside the table and would be lost; end it with |'
                found.append((row.line, cause))
        if block.kind == "scenario":
            first = names.setdefault(block.name.casefold(), block.line)
            if first != block.line:
                cause = f'the name "{block.name}" is already used on line {first}; rename one'
                found.append((block.line, cause))
            found += _scenario_faults(block, language, background_gaps)
        elif block.kind in ("feature", "rule"):
            scenarios = [b for b in block.walk() if b.kind == "scenario"]
            if not scenarios:
                found.append((block.line, f"this {block.keyword} has no scenarios; add one"))
            for background in (child for child in block.children if child.kind == "background"):
                yield from ((background, f) for f in _background_faults(background, scenarios))
        yield from ((block, fault) for fault in found)


def _gaps(block: Block) -> dict[str, int]:
    """Return the name of each gap in a block's steps, with its line."""
    texts = [(step.line, text) for step in block.steps for text in step.texts]
    return {name: line for line, text in texts for name in GAP.findall(text)}


def _background_faults(background: Block, scenarios: list[Block]) -> Iterator[Fault]:
    """Format 1 allowed two things here: a gap that every outline shares, and <text> in quotes."""
    columns = {name for s in scenarios for e in s.children for r in e.table[:1] for name in r.cells}
    shared = [_gaps(scenario) if scenario.children else {} for scenario in scenarios]
    for step in background.steps:
        for name in GAP.findall("\n".join(step.texts)):
            is_text = name not in columns and f"<{name}>" not in values.outside_quotes(step.text)
            if not is_text and not all(name in gaps for gaps in shared):
                remedy = "move this step into the Scenario Outline, or write the value here"
                yield step.line, f"a Background cannot have a gap such as <{name}>; {remedy}"


def _scenario_faults(scenario: Block, language: str, told: set[str]) -> Iterator[Fault]:
    """``told`` holds the gaps that are reported elsewhere."""
    if not scenario.steps:
        yield scenario.line, "this scenario has no steps; add them, ending with a Then"
    if scenario.keyword in _keywords(language, ("scenarioOutline",)) and not scenario.children:
        yield scenario.line, 'this outline has no rows; add "Examples:" and a table'
    for examples in scenario.children:
        yield from _table_faults(examples, _gaps(scenario), told.union(GAP.findall(scenario.name)))


def _table_faults(examples: Block, needed: dict[str, int], also_used: set[str]) -> Iterator[Fault]:
    if len(examples.table) < 2:
        yield examples.line, "this table has no rows; add one under the column names"
    if not examples.table:
        return
    header = examples.table[0]
    columns = Counter(header.cells)
    for name, times in columns.items():
        if times > 1:
            yield header.line, f'the column "{name}" is repeated; keep one, or rename the other'
        if name not in needed and name not in also_used:
            yield header.line, f'no step uses the column "{name}"; put <{name}> in one, or drop it'
    unused = [name for name in columns if name not in needed][:20]
    for name, line in needed.items():
        if name not in columns:
            hint = did_you_mean(name, unused)
            yield line, f"the table on line {header.line} has no column <{name}>{hint}"


def _mistaken_lines(block: Block, language: str, known: Vocabulary) -> Iterator[Fault]:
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
    return any(
        not isinstance(parser := definition.parser, sentences.Sentence)
        or (not parser.everyday and all(len(n.split()) <= 2 for n, _ in parser.bets_named(text)))
        for definition in known.matching(text)
    )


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
