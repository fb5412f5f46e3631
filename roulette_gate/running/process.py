"""The worker's process: started in clean surroundings, followed, and ended with all it began."""

import os
import pickle
import re
import signal
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from ..paths import display_path
from ..problems import GATE, Problem
from .events import Event, Finished, GaveUp, Job, Listed
from .tracebacks import is_users_code

_SETTINGS = ("PYTEST_", "PYTHON", "COVERAGE_", "COV_CORE_")
_KEPT = ("PYTHONHOME", "COVERAGE_PROCESS_CONFIG")
"""The second lets the project's own tests measure the worker."""


def events_of(job: Job, scratch: Path) -> Generator[Event, None, None]:
    """Yield the worker's events until its last, or until it dies."""
    (scratch / "job").write_bytes(pickle.dumps(job))
    with (
        (scratch / "worker.log").open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.worker", scratch],
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            start_new_session=True,
        ) as worker,
    ):
        assert worker.stdout is not None
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while not isinstance(
                    event := pickle.load(worker.stdout), Finished | GaveUp | Listed
                ):
                    yield event
                worker.wait()
                yield event
        finally:
            with suppress(ProcessLookupError, AttributeError):  # Windows has no process groups
                os.killpg(worker.pid, signal.SIGKILL)
            worker.kill()


def _environment() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if k in _KEPT or not k.startswith(_SETTINGS)}
    return kept | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONHASHSEED": "0",  # so that the same solution gives the same text on every run
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }


def cause_of_death(job: Job, scratch: Path, home: Path) -> Problem:
    """Read the stack that the worker's watchdog wrote, or else the worker's last words."""
    log = (scratch / "worker.log").read_text("utf-8", "replace")
    places = [Path(path).resolve() for path in job.extra_steps] + [home]
    own = [
        (file, int(line))
        for written, line in re.findall(r'File "(.*)", line (\d+)', log)
        for place in places
        if (file := _unescaped(written, place)) and is_users_code(file, place)
    ]
    file, line = own[0] if own else (str(job.code), None)
    if re.search("(?m)^Timeout", log):
        cause = f"the code was stopped after {job.timeout:g} s; look for an endless loop or wait"
        return Problem(display_path(file), line, cause)
    said = re.findall(r"(?m)^(?:E +)?([\w.]*(?:Error|Exception|ERROR)\b.*)", log)
    if said and not own:
        return Problem(GATE, None, f"the scenarios could not be run: {said[-1]}")
    return Problem(display_path(file), line, "the code brought Python to a sudden end")


def _unescaped(written: str, place: Path) -> str | None:
    """Find the file at or under ``place`` that the watchdog, which writes ASCII, calls ``written``.

    It leaves backslashes as they are, so its text cannot be decoded, only matched.
    """
    if not written.startswith(_in_ascii(place)):
        return None
    if written.isascii() and "\\" not in written:
        return written
    files = (place, *place.rglob("*.py"))
    return next((str(file) for file in files if _in_ascii(file) == written), None)


def _in_ascii(path: Path) -> str:
    return str(path).encode("ascii", "backslashreplace").decode()
