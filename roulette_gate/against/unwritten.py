"""What a solution lacks because its author has not got that far."""

from collections.abc import Callable

from ..model.chapters import comes_after, why_not_due


class NotWritten(BaseException):
    """A scenario needs what a chapter delivers. No step mistakes this for a refusal."""

    def __init__(self, chapter: str, reason: str, is_due: bool = False) -> None:
        super().__init__(reason)
        self.chapter = chapter
        self.is_due = is_due


class Due:
    """``last`` is the last chapter that is due. Without one, the table is and the Bet is not.

    That holds for the book's requirements. A team's own may need any chapter, whose classes are
    then found by ``find_through``.
    """

    def __init__(self, last: str | None, find_through: Callable[[str], object]) -> None:
        self.last = last
        self.is_for_the_book = False
        """Whether the scenario that is running claims only the book's requirements."""
        self._find_through = find_through
        self._found_through = last

    def enter(self, chapter: str) -> None:
        """Call this before using what ``chapter`` delivers."""
        if self.is_for_the_book and (not_due := why_not_due(chapter, self.last)):
            raise NotWritten(chapter, not_due)
        if comes_after(chapter, self._found_through):
            self._find_through(chapter)
            self._found_through = chapter

    def lack(self, chapter: str, reason: str) -> NotWritten:
        return NotWritten(chapter, reason, not comes_after(chapter, self.last or "builder"))
