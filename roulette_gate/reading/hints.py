"""Say why a sentence is not known, and offer one that is, if it says the same.

A hint must run, and must have the writer's values and words in the writer's order, except for small
words, synonyms and typos. A wrong hint is worse than none.

    I wager $25 on the first dozen  ->  did you mean "Given I bet $25 on the first dozen"?
    the wheel stops on 8            ->  no hint, but "the ball stops on 7" among the closest
    the house pays 175              ->  nothing: "the house keeps 20" is its opposite
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from roulette_bdd import bet_names, bet_values, binding, sentences, spelling, values
from roulette_bdd.unclear import unclear_values

from ..model.problems import GATE
from .placeholders import Template
from .step_facts import example_of, may_be_description
from .vocabulary import Vocabulary, keyword_of

_SYNONYMS = {
    "bets": "wager wagers backs",
    "bin": "pocket pockets slot slots",
    "player": "i gambler",
    "house": "casino bank croupier dealer",
    "keeps": "takes took kept collects",
    "has": "have",
    "gets": "got",
    "lands": "falls drops hits",
}
_SAME = {word: usual for usual, words in _SYNONYMS.items() for word in words.split()}
_AS_VALUES = {"won": "wins", "lost": "loses"}
_REWORDINGS = {
    r"(?:the \w+|I) spins? the wheel": "the wheel is spun",
    r"the odds (?:for|of|on) (.+) (?:are|is) (.+)": r"\1 pays \2",
    r"the (?:house|casino|bank) wins (.+)": r"the house keeps \1",
    r"(the player|I) loses? (\S*\d\S*)": r"\1 is \2 behind",
    r"(the player|I) (?:ends? up|is|am) (?:level|even)": r"\1 breaks even",
}
_SIDES = {
    # The words that say which way a sentence goes. One that is offered must go the same way.
    "wins": "wins?|won|winner",
    "loses": "loses?|lost|loser|losing|forfeits?",
    "ahead": "ahead|(?<!comes )(?<!straight )up",
    "behind": "behind|down",
    "keeps": "keeps?|kept|takes?|took|collects?",
    "pays": "pays?|paid",
    "gets": "gets?|got|receives?",
    "refused": "refuse[ds]?|reject(?:ed|s)?",
    "not": r"not?|never|neither|cannot|\w+n['\u2019]t|without|exclud\w+|differs?",
    "house": "house|casino|bank",
}
_SMALL = "an?|the|my|on|in|at|of|is|am|are|be|was|should|will|must"
_AFTER_I = {"is": "am", "has": "have"}
_NO_NAME = re.compile(r"(?i)[^\w ,/-]|\b(a|of|on|bet|odds)\b|^(and|to) | (and|to|the|to 1)$")
_LONGEST_SENTENCE = 25
_LONGEST_NAME = 9
_MOST_CLOSEST = 3
_NEAR = 0.5
_A_BET = "_bet_"
_A_NUMBER = "0"
_MAY_INCLUDE_STAKE = re.compile(
    r"(?i)(?!the (?:house|casino|bank|croupier|dealer) |.*(?: not |n't | never ))(?:.* )?"
    r"(?:wins?|won|paid(?: out)?|bet (?:of .* )?pays(?: out)?|collects?|makes?|gets?"
    r"|(?:payout|winnings|win)(?: is| are| should be| of))"
    rf" ((?:[$£€] ?)?[1-9][0-9,]*(?:\.00)?(?: {values.MONEY_WORDS}| ?[$£€])?)"
)


class Unknown(NamedTuple):
    cause: str
    is_missing: bool = False
    """Whether the step may be one to write, and is not a known one with an unclear value."""
    hint: str = ""
    unclear_value: str = ""
    """The end of ``cause``, if that is about a value."""


def explain_unknown(step: Template, kind: str, known: Vocabulary) -> Unknown:
    """Return the problem with a step that no definition reads. ``kind`` is "" after a *."""
    text = step.filled
    if bet_values.has_remark(text):
        return Unknown(bet_values.REMARK)
    won = _MAY_INCLUDE_STAKE.fullmatch(sentences.tidy(text)) if kind in ("then", "") else None
    pays_money = won and " pays " in text  # and so must not be asked for odds
    if not pays_money and (cause := _mistyped_value(text, known)):
        return Unknown(f'no step reads "{step.written}": {cause}', unclear_value=cause)
    near = nearest(text, kind, known)
    if near and (with_placeholders := step.with_placeholders(near)):
        return unread(step, f'; did you mean "{with_placeholders}"?')
    if won:
        amount = step.ending_for(won[1])
        either = f'"the player gets back {amount}" if it does, or "the player is {amount} ahead"'
        cause = f'"{step.written}" may or may not include the stake'
        return Unknown(f"{cause}; write {either} if it does not")
    return unread(step, closest=_closest(text, kind, known))


def unread(step: Template, hint: str = "", closest: Sequence[str] = ()) -> Unknown:
    remedy = hint or f"; {GATE} --steps lists the sentences"
    if closest:
        quoted = ", ".join(f'"{sentence}"' for sentence in closest)
        remedy = f"; the closest, which may mean something else, are {quoted}{remedy}"
    return Unknown(f'no step reads "{step.written}"{remedy}', is_missing=True, hint=hint)


def _closest(text: str, kind: str, known: Vocabulary) -> list[str]:
    """Return an example of each of the few steps that share most words with ``text``."""
    typed = _outline_of(text)
    scored = []
    for definition in known.definitions if len(typed) <= _LONGEST_SENTENCE else ():
        example = example_of(definition)
        words = _outline_of(example)
        shares_a_word = (set(typed) & set(words)) - {_A_BET, _A_NUMBER}
        if shares_a_word and _may_replace(definition, kind) and _sides(example) == _sides(text):
            scored.append((SequenceMatcher(None, typed, words).ratio(), definition, example))
    scored.sort(key=lambda entry: -entry[0])
    examples: dict[object, str] = {}
    for _, definition, example in scored:
        examples.setdefault(definition.step_func, f"{keyword_of(definition)} {example}")
    is_near = bool(scored) and scored[0][0] >= _NEAR
    return list(examples.values())[:_MOST_CLOSEST] if is_near else []


@lru_cache(maxsize=1024)
def _sides(text: str) -> frozenset[str]:
    found = (side for side, words in _SIDES.items() if re.search(rf"(?i)\b(?:{words})\b", text))
    return frozenset(found)


@lru_cache(maxsize=1024)
def _outline_of(text: str) -> list[str]:
    """Return the words that carry meaning, with all bets alike and all numbers alike."""
    bet = _bet_in(text) if len(text.split()) <= _LONGEST_SENTENCE else ""
    words = _meaning(text.replace(bet, _A_BET, 1) if bet else text)
    return [_A_NUMBER if word.isdecimal() else word for word in words]


def _may_replace(definition: binding.Definition, kind: str) -> bool:
    """A check stays a check, and an action an action."""
    return not (kind and definition.type) or (definition.type == "then") == (kind == "then")


def _mistyped_value(text: str, known: Vocabulary) -> str | None:
    """Everyday words without a figure, such as "the house keeps records", are a step to write."""
    for unclear in unclear_values(text, known.sentences):
        if unclear.has_figure or not may_be_description(unclear.sentence):
            return unclear.cause
    return None


@lru_cache(maxsize=1024)
def nearest(text: str, kind: str, known: Vocabulary) -> str | None:
    """Return a step that says what ``text`` does, with its keyword."""
    words = sentences.tidy(text).split()
    if len(words) > _LONGEST_SENTENCE:
        return None
    plain = _reworded(" ".join(_respelt(word, known) for word in words))
    for definition in known.definitions:
        if not _may_replace(definition, kind):
            continue
        hint = _in_the_words_of(definition, plain)
        if hint and _meaning(hint) == _meaning(plain) and definition.parser.is_matching(hint):
            return f"{keyword_of(definition)} {hint}"
    return None


def _respelt(word: str, known: Vocabulary) -> str:
    typed = word.lower()
    if typed in _AS_VALUES:
        return _AS_VALUES[typed]
    if typed in _SAME or re.fullmatch(_SMALL, typed):
        return word
    right = spelling.corrected(typed, known.words | bet_names.WORDS)
    return word if right == typed else right


def _reworded(text: str) -> str:
    for idiom, plain in _REWORDINGS.items():
        if found := re.fullmatch(idiom, text, re.IGNORECASE):
            return found.expand(plain)
    return text


def _stem(word: str) -> str:
    usual = _SAME.get(word.lower(), word.lower())
    return re.sub(r"(?<=[a-z]{3})(ing|e[ds]?|s)$", "", usual)


def _meaning(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower().replace("n't", " not"))
    return [_stem(word) for word in words if not re.fullmatch(_SMALL, word)]


def _in_the_words_of(definition: binding.Definition, text: str) -> str | None:
    sentence = definition.parser
    if not isinstance(sentence, sentences.Sentence):
        return text if sentence.is_matching(text) else sentence.name
    filling = _values_for(sentence, text)
    if filling is None:
        return None
    form = " ".join(_chosen(word.split("/"), text.split()) for word in sentence.name.split())
    return _agreeing(sentences.PARAMETER.sub(lambda _: filling.pop(0), form))


def _values_for(sentence: sentences.Sentence, text: str) -> list[str] | None:
    """Return the writer's words for each value of the sentence, if it has them all."""
    bet = _bet_in(text) if "bet}" in sentence.name else ""
    rest = text.replace(bet, "", 1)
    filling = []
    for parameter in sentence.parameters.values():
        value = re.search(rf"(?i)(?<!\S)(?:{parameter.regexp})(?![^\s,]| to 1\b)", rest)
        if parameter.name.endswith("bet") and bet:
            filling.append(bet)
        elif value and parameter.regexp != ".+?" and parameter.bet != "needed":
            filling.append(value[0])
            rest = rest[: value.start()] + rest[value.end() :]
        elif parameter.name in ("player", "my"):  # "player gets back 10" lacks only a small word
            filling.append(parameter.example)
        else:
            return None
    return filling


