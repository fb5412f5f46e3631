"""What the runner asks of the worker, what the worker reports, and the line between them."""

import faulthandler
import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

from ..plan import Plan
from ..problems import Problem
from ..results import Found, Result
from ..selection import Scope
from ..table import TableBet


class Job(NamedTuple):
    features: Path
    features_name: Path
    scope: Scope
    extra_steps: list[Path]
    library: Path
    solution: Path | None
    timeout: float
    only_list_steps: bool
    """If so, the sentences come back as the run's notes."""

    @property
    def code(self) -> Path:
        """What is judged."""
        return self.solution or self.library


class Loaded(NamedTuple):
    home: Path
    found: list[Found]


class StepBegan(NamedTuple):
    case: int
    """An index into the plan's cases to run."""
    step: int


class CaseEnded(NamedTuple):
    case: int
    result: Result
    seconds: float


class Finished(NamedTuple):
    files: list[str]
    table: list[TableBet]
    notes: list[str]


Event = Plan | Loaded | StepBegan | CaseEnded | Finished | Problem
"""A problem ends the run, as Finished does."""


class Channel:
    """Takes over the standard streams, so that nothing the judged code prints can get in."""

    def __init__(self, timeout: float) -> None:
        self.timeout, self._pid = timeout, os.getpid()
        self._events, self.log = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(2), "w", buffering=1)
        for stream in 1, 2:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        faulthandler.enable(self.log)
        if hasattr(os, "register_at_fork"):  # a child must not hold the runner waiting
            os.register_at_fork(after_in_child=self._events.close)

    def send(self, event: Event) -> None:
        if os.getpid() != self._pid:
            os._exit(0)
        self._events.write(pickle.dumps(event))
        self._events.flush()

    def end_with(self, event: Event) -> NoReturn:
        self.send(event)
        os._exit(0)  # without waiting for any thread that the judged code left running

    def rewind_watchdog(self) -> None:
        faulthandler.dump_traceback_later(self.timeout, exit=True, file=self.log)

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.rewind_watchdog()
        try:
            yield
        finally:
            if os.getpid() == self._pid:
                faulthandler.cancel_dump_traceback_later()
