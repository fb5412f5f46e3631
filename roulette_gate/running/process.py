"""Start the worker in clean surroundings, and hear what it reports."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen

from ..against.modules import children_path
from ..against.project_copy import ProjectCopy
from .events import Event, LastEvent
from .job import Job

LOG = "worker.log"
"""In the scratch folder, the worker's standard error."""

_START = f"""
import sys
scratch, *sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from {__package__}.worker import main
main(scratch)
"""
"""The worker gets this process's path as arguments: its children would inherit a PYTHONPATH."""
_DROPPED = {
    "PYTHONOPTIMIZE",  # it takes the asserts out
    "PYTHONINSPECT",  # it waits at a prompt
    "PYTHONVERBOSE",  # it fills the log from which a death is explained
    "COVERAGE_PROCESS_START",  # these two start another measurement
    "COV_CORE_SOURCE",
}


def events_of(
    job: Job, make_copy: Callable[[], ProjectCopy], scratch: Path
) -> Generator[Event, None, None]:
    """Yield the worker's events until its last, or until it dies."""
    with _start(scratch) as worker:
        assert worker.stdout is not None
        try:
            _hand_over(worker, job, make_copy())  # the copy is made while the worker starts
            with suppress(EOFError, pickle.UnpicklingError):
                while not isinstance(event := pickle.load(worker.stdout), LastEvent):
                    yield event
                worker.wait()
                yield event
        finally:
            # Windows has no process groups, and macOS refuses one whose leader has died.
            with suppress(ProcessLookupError, PermissionError, AttributeError):
                os.killpg(worker.pid, signal.SIGKILL)
            worker.kill()


def _hand_over(worker: Popen[bytes], job: Job, copy: ProjectCopy) -> None:
    assert worker.stdin is not None
    with suppress(BrokenPipeError), worker.stdin:  # if it has died, its log says why
        pickle.dump((job, copy), worker.stdin)


def _start(scratch: Path) -> Popen[bytes]:
    search_path = map(_from_anywhere, sys.path)
    command = [sys.executable, "-P", "-X", "utf8", "-c", _START, str(scratch), *search_path]
    with (scratch / LOG).open("wb") as log:
        return Popen(
            command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=log,
            env=environment(),
            start_new_session=True,
        )


def _from_anywhere(entry: str) -> str:
    """An entry that is no file or folder may be a marker, which an import hook knows as it is."""
    path = os.path.abspath(entry)
    return path if os.path.exists(path) else entry


def environment() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in _DROPPED}
    variables.setdefault("PYTHONHASHSEED", "0")  # so a solution gives the same text on every run
    if users_own := children_path():  # the worker may leave the current folder
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, users_own))
    return variables
