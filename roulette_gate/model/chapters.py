"""The book's chapters, and which of them a solution owes."""

CHAPTERS = {"wheel": "Wheel", "builder": "Bin Builder", "bet": "Bet"}
"""In order, each with its title."""

Chapters = frozenset[str]


def through(last: str) -> Chapters:
    """Return ``last`` and every chapter before it."""
    order = list(CHAPTERS)
    return frozenset(order[: order.index(last) + 1])


def comes_after(chapter: str, other: str) -> bool:
    return other in CHAPTERS and chapter in CHAPTERS.keys() - through(other)


def why_not_due(chapter: str, due: Chapters | None) -> str | None:
    """``due`` is None if the command line names no chapter."""
    if due is not None and chapter in CHAPTERS.keys() - due:
        return f"it belongs to the {CHAPTERS[chapter]} chapter"
    return None
