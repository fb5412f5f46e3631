"""What a solution lacks because its author has not got that far."""

from ..chapters import comes_after, why_not_due


class NotWritten(BaseException):
    """A scenario needs what a chapter delivers. No step mistakes this for a refusal."""

    def __init__(self, chapter: str, reason: str, is_due: bool = False) -> None:
        super().__init__(reason)
        self.chapter = chapter
        self.is_due = is_due


class Due:
    """``last`` is the last chapter that is due. Without one, the table is and the Bet is not."""

    def __init__(self, last: str | None) -> None:
        self.last = last

    def require(self, chapter: str, is_there: bool = True, reason: str = "") -> None:
        if not_due := why_not_due(chapter, self.last):
            raise NotWritten(chapter, not_due)
        if not is_there:
            is_due = not comes_after(chapter, self.last or "builder")
            raise NotWritten(chapter, reason, is_due)
