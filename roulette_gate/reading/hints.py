"""Say why a sentence is not known, and offer the nearest ones with the writer's values in them."""

import re
from functools import lru_cache

from ..problems import GATE
from ..steps.machinery import bet_names, bet_values, binding, checks, sentences, spelling, values
from .vocabulary import Vocabulary, keyword_of

_SYNONYMS = ["bets wager wagers backs", "bin pocket pockets slot slots", "player i gambler"]
_SYNONYMS += ["house casino bank croupier dealer", "keeps takes took kept collects", "has have"]
_SYNONYMS += ["gets got paid returned", "lands falls drops hits", "spun spin spins"]
_SAME = {word: words.split()[0] for words in _SYNONYMS for word in words.split()[1:]}
_AS_VALUES = {"won": "wins", "lost": "loses", "nothing": "0"}
_SMALL = "an?|the|my|on|in|at|of|to|is|am|are|be|was|should|will|must"
_AFTER_I = {"is": "am", "has": "have"}
_NO_NAME = re.compile(r"(?i)[^\w ,/-]|\b(a|of|on|bet|odds)\b|^(and|to) | (and|to|the|to 1)$")
_LONGEST, _NEAR = 25, 0.34
_MAY_INCLUDE_STAKE = re.compile(
    r"(?i)(?:.* )?(?:wins?|won|paid(?: out)?|bet (?:of .* )?pays(?: out)?|collects?|makes?|gets?"
    r"|(?:payout|winnings|win)(?: is| are| should be| of))"
    rf" ((?:[$£€] ?)?[1-9][0-9,]*(?:\.00)?(?: {values.MONEY_WORDS}| ?[$£€])?)"
)


def explain_unknown(text: str, kind: str, known: Vocabulary) -> str:
    """Return the problem with ``text``, which no step matches. ``kind`` is "" after a *."""
    if bet_values.has_remark(text):
        return bet_values.REMARK
    won = _MAY_INCLUDE_STAKE.fullmatch(sentences.tidy(text))
    amount = won[1] if won and kind in ("then", "") and _side(text) >= 0 else None
    for sentence in known.sentences:
        # Everyday words alone prove little: "the limit is 500" is not about a number's colour.
        sign = r"^\d" if sentence.name.startswith("{number}") else r"\d"
        if sentence.resembles(text) and (not sentence.everyday or re.search(sign, text)):
            try:
                sentence.parse_arguments(text)
            except checks.Mistake as mistake:
                if " pays " not in text or not (amount or _party(text)):
                    return str(mistake)
    hints = nearest(text, kind, known)
    if amount and 1 not in hints.values():
        either = f'"the player gets back {amount}" if it does, or "the player is {amount} ahead"'
        return f'"{text}" may or may not include the stake; write {either} if it does not'
    offer = "did you mean " + " or ".join(f'"{hint}"' for hint in hints) + "?"
    return f'no step reads "{text}"; {offer if hints else f"{GATE} --steps lists the sentences"}'


@lru_cache(maxsize=1024)
def nearest(text: str, kind: str, known: Vocabulary) -> dict[str, float]:
    """Return up to three steps, each with its share of words in common. A share of 1 stands alone.

    A check is offered only for a check, and the money never changes hands.
    """
    words = sentences.tidy(text).split()[:_LONGEST]
    plain = " ".join(_respelt(word, known) for word in words)
    wanted, side, party = _meaning(plain), _side(plain), _party(plain)
    best: dict[object, tuple[float, str]] = {}
    for definition in known.definitions:
        if kind and definition.type and (definition.type == "then") != (kind == "then"):
            continue
        hint = _filled(definition, plain, side)
        offered = _meaning(hint)
        share = 2 * len(wanted & offered) / max(len(wanted) + len(offered), 1)
        is_fair = _side(hint) == side and (side or not party or _party(hint) in (party, ""))
        is_better = share > best.get(definition.step_func, (_NEAR,))[0]
        if is_fair and is_better and any(map(str.isalpha, wanted & offered)):
            best[definition.step_func] = share, f"{keyword_of(definition)} {hint}"
    ranked = sorted(best.values(), key=lambda pair: -pair[0])
    return {hint: share for share, hint in ranked[: 1 if ranked and ranked[0][0] == 1 else 3]}


def _respelt(word: str, known: Vocabulary) -> str:
    typed = word.lower()
    right = typed if typed in _SAME else spelling.corrected(typed, known.words | bet_names.WORDS)
    return _AS_VALUES.get(typed) or (word if right == typed else right)


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ing|e[ds]?|s)$", "", _SAME.get(word.lower(), word.lower()))


def _meaning(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower().replace("n't", " not"))
    return {_stem(word) for word in words if not re.fullmatch(_SMALL, word)}


def _party(text: str) -> str:
    words = (_SAME.get(word, word) for word in re.findall(r"\w+", text.lower()))
    return next((word for word in words if word in ("house", "player")), "")


def _side(text: str) -> int:
    """Say who gains: 1 for the player, -1 for the house, 0 if the words do not tell."""
    words, party = _meaning(text), _party(text)
    losses = _meaning(f"loses behind down owe owes costs {'pays' * bool(party)}")
    gains = _meaning(f"wins gets receives keeps ahead brings profit payout {'up' * bool(party)}")
    side = -1 if words & losses else int(bool(words & gains))
    return side * (-1 if party == "house" else 1) * (-1 if words & {"not", "never"} else 1)


def _filled(definition: binding.Definition, text: str, side: int) -> str:
    """Write a step with the values of ``text`` where they fit, and with examples elsewhere."""
    sentence = definition.parser
    if not isinstance(sentence, sentences.Sentence):
        return text if sentence.is_matching(text) else sentence.name
    bet, filling = _bet_in(text), []
    rest = text.replace(bet, "", 1) if "bet}" in sentence.name else text
    rest += " behind loses" * (side < 0)  # where the writer has no word for it, in place of "wins"
    for parameter in sentence.parameters.values():
        value = re.search(rf"(?i)(?<!\S)(?:{parameter.regexp})(?![^\s,]| to 1\b)", rest)
        if parameter.regexp == ".+?" or not value:
            filling.append(bet if bet and parameter.name.endswith("bet") else parameter.example)
        else:
            filling.append(value[0])
            rest = rest[: value.start()] + rest[value.end() :]
    stems, choices = set(map(_stem, text.split())), (w.split("/") for w in sentence.name.split())
    form = " ".join(next((w for w in choice if _stem(w) in stems), choice[0]) for choice in choices)
    hint = sentences.PARAMETER.sub(lambda _: filling.pop(0), form)
    hint = re.sub(r"^an? (?=([aeiouAEIOU])?)", lambda a: "an " if a[1] else "a ", hint)
    hint = re.sub(r"(?<=^I )\w+", lambda v: _AFTER_I.get(v[0], v[0].removesuffix("s")), hint)
    return hint if sentence.is_matching(hint) else ""


@lru_cache(maxsize=8)
def _bet_in(text: str) -> str:
    """Return the longest run of words that plainly names a bet. A bare number needs "on"."""
    words = text.split()
    runs = (" ".join(words[a : a + n]) for n in range(9, 0, -1) for a in range(len(words) - n + 1))
    names = (run for run in runs if not _NO_NAME.search(run) and bet_names.is_clear(run))
    named = [name for name in names if not name.isdigit() or f" on {name}" in text]
    return next(iter([*re.findall('"[^"]+"', text), *named]), "")
