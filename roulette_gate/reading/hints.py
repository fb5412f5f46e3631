"""Say why a sentence is not known. A hint is the writer's own sentence, mended."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..steps import bet_names, checks, sentences, spelling, values
from .vocabulary import Vocabulary, keyword_of

_FILLER = {"should", "will", "must", "shall", "now", "just", "exactly", "still", "also", "then"}
_SMALL_WORDS = {"a", "the", "on", "of", "is", "bin", "bet", "back"}
_SAME = {"be": "is", "have": "has", "got": "gets", "won": "wins", "lost": "loses", "at": "on"}
_LONGEST = 25

_MAY_INCLUDE_STAKE = re.compile(
    r"(?i)(?:.* )?(?:wins?|won|paid(?: out)?|bet (?:of .* )?pays(?: out)?|collects?|makes?|gets?"
    r"|(?:payout|winnings|win)(?: is| are| should be| of)) (.{1,40})"
)


def explain_unknown(text: str, known: Vocabulary) -> str:
    """Return the problem with ``text``, which no step matches."""
    for sentence in known.sentences:
        # Everyday words alone prove little: "the limit is 500" is not about a number's colour.
        sign = r"^\d" if sentence.form.startswith("<number>") else r"\d"
        if sentence.resembles(text) and (not sentence.everyday or re.search(sign, text)):
            try:
                sentence.parse_arguments(text)
            except checks.Mistake as mistake:
                if not (" pays " in text and _amount_won(text)):
                    return str(mistake)
    if hint := repaired(text, known):
        return f'no step reads "{text}"; did you mean "{hint}"?'
    if amount := _amount_won(text):
        return (
            f'"{text}" may or may not include the stake; write "the player gets back {amount}" '
            f'if it does, or "the player is {amount} ahead" if it does not'
        )
    return f'no step reads "{text}"; roulette-gate --steps lists the sentences'


def _amount_won(text: str) -> str | None:
    said = _MAY_INCLUDE_STAKE.fullmatch(sentences.tidy(text))
    try:
        return said[1] if said and values.money(said[1]) > 0 else None
    except checks.Mistake:
        return None


@lru_cache(maxsize=1024)
def repaired(text: str, known: Vocabulary) -> str | None:
    """Return a step that runs, and differs from ``text`` only by slips and small words."""
    words = re.findall(r'"[^"]*"\S*|\S+', sentences.tidy(text))
    if len(words) > _LONGEST:
        return None
    words = [word for word in words if word.lower() not in _FILLER]
    drafts = {}
    for definition in {d.parser: d for d in known.definitions}.values():
        own = _words_of(definition.parser.name)
        draft = [_respelt(word, own) for word in words]
        if own.intersection(map(str.lower, draft)) - _SMALL_WORDS or {"bet", "on"} <= own:
            drafts[definition.parser] = definition, draft, sorted(own & _SMALL_WORDS)
    for is_edited in False, True:
        for parser, (definition, draft, small) in drafts.items():
            for attempt in _one_word_off(draft, small) if is_edited else [" ".join(draft)]:
                if parser.is_matching(attempt) and _names_real_bets(parser, attempt):
                    agreed = re.sub(r"^I (\w+)", _in_first_person, attempt)
                    mended = agreed if parser.is_matching(agreed) else attempt
                    return f"{keyword_of(definition)} {mended}"
    return None


@lru_cache(maxsize=1024)
def _words_of(template: str) -> set[str]:
    fixed = re.sub(r"\{[^}]*\}", " ", template.lower())
    with_s = re.sub(r"\[s\]|\(s\)", "s", fixed)
    return set(re.findall(r"[^\W\d]{2,}|\ba\b", f"{fixed} {with_s}"))


def _respelt(word: str, known: set[str]) -> str:
    typed = word.lower()
    if len(word) < 2 or typed in known or typed in bet_names.WORDS:
        return word
    stem = re.sub(r"(ed|ing)$", "", typed)
    forms = (_SAME.get(typed), f"{stem}s", f"{stem}es", spelling.corrected(typed, known))
    return next((form for form in forms if form in known), word)


def _in_first_person(verb: re.Match[str]) -> str:
    return "I " + {"is": "am", "has": "have"}.get(verb[1], verb[1].removesuffix("s"))


def _one_word_off(words: list[str], small: list[str]) -> Iterator[str]:
    for at in range(len(words) + 1):
        yield from (" ".join([*words[:at], word, *words[at:]]) for word in small)
        if at < len(words) and words[at].lower() in _SMALL_WORDS:
            yield " ".join(words[:at] + words[at + 1 :])


def _names_real_bets(parser: object, text: str) -> bool:
    """The slot for a bet takes any words, so a mended sentence must have a known name there."""
    found = parser.parse_arguments(text) if isinstance(parser, sentences.Sentence) else None
    name = (found or {}).get("bet")
    return name is None or bet_names.book_name(name) is not None or f'"{name}"' in text
