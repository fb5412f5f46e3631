"""Say why a worker died, from its watchdog's stack or else from its last words."""

import re
from pathlib import Path

from roulette_bdd.failures import Place

from ..against.tracebacks import is_users_code
from ..model.problems import GATE, Problem
from ..paths import is_in_suite
from .job import Job


def cause_of_death(job: Job, log: str, root: Path) -> Problem:
    stack = [Place(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+)', log)]
    own = _users_line(stack, job, root)
    errors = re.findall(r"(?m)^(?:E +)?([\w.]*(?:Error|Exception|ERROR)\b.*)", log)
    place = own or Place(str(job.code))
    if re.search("(?m)^Timeout", log):
        cause = f"the code was stopped after {job.timeout:g} s; look for an endless loop or wait"
    elif errors and not own:
        place = _line_in_steps(stack)
        cause = f"the scenarios could not be run: {errors[-1]}"
    else:
        cause = "the code brought Python to a sudden end"
    return Problem(*place, cause)


def _users_line(stack: list[Place], job: Job, root: Path) -> Place | None:
    for written, line in stack:
        if file := _users_file(written, job, root):
            return Place(file, line)
    return None


def _users_file(written: str, job: Job, root: Path) -> str | None:
    """Find the user's file that the watchdog, which writes ASCII, calls ``written``.

    It leaves backslashes as they are, so its text cannot be decoded, only matched.
    """
    searched = root.rglob("*.py") if "\\" in written else [Path(written)]
    in_code = [file for file in searched if is_users_code(str(file), root)]
    for file in map(str, [*job.step_files, *in_code]):
        if file.encode("ascii", "backslashreplace") == written.encode():
            return file
    return None


def _line_in_steps(stack: list[Place]) -> Place:
    """Return the last line in a module of steps, or else in what they stand on."""
    lines = [line for line in stack if is_in_suite(line.file)]
    in_definitions = [line for line in lines if line.file.endswith("_steps.py")]
    return (in_definitions or lines or [Place(GATE)])[-1]
