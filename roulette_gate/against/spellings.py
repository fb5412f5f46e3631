"""The names that a solution may use for the book's."""

from typing import Any

SPELLINGS = {
    # The book's name, and the others accepted. Letter case and underscores never matter.
    "BinBuilder": ["WheelBuilder"],
    "buildBins": ["build", "buildWheel"],
    "rng": ["random", "generator"],
    "choose": ["next", "spin"],
    "get": ["getBin", "getItem"],
    "addOutcome": ["add"],
    "amountBet": ["amount", "betAmount"],
}


class NotApplicable(BaseException):
    """The scenario cannot apply to this solution. No step mistakes it for a refusal."""


def folded(name: str) -> list[str]:
    """Return each accepted spelling of ``name``, best first, in the form that is compared."""
    return [plain(spelling) for spelling in [name, *SPELLINGS.get(name, ())]]


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def spelling(thing: Any, name: str) -> str | None:
    """Return what ``thing`` calls ``name``, preferring a public attribute to a private one."""
    if hasattr(thing, name):
        return name
    has = {plain(own): own for own in sorted(dir(thing), key=lambda own: not own.startswith("_"))}
    return next((has[wanted] for wanted in folded(name) if wanted in has), None)
