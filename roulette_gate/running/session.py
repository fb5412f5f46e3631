"""All of a job that needs no pytest: loading the code, making the plan, and summing up."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cached_property
from pathlib import Path

from .. import paths
from ..against.copy_finder import CopyFinder
from ..against.implementation import Implementation, Measured
from ..against.importing import Importer
from ..against.modules import import_path, put_before_installed
from ..against.moving_in import move_in, with_advice
from ..against.project_copy import ProjectCopy
from ..against.tracebacks import failed_import, is_users_code
from ..model.plan import Plan, make_plan
from ..model.problems import Unusable
from ..model.specification import Specification
from ..reading.folder import read_folder
from ..reading.vocabulary import Vocabulary
from .events import Finished, Loaded
from .job import Job


class Session:
    """``measured`` gives the context in which the judged code is imported."""

    plan: Plan

    def __init__(self, job: Job, copy: ProjectCopy, measured: Measured) -> None:
        self.job = job.in_copy(copy)
        self.copy = copy
        self.started_in = Path.cwd()
        self.current_folder = self.started_in
        """Where the scenarios start: in the copy, if there is one."""
        self.step_files: set[str] = set()
        """The files of a team's own steps."""
        self._measured = measured
        self._copy_finder: CopyFinder | None = None

    def move_in(self) -> None:
        if self.copy.copied:
            self._copy_finder = move_in(self.copy)
            self.current_folder = Path.cwd()

    @property
    def here(self) -> Path:
        """The user's current folder, or its copy."""
        return self.copy.copy_of(self.started_in)

    def shown(self, path: Path) -> str:
        return paths.shown(self.copy.original_of(path), self.started_in)

    def specification(self, known: Vocabulary) -> Specification:
        return read_folder(self.job.features, self.job.features_name, known)

    def make_plan(self, known: Vocabulary) -> Plan:
        with chdir(self.started_in):  # the paths on the command line are from there
            self.plan = make_plan(self.specification(known), self.job.scope)
        return self.plan

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Raise ``Unusable`` for whatever goes wrong while a user's files are imported."""
        if self._copy_finder:
            self._copy_finder.go_first()  # before the hook that pytest has added since
        try:
            yield
        except BaseException as error:
            code = self.job.code
            problem = failed_import(error, code, code).problem
            raise Unusable(*problem.place, with_advice(problem.cause, error, self.copy)) from None

    @cached_property
    def judged(self) -> Implementation:
        """The code, which is imported when it is first asked for."""
        job = self.job
        if job.solution is None:
            with self._measured([job.library]):
                return Implementation(job.library, import_path("roulette", job.library))
        from ..against.solution import Solution  # slow to import, and seldom needed

        put_before_installed([self.copy.copy_of(self.copy.project)])
        return Solution(Importer(job.solution), job.scope.chapter, self._measured)

    def is_users_code(self, file: str) -> bool:
        return file in self.step_files or is_users_code(file, self.judged.root)

    def loaded(self) -> Loaded:
        self.judged.refuse_other_code(self.shown)
        return Loaded(self.judged.found)

    def finished(self) -> Finished:
        named = set(map(str, self.job.extra_steps))
        files = [file for file in self.judged.files(self.step_files) if file not in named]
        finished = Finished(files, self.judged.table(), self.judged.notes())
        try:
            self.judged.refuse_other_code(self.shown)  # a step may have imported more
        except Unusable as unusable:
            return finished._replace(problems=(unusable.problem,))
        return finished
