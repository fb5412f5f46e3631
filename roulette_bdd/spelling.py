"""Recognise and correct typos."""

from collections.abc import Iterable


def is_typo(typed: str, meant: str) -> bool:
    """Tell whether one letter was added, dropped, changed, or swapped with its neighbour."""
    if typed == meant:
        return False
    while typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    is_added = typed[1:] == meant
    is_dropped = typed == meant[1:]
    is_changed = typed[1:] == meant[1:]
    is_swapped = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return is_added or is_dropped or is_changed or is_swapped


def corrected(word: str, known: Iterable[str]) -> str:
    """Return the known word that ``word`` is, or is a typo for; failing that, ``word`` itself."""
    known = sorted(known)
    if word in known or len(word) < 2 or not word.isalpha():
        return word
    for meant in known:
        # Short words differ by their first letter all the time: get and bet, bed and red.
        is_likely = meant[0] == word[0] or len(meant) > 4 or sorted(meant) == sorted(word)
        if len(meant) > 2 and is_likely and is_typo(word, meant):
            return meant
    return word
