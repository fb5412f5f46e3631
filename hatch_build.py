"""Make a wheel and an editable install expose the same two packages, and nothing else."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from editables import EditableProject
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class TwoPackages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._drafts = TemporaryDirectory()
        if version == "editable":
            self._point_at_the_clone(build_data["force_include"])
            return
        for folder in "features", "steps":
            build_data["force_include"][folder] = f"roulette_gate/{folder}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._drafts.cleanup()

    def _point_at_the_clone(self, included: dict[str, str]) -> None:
        """dev-mode-exact alone loses to any folder of that name, even one that pip left empty."""
        project = EditableProject(self.metadata.name, self.root)
        project.map_method = "self_replace"
        for package in "roulette", "roulette_gate":
            project.map(package, package)
        for name, text in project.files():
            draft = Path(self._drafts.name, name)
            draft.write_text(text, "utf-8")
            included[str(draft)] = f"{draft.stem}/__init__.py"