def _chosen(choices: list[str], typed: list[str]) -> str:
    """Of words that a sentence lets one choose among, return the first that the writer meant."""
    stems = set(map(_stem, typed))
    plural_nouns = [word for word in choices if word in typed and word.endswith("s")]
    return [*plural_nouns, *(word for word in choices if _stem(word) in stems), choices[0]][0]


def _agreeing(hint: str) -> str:
    hint = re.sub(r"^an? (?=[aeiouAEIOU])", "an ", hint)
    hint = re.sub(r"(?<!should) (win|lose)$", r" \1s", hint)
    hint = re.sub(r"(?<=bets )(win|lose)s", r"\1", hint)
    hint = re.sub(r"^there are (?=1 )", "there is ", hint)
    return re.sub(r"(?<=^I )\w+", lambda verb: _after_i(verb[0]), hint)


def _after_i(verb: str) -> str:
    return _AFTER_I.get(verb, verb.removesuffix("s"))


@lru_cache(maxsize=8)
def _bet_in(text: str) -> str:
    """Return the longest run of words that plainly names a bet. A bare number needs "on"."""
    if quoted := re.search('"[^"]+"', text):
        return quoted[0]
    words = text.split()
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            run = " ".join(words[start : start + length])
            is_placed = not run.isdigit() or f" on {run}" in text
            if is_placed and not _NO_NAME.search(run) and bet_names.book_name(run):
                return run
    return ""
