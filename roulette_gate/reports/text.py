"""Keep users' text as text."""

import re

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out characters that XML forbids, or that would steer a terminal or a browser."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
