"""Put what the worker sees of an implementation into plain data."""

from functools import partial
from pathlib import Path
from traceback import extract_tb
from typing import Any

from ..against.loading import is_theirs
from ..against.spellings import NotApplicable
from ..bundled import game, values
from ..results import Status
from ..table import STAKE, TableBet, table_of


def failure(error: BaseException, played: game.Game | None, home: Path) -> dict[str, Any]:
    """Return the fields of the result of a case that ``error`` ended."""
    relies_on = played.relies_on if played else None
    fields: dict[str, Any] = {"status": Status.FAILED, "got": str(error)}
    fields["relies_on"] = None if relies_on is None else sorted(relies_on)
    if isinstance(error, NotApplicable):
        fields["status"] = Status.INAPPLICABLE
    elif isinstance(error, game.Mismatch):
        fields |= {"expected": error.expected, "got": error.got}
        fields["payout"] = isinstance(error, game.WrongPayout)
        if isinstance(error, game.WrongBet):
            fields["wanted"] = TableBet(error.name, error.numbers, str(error.odds))
        elif isinstance(error, game.WrongText):
            fields["status"] = Status.NOTED
    elif not isinstance(error, values.Mistake):
        fields["got"] = describe(error)
        if at := origin(error, home):
            fields["origin"] = at
    fields["got"] = fields["got"][:1000]
    return fields


def describe(error: BaseException) -> str:
    if isinstance(error, EOFError | SystemExit):
        act = "waits for input" if isinstance(error, EOFError) else "exits"
        return f'the code {act}; keep that under if __name__ == "__main__":'
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"the code raises {type(error).__name__}{': ' if said else ''}{said}"


def origin(error: BaseException, home: Path) -> tuple[str, int | None] | None:
    """Return the last line of the implementation's own code that led to ``error``."""
    frames = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    return next((frame for frame in reversed(frames) if is_theirs(frame[0], home)), None)


def table(library: Any) -> list[TableBet]:
    """Return the bets of a built wheel, or none if the scenarios have found it unbuildable."""
    try:
        return list(table_of(library.american_wheel(), partial(_back, library)).values())
    except BaseException:
        return []


def _back(library: Any, outcome: Any) -> str:
    try:
        return str(library.Bet(STAKE, outcome).winAmount())
    except (Exception, NotApplicable):
        return ""
