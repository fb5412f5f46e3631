"""Follow the worker, and give each case that had to run exactly one result."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from ..paths import display_path
from ..plan import Plan
from ..problems import GATE, Place, Problem, Unusable
from ..results import Result, Run, Status
from ..specification import Specification
from .events import CaseEnded, Finished, GaveUp, Job, Listed, Loaded, Planned, StepBegan
from .measure import read_coverage
from .process import cause_of_death, events_of

Located = TypeVar("Located", Place, Problem)


def list_steps(job: Job) -> list[str]:
    with TemporaryDirectory(prefix=f"{GATE}-") as scratch:
        for event in list(events_of(job._replace(only_list_steps=True), Path(scratch))):
            if isinstance(event, Listed):
                return event.lines
            if isinstance(event, GaveUp):
                raise Unusable(*_displayed(event.problem)[:3])
        raise Unusable(*cause_of_death(job, Path(scratch), job.library)[:3])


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
                case Planned():
                    plan = event.plan
                    run.contexts = dict(zip(plan.to_run, event.contexts, strict=True))
                case Loaded():
                    home = event.home
                    run.found = [f._replace(place=_displayed(f.place)) for f in event.found]
                case StepBegan():
                    running = event
                case CaseEnded(index, result, seconds):
                    case, running = plan.to_run[index], None
                    code = result.code and _displayed(result.code)
                    run.results[case], run.seconds[case] = result._replace(code=code), seconds
                    progress(len(run.results), len(plan.to_run))
                case GaveUp(problem):
                    run.problems.append(_displayed(problem))
                case Finished():
                    finished = event
    reason = "pytest did not run it"
    if finished:
        run.table, run.notes = finished.table, finished.notes
        if finished.files and run.results:
            run.coverage = read_coverage(scratch, finished.files)
    elif run.problems:
        reason = "the run could not be made"
    else:
        reason, death = "the run was cut short", cause_of_death(job, scratch, home)
        if running is None:
            run.problems.append(death)
        else:
            result = Result(Status.FAILED, death.cause, running.step, death.place)
            run.results[plan.to_run[running.case]] = result
    for case in plan.to_run:
        run.results.setdefault(case, Result(Status.NOT_RUN, reason))
    return plan, run


def _displayed(located: Located) -> Located:
    return located._replace(file=display_path(located.file))
