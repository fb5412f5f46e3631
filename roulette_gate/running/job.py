"""What the runner asks of the worker."""

from pathlib import Path
from typing import NamedTuple

from ..against.importing import Importer
from ..against.project_copy import ProjectCopy, copy_project, project_of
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

    def make_copy(self, folder: Path) -> ProjectCopy:
        """Copy the solution's project under ``folder``, unless the job is to run in place."""
        if self.solution is None:
            return ProjectCopy(Path.cwd(), folder)
        code = Importer(self.solution).root
        project = project_of(code, self.extra_steps, self.settings)
        if self.is_in_place:
            return ProjectCopy(project, folder)
        return copy_project(project, code, folder)

    def in_copy(self, copy: ProjectCopy) -> "Job":
        return self._replace(
            solution=self.solution and copy.copy_of(self.solution),
            extra_steps=list(map(copy.copy_of, self.extra_steps)),
        )
