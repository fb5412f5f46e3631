"""The code that is judged, as the worker sees it. This one is the project's own library."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from .results import STAKE, Found, Result, Status, TableBet, table_of
from .specification import Case
from .steps.machinery import checks, game
from .tracebacks import describe, origin


class Implementation:
    repeats_exactly = True
    """Whether an opening step is known to run the same lines every time."""

    def __init__(self, home: Path, library: Any) -> None:
        self.home, self.library = home, library
        self.found: list[Found] = []

    def new_game(self) -> game.Game:
        return game.Game(self.library)

    def files(self) -> list[str]:
        """Return those whose coverage is reported."""
        return sorted(map(str, self.home.rglob("*.py")))

    def notes(self) -> list[str]:
        """Return the differences from the book that do not count."""
        return []

    def passed(self) -> Result:
        """Return the result of a case that ran to its end."""
        return Result(Status.PASSED)

    def failed(self, error: BaseException, case: Case, step: int | None) -> Result:
        """Return the result of a case that ``error`` ended. Only a When or a Then can fail it."""
        result = Result(Status.FAILED, str(error), step)
        if isinstance(error, checks.Mistake):
            return result
        if step is not None and case.steps[step].kind == "given":
            result = result._replace(status=Status.UNDECIDED)
        if not isinstance(error, checks.Mismatch):
            return result._replace(message=describe(error), code=origin(error, self.home))
        if isinstance(error, checks.WrongBet):
            result = result._replace(is_wrong_bet=True, numbers=error.numbers)
        is_count = isinstance(error, checks.WrongCount)
        return result._replace(
            expected=error.expected, got=error.got, bet=error.bet, is_wrong_count=is_count
        )

    def table(self) -> list[TableBet]:
        """Return the bets of a built wheel, or none if the scenarios have found it unbuildable."""
        with suppress(BaseException):
            return list(table_of(self.library.american_wheel(), self._gets_back).values())
        return []

    def _gets_back(self, outcome: Any) -> str:
        with suppress(BaseException):
            back = self.library.Bet(STAKE, outcome).winAmount()
            return f"{back:.12g}" if isinstance(back, float) else str(back)
        return ""
