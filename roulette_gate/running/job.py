"""What the runner asks of the worker."""

from pathlib import Path
from typing import NamedTuple

from ..against.mirror import Mirror
from ..model.selection import Scope


class Job(NamedTuple):
    features: Path
    features_name: Path
    """The folder of features, as messages name it."""
    scope: Scope
    extra_steps: list[Path]
    library: Path
    solution: Path | None
    timeout: float
    only_list_steps: bool
    """If so, the sentences come back as the run's notes."""

    @property
    def code(self) -> Path:
        """The file or folder of the code that is judged."""
        return self.solution or self.library

    def mirror(self, scratch: Path) -> Mirror:
        return Mirror(scratch / "copy", self.code.anchor)
