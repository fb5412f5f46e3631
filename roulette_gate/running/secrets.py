"""Mask the login of each URL, and then any eight characters in a row of a secret.

So it makes no difference what shortened, sliced or quoted a secret. A shorter one is masked where
it stands whole. A secret is the value of a variable with a secret's name, or the password of a URL
in any variable.

    postgres://ann:hunter2@db/bets                   ->  postgres://***@db/bets
    DB_PASSWORD=correct-horse:  'correct-h...'       ->  '$DB_PASSWORD...'
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from urllib.parse import unquote

SECRET_WORDS = "password|passwd|passphrase|_pass|_pwd|token|secret|credential|key"
_SECRET_NAME = re.compile(SECRET_WORDS, re.IGNORECASE)
_NO_SECRET = re.compile(r"(?i)|true|false|yes|no|on|off|none|null|[-+]?(\d[.,]?){1,5}|roulette")
_SCHEME = re.compile(r"(?i)\b[a-z][a-z\d+]{0,19}://")
_PART_OF_THE_WORD = re.compile(r"(?i)[\W_]roulett|roulette|oulette[\W_]")
_URL = re.compile(r'(?<=://)[^\s"]+')
_RUN = 8
_SHORT = 6
"""A shorter secret must be a word of its own, because it may be part of another by chance."""


def secrets_in(variables: Mapping[str, str]) -> dict[str, str]:
    """Return each secret, with what to show in its place."""
    found = {password: name for name in variables for password in _passwords_in(variables[name])}
    found |= {variables[name].strip(): name for name in variables if _SECRET_NAME.search(name)}
    return {value: f"${name}" for value, name in found.items() if not _NO_SECRET.fullmatch(value)}


def _passwords_in(value: str) -> Iterator[str]:
    """Yield the password of each URL, as it is written and as a parser gives it."""
    for after_a_scheme in value.split("://")[1:]:
        url, _, _ = after_a_scheme.partition(" ")
        login, _, _ = url.rpartition("@")
        _, _, password = login.partition(":")
        yield from (password, unquote(password))


def masked(text: str, secrets: Mapping[str, str]) -> str:
    text = _URL.sub(_without_login, text)
    pieces: list[str] = []
    shown_from = 0
    for start, end, mask in _found_in(text, tuple(secrets.items())):
        if start >= shown_from:
            pieces += text[shown_from:start], mask
        shown_from = max(shown_from, end)
    pieces.append(text[shown_from:])
    return "".join(pieces)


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
    return {run: mask for secret, mask in secrets for run in _runs_of(secret) or [secret]}


def _runs_of(secret: str) -> list[str]:
    """Leave out what any message may hold: a URL's scheme, and the word "roulette"."""
    parts = _SCHEME.split(secret)
    runs = (part[start : start + _RUN] for part in parts for start in range(len(part) - _RUN + 1))
    return [run for run in runs if not _PART_OF_THE_WORD.fullmatch(run)]


def _is_a_word(text: str, start: int, end: int) -> bool:
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())


def _without_login(url: re.Match[str]) -> str:
    _, at, rest = url[0].rpartition("@")
    return f"***@{rest}" if at else rest
