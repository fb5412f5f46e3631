"""All of a job that pytest has no part in: loading the code, making the plan, and summing up."""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cached_property
from pathlib import Path

import pytest

from .. import paths
from ..against.copy_finder import CopyFinder
from ..against.implementation import Implementation, Measured
from ..against.importing import Importer
from ..against.modules import put_before_installed
from ..against.moving_in import move_in, with_advice
from ..against.project_copy import ProjectCopy
from ..against.tracebacks import failed_import, is_users_code
from ..model.plan import Plan, make_plan
from ..model.problems import Unusable
from ..model.selection import select
from ..model.specification import Case, Specification
from ..reading.folder import parse_folder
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
        self.test_modules: list[Path] = []
        """Those of the project's own that have a case to run."""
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

    @cached_property
    def spec(self) -> Specification:
        """The features as they were parsed. Their text is checked when the steps are known."""
        return parse_folder(self.job.features, self.job.features_name)

    def selected_cases(self) -> set[Case]:
        with chdir(self.started_in):  # the paths on the command line are from there
            return select(self.spec, self.job.scope).cases

    def make_plan(self) -> Plan:
        with chdir(self.started_in):
            self.plan = make_plan(self.spec, self.job.scope)
        return self.plan

    def original_of(self, file: Path | str) -> Path:
        """Return the user's own file that ``file`` is, or is a copy of or a link to."""
        return self.copy.original_of(Path(os.path.realpath(file)))

    def put_the_copy_first(self) -> None:
        """pytest has added an import hook since the copy's."""
        if self._copy_finder:
            self._copy_finder.go_first()

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Raise ``Unusable`` for whatever goes wrong while a user's files are imported."""
        self.put_the_copy_first()
        try:
            yield
        except BaseException as error:
            code = self.job.code
            problem = failed_import(error, code, code).problem
            raise Unusable(*problem.place, with_advice(problem.cause, error, self.copy)) from None

    @cached_property
    def judged(self) -> Implementation:
        """The code, which is imported when it is first asked for. A clone's suite does that."""
        job = self.job
        if job.solution is None:
            judged = Implementation(job.code)
            if not job.runs_a_clones_suite:
                with self._measured([job.code]):
                    judged.library  # noqa: B018 (it is imported now, while it is measured)
            return judged
        from ..against.solution import Solution  # slow to import, and seldom needed

        if job.suite is None:  # a suite's own settings say what is on the path
            put_before_installed([self.copy.copy_of(self.copy.project)])
        return Solution(Importer(job.solution), job.scope.chapters, self._measured)

    def is_users_code(self, file: str) -> bool:
        return file in self.step_files or is_users_code(file, self.judged.root)

    def loaded(self) -> Loaded:
        self.judged.refuse_other_code(self.shown)
        return Loaded(self.judged.found, tuple(map(self.shown, self.test_modules)))

    def finished(self) -> Finished:
        named = set(map(str, self.job.step_files))
        files = [file for file in self.judged.files(self.step_files) if file not in named]
        notes = self.judged.notes()
        for file in self.job.suite.unloaded_steps if self.job.suite else ():
            notes.append(f"the project's pytest does not load {self.shown(file)}, so the gate did")
        finished = Finished(files, self.judged.table(), notes)
        try:
            self.judged.refuse_other_code(self.shown)  # a step may have imported more
        except Unusable as unusable:
            return finished._replace(problems=(unusable.problem,))
        return finished


GATE_SESSION = pytest.StashKey[Session]()
"""Where a team's plugin finds the judged code, when it runs under the gate."""
