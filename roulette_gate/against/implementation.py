"""The code that is judged, as the worker sees it: here the built-in library."""

import re
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from roulette_bdd.failures import Failure, Kind, Part, StepFailed
from roulette_bdd.game import Game

from ..model.results import Found, Result, Status
from ..model.specification import Case
from ..model.table import STAKE, TableBet, figure, table_of
from ..paths import LIBRARY, is_in_suite
from .modules import import_path
from .tracebacks import calls, describe, last_line, origin

Measured = Callable[[list[Path]], AbstractContextManager[object]]
"""Gives the context in which the code in some folders is imported, so that it is measured."""
_PARTS = frozenset(Part)


class Implementation:
    repeats_exactly = True
    """Whether a scenario's first step is known to run the same lines every time."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.found: list[Found] = []

    @cached_property
    def library(self) -> Any:
        return import_path(LIBRARY.name, self.root)

    def begin(self, case: Case) -> None:
        """Hear which case is about to run."""

    def new_game(self) -> Game:
        """Return a game for the fixture ``game``."""
        return Game(self.library)

    def files(self, step_files: Collection[str] = ()) -> list[str]:
        """Return the files whose coverage counts. ``step_files`` came in with a team's steps."""
        return sorted(map(str, self.root.rglob("*.py")))

    def refuse_other_code(self, shown: Callable[[Path], str]) -> None:
        """Raise ``Unusable`` if other files have been imported in place of those to be judged."""

    def notes(self) -> list[str]:
        """Return the differences from the book that do not count."""
        return []

    def passed(self, game: Game | None) -> Result:
        """Return the result of a case that ran to its end."""
        return Result(Status.PASSED)

    def failed(
        self, error: BaseException, case: Case, step: int | None, game: Game | None
    ) -> Result:
        """Return the result of a case that ``error`` ended."""
        return stopped_by(self.failure(error, case, game), case, step)

    def failure(self, error: BaseException, case: Case, game: Game | None) -> Failure:
        if not isinstance(error, StepFailed):
            return self._crash(error)
        failure = error.failure
        if failure.kind in (Kind.WRONG_ANSWER, Kind.WRONG_COUNT):  # one for each requirement
            return failure._replace(alike=(failure.parts, case.claims))
        return failure

    def is_refusal(self, error: BaseException) -> bool:
        """Tell whether the code is known to have raised ``error`` on purpose."""
        return isinstance(error, self.library.RouletteError)

    def _crash(self, error: BaseException) -> Failure:
        in_code = origin(error, self.root)
        place = in_code or last_line(error, is_in_suite)
        # The library refuses many values in one place, and each is a mistake of its own.
        refused = repr(error.args) if self.is_refusal(error) else None
        message = describe(error, "the code" if in_code else "the step")
        alike = type(error).__name__, place, refused
        names = calls(error)
        parts = tuple(Part(name) for name in names if name in _PARTS)
        return Failure(Kind.CRASH, message, parts=parts, alike=alike, code=place, calls=names)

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
    decides = failure.kind is Kind.MISTAKE or not case.is_set_up(step)
    status = Status.FAILED if decides else Status.UNDECIDED
    return Result(status, failure._replace(got=steady(failure.got)), step)


def steady(text: str) -> str:
    """Drop the addresses of objects, which differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)
