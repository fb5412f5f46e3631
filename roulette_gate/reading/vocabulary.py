"""Compare what someone typed with the sentences that the steps know."""

import re
from difflib import get_close_matches
from functools import lru_cache

from ..bundled import sentences, values
from . import limits


@lru_cache(maxsize=1024)
def sentence_for(text: str) -> sentences.Sentence | None:
    if len(text) > limits.LINE_CHARACTERS:
        return None
    return next((known for known in sentences.SENTENCES if known.is_matching(text)), None)


def nearest(text: str, cutoff: float = 0.0) -> sentences.Sentence | None:
    """Return the sentence most like ``text``, whatever its numbers, if any is ``cutoff`` alike."""
    return _nearest(_shape(text), cutoff)


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text[:120].casefold())


@lru_cache(maxsize=1024)
def _nearest(shape: str, cutoff: float) -> sentences.Sentence | None:
    shapes = {_shape(known.example): known for known in sentences.SENTENCES}
    return next(map(shapes.get, get_close_matches(shape, shapes, 1, cutoff)), None)


def fault(text: str, checks: bool) -> str | None:
    """Say why ``text`` cannot run as a Then (if ``checks``), or as a Given or When."""
    if len(text) > limits.LINE_CHARACTERS:
        return f"a step may have {limits.LINE_CHARACTERS:,} characters at most"
    sentence = sentence_for(text)
    if sentence is None:
        near = nearest(text) or sentences.SENTENCES[0]
        return f'no step reads "{text}"; the nearest is "{near.keyword} {near.example}"'
    if sentence.checks != checks:
        role = "is a check" if sentence.checks else "checks nothing"
        return f'"{text}" {role}; begin it with {sentence.keyword}'
    try:
        sentence.parse_arguments(text)
    except values.Mistake as mistake:
        return str(mistake)
    return None
