"""Know a secret by the name of its variable, and mask any eight characters in a row of it.

So it makes no difference what shortened, sliced or quoted it. A shorter one is masked where it
stands whole.

    DB_PASSWORD=correct-horse:  'correct-h...'       ->  '$DB_PASSWORD...'
    postgres://ann:hunter2@db/bets                   ->  postgres://***@db/bets
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

SECRET_WORDS = "password|passwd|passphrase|_pass|_pwd|token|secret|credential|key"
_SECRET_NAME = re.compile(SECRET_WORDS, re.IGNORECASE)
_NO_SECRET = re.compile(r"(?i)|true|false|yes|no|on|off|none|null|[-+]?(\d[.,]?){1,5}")
_URL = re.compile(r'(?<=://)[^\s"]+')
_RUN = 8
_SHORT = 6
"""A shorter secret must be a word of its own, because it may be part of another by chance."""


def secrets_in(variables: Mapping[str, str]) -> dict[str, str]:
    """Return each secret, with what to show in its place."""
    named = {variables[name].strip(): name for name in variables if _SECRET_NAME.search(name)}
    return {value: f"${name}" for value, name in named.items() if not _NO_SECRET.fullmatch(value)}


def masked(text: str, secrets: Mapping[str, str]) -> str:
    pieces: list[str] = []
    shown_from = 0
    for start, end, mask in _found_in(text, tuple(secrets.items())):
        if start >= shown_from:
            pieces += text[shown_from:start], mask
        shown_from = max(shown_from, end)
    pieces.append(text[shown_from:])
    return _URL.sub(_without_login, "".join(pieces))


def _found_in(text: str, secrets: tuple[tuple[str, str], ...]) -> Iterator[tuple[int, int, str]]:
    """Yield where each run of a secret starts and ends, with its mask, from left to right."""
    masks = _masks_by_run(secrets)
    lengths = set(map(len, masks))
    for start in range(len(text)):
        for length in lengths:
            end = start + length
            mask = masks.get(text[start:end]) if end <= len(text) else None
            if mask and (length >= _SHORT or _is_a_word(text, start, end)):
                yield start, end, mask


@lru_cache(maxsize=1)
def _masks_by_run(secrets: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return {
        secret[start : start + _RUN]: mask
        for secret, mask in secrets
        for start in range(max(len(secret) - _RUN, 0) + 1)
    }


def _is_a_word(text: str, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())


def _without_login(url: re.Match[str]) -> str:
    _, at, rest = url[0].rpartition("@")
    return f"***@{rest}" if at else rest
