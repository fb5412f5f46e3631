"""What a solution lacks because its author has not got that far."""

from collections.abc import Callable

from ..model.chapters import Chapters, through, why_not_due


class NotWritten(BaseException):
    """A scenario needs what a chapter delivers. No step mistakes this for a refusal."""

    def __init__(self, chapter: str, reason: str, is_due: bool = False) -> None:
        super().__init__(reason)
        self.chapter = chapter
        self.is_due = is_due


class Due:
    """If no ``chapters`` are named, the table is due and the Bet is not.

    That holds for the book's requirements. A team's own may need any chapter, whose classes are
    then found by ``find``.
    """

    def __init__(self, chapters: Chapters | None, find: Callable[[Chapters], object]) -> None:
        self.chapters = chapters
        self.is_for_the_book = False
        """Whether the scenario that is running claims only the book's requirements."""
        self._find = find
        self._found = chapters

    def enter(self, chapter: str) -> None:
        """Call this before using what ``chapter`` delivers."""
        if self.is_for_the_book and (not_due := why_not_due(chapter, self.chapters)):
            raise NotWritten(chapter, not_due)
        if self._found is not None and chapter not in self._found:
            self._found |= through(chapter)
            self._find(self._found)

    def lack(self, chapter: str, reason: str) -> NotWritten:
        return NotWritten(chapter, reason, chapter in (self.chapters or through("builder")))
