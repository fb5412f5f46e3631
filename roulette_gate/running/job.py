"""What the runner asks of the worker."""

from pathlib import Path
from typing import NamedTuple

from ..against.importing import Importer
from ..against.project_copy import ProjectCopy, copy_projects, projects_of
from ..model.selection import Scope


class Job(NamedTuple):
    features: Path
    features_name: Path
    """The folder of features, as messages name it."""
    scope: Scope
    extra_steps: list[Path]
    library: Path
    solution: Path | None
    settings: Path | None
    is_in_place: bool
    timeout: float
    only_list_steps: bool
    """If so, the sentences come back as the run's notes."""

    @property
    def code(self) -> Path:
        """The file or folder of the code that is judged."""
        return self.solution or self.library

    @property
    def runs_users_code(self) -> bool:
        return bool(self.solution or self.extra_steps)

    def make_copy(self, folder: Path) -> ProjectCopy:
        """Copy all of the user's that will run under ``folder``, unless it is to run in place."""
        if not self.runs_users_code:
            return ProjectCopy([Path.cwd()], folder)
        code = self.solution and Importer(self.solution).root
        projects = projects_of(code, self.extra_steps, self.settings)
        if self.is_in_place:
            return ProjectCopy(projects, folder)
        named = [code] if code else []
        named += [file.parent for file in self.extra_steps]
        if self.extra_steps:  # a hook is told where each feature lies, and may write beside it
            named.append(self.features.resolve())
        return copy_projects(projects, named, folder)

    def in_copy(self, copy: ProjectCopy) -> "Job":
        """The features stay: the gate reads the real ones."""
        return self._replace(
            library=copy.copy_of(self.library),
            solution=self.solution and copy.copy_of(self.solution),
            extra_steps=list(map(copy.copy_of, self.extra_steps)),
        )
