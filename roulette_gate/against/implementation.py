"""The code that is judged, as the worker sees it. This one is the project's own library."""

import re
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from ..language import checks, game
from ..model.results import Failure, Found, Kind, Result, Status
from ..model.specification import Case
from ..model.table import STAKE, TableBet, figure, table_of
from ..paths import STEPS
from .tracebacks import calls, describe, last_line, origin

Measured = Callable[[Path], AbstractContextManager[object]]
"""Gives the context in which the code in a folder is imported, so that its coverage is counted."""
_KINDS: dict[type, Kind] = {checks.Unfit: Kind.UNFIT, checks.WrongCount: Kind.WRONG_COUNT}


class Implementation:
    repeats_exactly = True
    """Whether an opening step is known to run the same lines every time."""

    def __init__(self, home: Path, library: Any) -> None:
        self.home = home
        self.library = library
        self.found: list[Found] = []

    def new_game(self, case: Case) -> game.Game:
        return game.Game(self.library)

    def files(self, step_files: Collection[str] = ()) -> list[str]:
        """Return those whose coverage is reported. ``step_files`` came in with a team's steps."""
        return sorted(map(str, self.home.rglob("*.py")))

    def notes(self) -> list[str]:
        """Return the differences from the book that do not count."""
        return []

    def passed(self) -> Result:
        """Return the result of a case that ran to its end."""
        return Result(Status.PASSED)

    def failed(self, error: BaseException, case: Case, step: int | None) -> Result:
        """Return the result of a case that ``error`` ended."""
        return stopped_by(self.failure(error, case), case, step)

    def failure(self, error: BaseException, case: Case) -> Failure:
        if isinstance(error, checks.Mistake):
            return Failure(
                Kind.MISTAKE, str(error), is_hopeless=not isinstance(error, checks.UnknownBet)
            )
        if isinstance(error, checks.WrongBet):
            return _wrong_bet(error)
        if isinstance(error, checks.Mismatch):
            return _wrong_answer(error, case)
        return self._crash(error)

    def is_refusal(self, error: BaseException) -> bool:
        """Tell whether the code is known to have raised ``error`` on purpose."""
        return isinstance(error, self.library.RouletteError)

    def _crash(self, error: BaseException) -> Failure:
        in_code = origin(error, self.home)
        place = in_code or last_line(error, lambda file: Path(file).is_relative_to(STEPS))
        # The library refuses many values in one place, and each is a mistake of its own.
        refused = repr(error.args) if self.is_refusal(error) else None
        said = describe(error, "the code" if in_code else "the step")
        alike = type(error).__name__, place, refused
        return Failure(Kind.CRASH, said, parts=calls(error), alike=alike, code=place)

    def table(self) -> list[TableBet]:
        """Return the bets of a built wheel, or none if the scenarios have found it unbuildable."""
        with suppress(BaseException):
            return list(table_of(self.library.american_wheel(), self._gets_back).values())
        return []

    def _gets_back(self, outcome: Any) -> str:
        with suppress(BaseException):
            return figure(self.library.Bet(STAKE, outcome).winAmount())
        return ""


def _wrong_bet(error: checks.WrongBet) -> Failure:
    return Failure(
        Kind.WRONG_BET,
        error.got,
        error.expected,
        parts=tuple(error.off),
        alike=tuple(error.off.items()),
        bet=error.bet,
        numbers=error.numbers,
        odds=error.odds,
    )


def _wrong_answer(error: checks.Mismatch, case: Case) -> Failure:
    kind = _KINDS.get(type(error), Kind.WRONG_ANSWER)
    # A missing part is one fault wherever it is met. A wrong answer is one for each requirement.
    alike = error.part if kind is Kind.UNFIT else (error.part, case.claims)
    return Failure(kind, error.got, error.expected, (error.part,), alike, bet=error.bet)


def stopped_by(failure: Failure, case: Case, step: int | None) -> Result:
    """What goes wrong in a Given decides nothing, unless the scenario itself is at fault."""
    decides = failure.kind is Kind.MISTAKE or not case.is_set_up(step)
    status = Status.FAILED if decides else Status.UNDECIDED
    return Result(status, failure._replace(got=steady(failure.got)), step)


def steady(text: str) -> str:
    """Drop the addresses of objects, which differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)
