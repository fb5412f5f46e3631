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
from ..model.problems import Problem
from .events import Event, Finished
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
_SETTINGS = ("PYTEST_", "PYTHON", "COVERAGE_", "COV_CORE_")
_KEPT = ("PYTHONHOME", "COVERAGE_PROCESS_CONFIG")
"""The second lets the project's own tests measure the worker."""


def events_of(
    job: Job, make_copy: Callable[[], ProjectCopy], scratch: Path
) -> Generator[Event, None, None]:
    """Yield the worker's events until its last, or until it dies."""
    with _start(scratch) as worker:
        assert worker.stdout is not None
        try:
            _hand_over(worker, job, make_copy())  # the copy is made while the worker starts
            with suppress(EOFError, pickle.UnpicklingError):
                while not isinstance(event := pickle.load(worker.stdout), Finished | Problem):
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
    search_path = map(os.path.abspath, sys.path)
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


def environment() -> dict[str, str]:
    names = [name for name in os.environ if name in _KEPT or not name.startswith(_SETTINGS)]
    variables = {name: os.environ[name] for name in names}
    variables["PYTHONHASHSEED"] = "0"  # so that the same solution gives the same text on every run
    if users_own := children_path():  # the worker may leave the current folder
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, users_own))
    return variables
