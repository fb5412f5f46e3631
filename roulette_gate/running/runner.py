"""Start the worker in clean surroundings, follow it, and give each case exactly one result."""

import os
import pickle
import re
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

from ..paths import STEPS
from ..plan import Plan
from ..problems import GATE, Place, Problem, displayed
from ..results import Failure, Kind, Result, Run, Status
from ..specification import Specification
from ..tracebacks import is_users_code
from .events import CaseEnded, Event, Finished, Job, Loaded, StepBegan


def run_job(job: Job, progress: Callable[[int, int], None]) -> tuple[Plan, Run]:
    with TemporaryDirectory(prefix=f"{GATE}-") as folder:
        return _run(job, Path(folder).resolve(), progress)


def _run(job: Job, scratch: Path, progress: Callable[[int, int], None]) -> tuple[Plan, Run]:
    plan, run = Plan(Specification(job.features_name), job.scope), Run()
    home = job.code if job.code.is_dir() else job.code.parent
    running: StepBegan | None = None
    finished: Finished | None = None
    with closing(events_of(job, scratch)) as events:
        for event in events:
            match event:
                case Plan():
                    plan = event
                case Loaded():
                    home = event.home
                    run.found = [f._replace(place=displayed(f.place)) for f in event.found]
                case StepBegan():
                    running = event
                case CaseEnded(index, result, seconds):
                    case, running = plan.to_run[index], None
                    if (failure := result.failure) and (code := failure.code):
                        result = result._replace(reason=failure._replace(code=displayed(code)))
                    run.results[case], run.seconds[case] = result, seconds
                    progress(len(run.results), len(plan.to_run))
                case Problem():
                    run.problems.append(displayed(event))
                case Finished():
                    finished = event
    reason = "pytest did not run it"
    if finished:
        run.table, run.notes = finished.table, finished.notes
        if finished.files and run.results:
            from .measure import read_coverage  # slow to import, so the worker goes first

            run.coverage = read_coverage(scratch, finished.files)
    elif run.problems:
        reason = "the run could not be made"
    else:
        reason, death = "the run was cut short", cause_of_death(job, scratch, home)
        if running is None:
            run.problems.append(death)
        else:
            failure = Failure(Kind.CRASH, death.cause, code=death.place)
            run.results[plan.to_run[running.case]] = Result(Status.FAILED, failure, running.step)
    for case in plan.to_run:
        run.results.setdefault(case, Result(Status.NOT_RUN, reason))
    return plan, run


_SETTINGS = ("PYTEST_", "PYTHON", "COVERAGE_", "COV_CORE_")
_KEPT = ("PYTHONHOME", "COVERAGE_PROCESS_CONFIG")
"""The second lets the project's own tests measure the worker."""


def events_of(job: Job, scratch: Path) -> Generator[Event, None, None]:
    """Yield the worker's events until its last, or until it dies."""
    (scratch / "job").write_bytes(pickle.dumps(job))
    command = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.worker", str(scratch)]
    apart: dict[str, Any] = {"stdin": DEVNULL, "env": _environment(), "start_new_session": True}
    log = scratch / "worker.log"
    with log.open("wb") as errors, Popen(command, stdout=PIPE, stderr=errors, **apart) as worker:
        assert worker.stdout is not None
        try:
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


def _environment() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if k in _KEPT or not k.startswith(_SETTINGS)}
    kept["PYTHONHASHSEED"] = "0"  # so that the same solution gives the same text on every run
    return kept | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


def cause_of_death(job: Job, scratch: Path, home: Path) -> Problem:
    """Read the stack that the worker's watchdog wrote, or else the worker's last words."""
    log = (scratch / "worker.log").read_text("utf-8", "replace")
    lines = [Place(file, int(line)) for file, line in re.findall(r'File "(.*)", line (\d+)', log)]
    own = [Place(found, line) for file, line in lines if (found := _own_file(file, job, home))]
    said = re.findall(r"(?m)^(?:E +)?([\w.]*(?:Error|Exception|ERROR)\b.*)", log)
    at, cause = own[0] if own else Place(str(job.code)), "the code brought Python to a sudden end"
    if re.search("(?m)^Timeout", log):
        cause = f"the code was stopped after {job.timeout:g} s; look for an endless loop or wait"
    elif said and not own:
        steps = [line for line in lines if Path(line.file).is_relative_to(STEPS)]
        at = max(reversed(steps), key=lambda p: p.file.endswith("_steps.py"), default=Place(GATE))
        cause = f"the scenarios could not be run: {said[-1]}"
    return displayed(Problem(*at, cause))


def _own_file(written: str, job: Job, home: Path) -> str | None:
    """Find the user's file that the watchdog, which writes ASCII, calls ``written``.

    It leaves backslashes as they are, so its text cannot be decoded, only matched.
    """
    searched = home.rglob("*.py") if "\\" in written else [Path(written)]
    files = map(str, [*job.extra_steps, *(f for f in searched if is_users_code(str(f), home))])
    return {file.encode("ascii", "backslashreplace"): file for file in files}.get(written.encode())
