"""Follow the worker, and give each case exactly one result."""

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from roulette_bdd.failures import Failure, Kind

from ..against.project_copy import ProjectCopy
from ..model.plan import Plan
from ..model.problems import Problem, Unusable
from ..model.results import Result, Run, Status
from ..model.specification import Specification
from . import process
from .death import cause_of_death
from .events import CaseEnded, Event, Finished, Loaded, SecretsSet, StartAgain, StepBegan
from .job import Job
from .redaction import Redactor
from .scratch import scratch_folder

Progress = Callable[[int, int], None]
"""A callback that is given how many cases have ended, and how many there are."""


def run_job(job: Job, progress: Progress) -> tuple[Plan, Run]:
    with scratch_folder() as scratch:
        follower = _Follower(job, scratch, progress)
        with closing(follower.events()) as events:
            for event in events:
                follower.take(event)
        if follower.next_job is None:
            follower.sum_up()
            return follower.plan, follower.run
    return run_job(follower.next_job, progress)


class _Follower:
    def __init__(self, job: Job, scratch: Path, progress: Progress) -> None:
        self.plan = Plan(Specification(job.features_name), job.scope)
        self.run = Run()
        self.next_job: Job | None = None
        self._job = job
        self._scratch = scratch
        self._progress = progress
        self._copy = ProjectCopy([Path.cwd()], scratch / "copy")
        self._redactor = Redactor(self._copy)
        self._running: StepBegan | None = None
        self._finished: Finished | None = None

    def events(self) -> Generator[Event, None, None]:
        try:
            yield from process.events_of(self._job, self._make_copy, self._scratch)
        except Unusable as unusable:
            yield unusable.problem

    def _make_copy(self) -> ProjectCopy:
        self._copy = self._job.make_copy(self._copy.folder)
        self._redactor = Redactor(self._copy)
        return self._copy

    def take(self, event: Event) -> None:
        match event:
            case Plan():
                self.plan = event
            case Loaded():
                for found in event.found:
                    self.run.found.append(found._replace(place=self._redactor.place(found.place)))
                self.run.test_modules = event.test_modules
            case StartAgain():
                self.next_job = self._job._replace(suite=event.suite)
            case StepBegan():
                self._running = event
            case CaseEnded():
                self._end_case(event)
            case SecretsSet():
                self._redactor.add_secrets(event.secrets)
            case Problem():
                self._abort(self._redactor.problem(event))
            case Finished():
                self._finished = event

    def _abort(self, problem: Problem) -> None:
        self.run.problems.append(problem)
        self.run.is_aborted = True

    def _end_case(self, ended: CaseEnded) -> None:
        case = self.plan.to_run[ended.case]
        self._running = None
        self.run.results[case] = self._redactor.result(ended.result)
        self.run.seconds[case] = ended.seconds
        self.run.step_seconds[case] = ended.step_seconds
        self.run.step_notes[case] = ended.step_notes
        self._progress(len(self.run.results), len(self.plan.to_run))

    def sum_up(self) -> None:
        if self._finished:
            self._finish(self._finished)
            reason = "pytest stopped before it" if self.run.problems else "pytest did not run it"
        elif self.run.is_aborted:
            reason = "the run could not be made"
        else:
            self._record_death()
            reason = "the run was cut short"
        for case in self.plan.to_run:
            self.run.results.setdefault(case, Result(Status.NOT_RUN, reason))

    def _finish(self, finished: Finished) -> None:
        self.run.table = finished.table
        self.run.notes = list(map(self._redactor.text, finished.notes))
        self.run.problems = list(map(self._redactor.problem, finished.problems))
        if finished.files and self.run.results:
            from .measure import read_coverage  # slow to import, so the worker goes first

            self.run.coverage = read_coverage(
                self._scratch, finished.files, self._copy, self._pending_contexts()
            )

    def _pending_contexts(self) -> set[str]:
        """What a pending scenario ran before it failed has met no check, so it is not covered."""
        pending = filter(self.plan.scope.may_be_pending, self.run.results)
        failed = (case for case in pending if self.run.results[case].status.is_red)
        return {context for case in failed for context in self.plan.contexts[case]}

    def _record_death(self) -> None:
        log = (self._scratch / process.LOG).read_text("utf-8", "replace")
        job = self._job.in_copy(self._copy)
        code = self._copy.copy_of(self._copy.project) if job.runs_users_code else job.library
        death = self._redactor.problem(cause_of_death(job, log, code))
        if self._running is None:
            self._abort(death)
            return
        case = self.plan.to_run[self._running.case]
        failure = Failure(Kind.CRASH, death.cause, code=death.place)
        self.run.results[case] = Result(Status.FAILED, failure, self._running.step)
