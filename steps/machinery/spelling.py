"""Slips of the keyboard."""

from collections.abc import Iterable


def is_slip(typed: str, meant: str) -> bool:
    """Tell whether one letter was added, dropped, changed, or swapped with its neighbour."""
    start = 0
    while typed[start : start + 1] == meant[start : start + 1] != "":
        start += 1
    a, b = typed[start:], meant[start:]
    is_swap = a[:2] == b[1::-1] and a[2:] == b[2:]
    return a != b and (a[1:] == b or a == b[1:] or a[1:] == b[1:] or is_swap)


def corrected(word: str, known: Iterable[str]) -> str:
    """Return the known word that ``word`` is, or is a slip for; failing that, ``word`` itself."""
    known = sorted(known)
    if word in known or len(word) < 2 or not word.isalpha():
        return word
    # Short words differ by their first letter all the time: get and bet, bed and red.
    near = (k for k in known if k[0] == word[0] or len(k) > 4 or sorted(k) == sorted(word))
    return next((k for k in near if len(k) > 2 and is_slip(word, k)), word)
