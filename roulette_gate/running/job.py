"""What the runner asks of the worker."""

from pathlib import Path
from typing import NamedTuple

from ..against.importing import Importer
from ..against.project_copy import ProjectCopy, copy_projects, projects_of
from ..model.selection import Scope
from ..paths import LIBRARY, is_a_clone
from ..surroundings.suite import Suite


class Job(NamedTuple):
    features: Path
    features_name: Path
    """The folder of features, as messages name it."""
    scope: Scope
    extra_steps: list[Path]
    conftests: list[Path]
    """Those that go with the extra steps, where the project has no suite."""
    suite: Suite | None
    library: Path
    solution: Path | None
    settings: Path | None
    is_in_place: bool
    timeout: float
    only_list_steps: bool
    """If so, the sentences come back as the run's notes."""

    @property
    def runs_a_clones_suite(self) -> bool:
        return self.suite is not None and is_a_clone(self.suite.project)

    @property
    def code(self) -> Path:
        """The file or folder of the code that is judged."""
        if self.suite and self.runs_a_clones_suite:
            return self.suite.project / LIBRARY.name
        return self.solution or self.library

    @property
    def step_files(self) -> list[Path]:
        """The user's files that are known, before the run, to hold steps, fixtures or tests."""
        others = self.suite.modules if self.suite else self.conftests
        return list(dict.fromkeys([*others, *self.extra_steps]))

    @property
    def has_teams_steps(self) -> bool:
        return bool(self.extra_steps if self.runs_a_clones_suite else self.step_files)

    @property
    def runs_users_code(self) -> bool:
        return bool(self.solution or self.step_files)

    def make_copy(self, folder: Path) -> ProjectCopy:
        """Copy all of the user's that will run under ``folder``, unless it is to run in place."""
        if not self.runs_users_code:
            return ProjectCopy([Path.cwd()], folder)
        code = self.solution and Importer(self.solution).root
        projects = projects_of(code, self.step_files, self.settings)
        if self.suite and not any(map(self.suite.project.is_relative_to, projects)):
            projects.append(self.suite.project)
        if self.is_in_place:
            return ProjectCopy(projects, folder)
        named = [code] if code else []
        named += [file.parent for file in self.extra_steps]
        if self.step_files:  # a hook is told where each feature lies, and may write beside it
            named.append(self.features.resolve())
        return copy_projects(projects, named, folder)

    def in_copy(self, copy: ProjectCopy) -> "Job":
        """The features stay: the gate reads the real ones."""
        return self._replace(
            library=copy.copy_of(self.library),
            solution=self.solution and copy.copy_of(self.solution),
            extra_steps=list(map(copy.copy_of, self.extra_steps)),
            conftests=list(map(copy.copy_of, self.conftests)),
            suite=self.suite and self.suite.moved(copy.copy_of),
        )
