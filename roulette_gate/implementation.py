"""The code that is judged, as the worker sees it. This one is the project's own library."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from .paths import STEPS
from .results import STAKE, Failure, Found, Kind, Result, Status, TableBet, figure, table_of
from .specification import Case
from .steps.machinery import checks, game
from .tracebacks import calls, describe, last_line, origin

_KINDS: dict[type, Kind] = {checks.Unfit: Kind.UNFIT, checks.WrongCount: Kind.WRONG_COUNT}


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
        """Return the result of a case that ``error`` ended."""
        return stopped_by(self.failure(error, case), case, step)

    def failure(self, error: BaseException, case: Case) -> Failure:
        if isinstance(error, checks.Mistake):
            return Failure(Kind.MISTAKE, str(error))
        if not isinstance(error, checks.Mismatch):
            code = origin(error, self.home)
            at = code or last_line(error, lambda file: Path(file).is_relative_to(STEPS))
            # The library refuses many values in one place, and each is a mistake of its own.
            is_refusal = type(error).__module__ == "roulette.errors"
            alike = type(error).__name__, at, is_refusal and repr(error.args)
            said = describe(error, "the code" if code else "the step")
            return Failure(Kind.CRASH, said, "", calls(error), alike, at)
        kind = _KINDS.get(type(error), Kind.WRONG_ANSWER)
        failure = Failure(kind, error.got, error.expected, (error.part,), bet=error.bet)
        if isinstance(error, checks.WrongBet):
            failure = failure._replace(parts=tuple(error.off), alike=tuple(error.off.items()))
            return failure._replace(kind=Kind.WRONG_BET, numbers=error.numbers, odds=error.odds)
        return failure._replace(alike=(error.part, kind is Kind.UNFIT or case.claims))

    def table(self) -> list[TableBet]:
        """Return the bets of a built wheel, or none if the scenarios have found it unbuildable."""
        with suppress(BaseException):
            return list(table_of(self.library.american_wheel(), self._gets_back).values())
        return []

    def _gets_back(self, outcome: Any) -> str:
        with suppress(BaseException):
            return figure(self.library.Bet(STAKE, outcome).winAmount())
        return ""


def stopped_by(failure: Failure, case: Case, step: int | None) -> Result:
    """What goes wrong in a Given decides nothing, unless the scenario itself is at fault."""
    is_set_up = step is not None and case.steps[step].kind == "given"
    status = Status.UNDECIDED if is_set_up and failure.kind is not Kind.MISTAKE else Status.FAILED
    return Result(status, failure._replace(got=steady(failure.got)), step)


def steady(text: str) -> str:
    """Drop the addresses of objects, which differ from run to run, and cut what is too long."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:1000]
