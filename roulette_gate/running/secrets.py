"""Know a secret by the name of its variable, and mask it wherever it stands.

DB_PASSWORD=hunter2pw:  assert 'hunter2pw' == 'x'  ->  assert '$DB_PASSWORD' == 'x'
                        'hunte...2pw'              ->  '$DB_PASSWORD...$DB_PASSWORD'
postgres://ann:hunter2pw@db/bets                   ->  postgres://ann:***@db/bets
"""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

_SECRET_NAME = re.compile(
    r"(?i)password|passwd|passphrase|token|secret|credential|(keys?|_pass|_pwd)(?![a-z])"
)
_FLAGS = {"", "0", "1", "true", "false", "yes", "no", "on", "off", "none", "null"}
_URL_PASSWORD = re.compile(r"""(?<=://)([^\s/:@'"]*:)([^\s/'"]+)(?=@)""")
_SHORT = 6
"""A shorter secret is masked only as a whole word, because it may be part of another by chance."""
_SHORTEST_END = 3
"""This much of a secret, before or after "...", is taken for what is left of it."""


def secrets_in(variables: Mapping[str, str]) -> dict[str, str]:
    """Return each text that would give a secret away, with what to show in its place."""
    secrets: dict[str, str] = {}
    for name, value in variables.items():
        if _SECRET_NAME.search(name) and value.strip().lower() not in _FLAGS:
            secrets |= dict.fromkeys(_spellings(value), f"${name}")
    return secrets


def _spellings(secret: str) -> Iterator[str]:
    """Yield it as it is, as repr and a URL write it, and line by line as a diff does."""
    yield secret.strip()
    yield repr(secret)[1:-1]
    yield repr(secret.encode(errors="surrogateescape"))[2:-1]
    yield quote(secret, safe="", errors="surrogateescape")
    yield from (line for line in map(str.strip, secret.splitlines()) if len(line) >= _SHORT)


def masked(text: str, secrets: Mapping[str, str]) -> str:
    if secrets:
        longest_first = sorted(secrets, key=len, reverse=True)
        text = re.sub("|".join(map(_pattern, longest_first)), lambda found: secrets[found[0]], text)
    for secret, mask in secrets.items():
        text = _without_ends(text, secret, mask)
    return _URL_PASSWORD.sub(r"\1***", text)


def _pattern(secret: str) -> str:
    return re.escape(secret) if len(secret) >= _SHORT else rf"(?<!\w){re.escape(secret)}(?!\w)"


def _without_ends(text: str, secret: str, mask: str) -> str:
    """Mask what is left of ``secret`` where something has put "..." in place of the rest."""
    pieces = text.split("...")
    for index in range(len(pieces) - 1):
        before, after = pieces[index : index + 2]
        if start := _overlap(before, secret):
            pieces[index] = before[:-start] + mask
        if end := _overlap(secret, after):
            pieces[index + 1] = mask + after[end:]
    return "...".join(pieces)


def _overlap(first: str, second: str) -> int:
    """Return how many characters both end ``first`` and begin ``second``, if they are enough."""
    lengths = range(min(len(first), len(second)), _SHORTEST_END - 1, -1)
    return next((length for length in lengths if first.endswith(second[:length])), 0)
