"""The names that a solution may use for the book's."""

from collections.abc import Collection
from typing import Any

SPELLINGS = {
    # The book's name, and the others accepted. Letter case and underscores never matter.
    "BinBuilder": ["WheelBuilder"],
    "buildBins": ["build", "buildWheel"],
    "rng": ["random", "generator"],
    "choose": ["next", "spin"],
    "get": ["getBin", "getItem"],
    "addOutcome": ["add"],
    "getOutcome": ["findOutcome", "getOutcomeByName", "lookup"],
    "amountBet": ["amount", "betAmount", "stake"],
    "winAmount": ["getWinAmount"],
    "loseAmount": ["lossAmount", "getLoseAmount"],
}

CLASSES = ("Wheel", "Outcome", "Bet", "BinBuilder")
FUNCTIONS = ("buildBins", "american_wheel")

_METHODS = {
    "Wheel": ("choose", "addOutcome", "get"),
    "Outcome": ("winAmount", "odds", "name"),
    "Bet": ("winAmount", "loseAmount"),
    "BinBuilder": ("buildBins",),
}


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def spelling_among(name: str, members: Collection[str]) -> str | None:
    """Return which of ``members`` is the book's ``name``, preferring a public one."""
    has = {plain(own): own for own in sorted(members, key=lambda own: not own.startswith("_"))}
    accepted = map(plain, [name, *SPELLINGS.get(name, ())])
    return next((has[wanted] for wanted in accepted if wanted in has), None)


def spelling_on(thing: Any, name: str) -> str | None:
    return name if hasattr(thing, name) else spelling_among(name, dir(thing))


def likeness(part: str, name: str, members: Collection[str] | None) -> int:
    """Say how surely a class is ``part``: 2 by its name, 1 by its methods, 0 not at all.

    A function has no ``members``, and is known by its name alone.
    """
    if members is None or part in FUNCTIONS:
        return 2 * (members is None and part in FUNCTIONS and plain(name) == plain(part))
    if named := [known for known in CLASSES if spelling_among(known, [name])]:
        return 2 * (part in named)
    has = [spelling_among(method, members) for method in _METHODS[part]]
    if part == "BinBuilder":  # "build" alone could be anything
        return int(plain(has[0] or "") == "buildbins" or (all(has) and "builder" in plain(name)))
    return int(all(has) or (any(has[:1]) and plain(name).endswith(plain(part))))
