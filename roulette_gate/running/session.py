"""All of a job that needs no pytest: loading the code, making the plan, and summing up."""

import re
from functools import cached_property
from pathlib import Path

from ..against.implementation import Implementation, Measured
from ..against.importing import Importer
from ..against.modules import import_path
from ..against.redirecting import move_in
from ..against.tracebacks import failed_import, is_users_code
from ..model.plan import Plan, make_plan
from ..model.problems import Unusable
from ..model.specification import Specification
from ..paths import PLUGIN
from ..reading.folder import read_folder
from ..reading.vocabulary import Vocabulary
from ..surroundings.search import content
from .events import Finished, Loaded
from .job import Job
from .scratch import no_room


class Session:
    """``measured`` gives the context in which the judged code is imported."""

    plan: Plan

    def __init__(self, job: Job, scratch: Path, measured: Measured) -> None:
        self.job = job
        self.mirror = job.mirror(scratch)
        self.step_files: set[str] = set()
        """The files of a team's own steps."""
        self._measured = measured
        self._here = Path.cwd()

    def specification(self, known: Vocabulary) -> Specification:
        return read_folder(self.job.features, self.job.features_name, known)

    def make_plan(self, known: Vocabulary) -> Plan:
        self.plan = make_plan(self.specification(known), self.job.scope)
        return self.plan

    @cached_property
    def importer(self) -> Importer | None:
        """A solution's importer. Asking for it makes the copy in which the solution runs."""
        try:
            return Importer(self.job.solution, self.mirror) if self.job.solution else None
        except OSError as error:
            raise no_room(error) from None

    @cached_property
    def judged(self) -> Implementation:
        """The code, which is imported when it is first asked for."""
        try:
            return self._load()
        except Unusable:
            raise
        except BaseException as error:
            raise failed_import(error, self.job.code, self.job.code) from None

    def _load(self) -> Implementation:
        job = self.job
        if self.importer is None:
            with self._measured(job.library):
                return Implementation(job.library, import_path("roulette", job.library))
        from ..against.solution import Solution  # slow to import, and seldom needed

        move_in(self.mirror, self.importer.root, job.extra_steps)
        return Solution(self.importer, job.scope.chapter, self._measured)

    def is_users_code(self, file: str) -> bool:
        return file in self.step_files or is_users_code(file, self.judged.root)

    def loaded(self) -> Loaded:
        return Loaded(self.judged.found)

    def finished(self) -> Finished:
        named = {str(self.mirror.copy_of(file)) for file in self.job.extra_steps}
        files = [file for file in self.judged.files(self.step_files) if file not in named]
        return Finished(files, self.judged.table(), [*self._unloaded(), *self.judged.notes()])

    def _unloaded(self) -> list[str]:
        """Say which conftest.py files plain pytest would have loaded with a team's steps."""
        folders = {file.parent for file in self.job.extra_steps}
        folders |= {up for each in folders for up in each.parents if up.is_relative_to(self._here)}
        conftests = [folder / "conftest.py" for folder in sorted(folders)]
        return [
            f"{file} was not loaded; if you need it, add --extra-steps"
            for file in conftests
            if str(file) not in self.step_files and self._adds_something(file)
        ]

    def _adds_something(self, conftest: Path) -> bool:
        """One that only names the plugins which are loaded anyway does not."""
        loaded = {"pytest_plugins", PLUGIN, *(file.stem for file in self.job.extra_steps)}
        words = re.findall(r"[\w.]+", content(conftest).decode(errors="replace"))
        return not loaded.issuperset(words)
