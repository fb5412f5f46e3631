"""The book's chapters, and which of them a solution owes."""

CHAPTERS = {"wheel": "Wheel", "builder": "Bin Builder", "bet": "Bet"}
"""In order, each with its title."""


def comes_after(chapter: str, other: str | None) -> bool:
    if chapter not in CHAPTERS or other not in CHAPTERS:
        return False
    order = list(CHAPTERS)
    return order.index(chapter) > order.index(other)


def why_not_due(chapter: str, last_due: str | None) -> str | None:
    if comes_after(chapter, last_due):
        return f"it belongs to the {CHAPTERS[chapter]} chapter"
    return None
