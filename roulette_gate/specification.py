"""What the features and the register say, apart from any run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from .problems import Problem


class Requirement(NamedTuple):
    id: str
    statement: str
    source: str
    kind: str
    line: int | None


class Step(NamedTuple):
    keyword: str
    text: str
    line: int
    checks: bool
    """Whether it is a Then, or an And or But that continues one."""
    attachment: int | None
    """The line of a table or doc string under the step."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    lost: str
    """What follows the last pipe, which Gherkin drops."""


@dataclass(eq=False)
class Block:
    """A heading and what lies under it."""

    kind: str
    """feature, rule, background, scenario or examples."""
    keyword: str
    name: str
    line: int
    prose: dict[int, str]
    """The lines of its description, by line number."""
    claims: dict[str, int]
    """The IDs in its own @req: tags, each with its line."""
    steps: list[Step]
    children: list[Block]
    table: list[Row]
    """The rows of an Examples block, headings first."""

    def walk(self) -> Iterator[Block]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(eq=False)
class Feature:
    """A feature file. ``root`` is None if it could not be read."""

    path: Path
    file: str
    """Its name in messages."""
    root: Block | None = None
    language: str = "en"

    @property
    def title(self) -> str:
        return self.root.name if self.root and self.root.name else self.file


@dataclass(eq=False)
class Case:
    """One thing to run: a plain scenario, or one row of an outline."""

    feature: Feature
    scenario: Block
    row: Row | None
    steps: list[Step]
    """Backgrounds first, with the row's values filled in."""
    claims: frozenset[str]
    sound: bool = True
    """False if a problem in its text keeps it from running."""

    @property
    def line(self) -> int:
        return (self.row or self.scenario).line

    @property
    def name(self) -> str:
        return self.scenario.name + (f" [{' | '.join(self.row.cells)}]" if self.row else "")


@dataclass
class Specification:
    register: str = ""
    """The name of requirements.toml in messages."""
    requirements: dict[str, Requirement] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    step_count: int = 0
    problems: list[Problem] = field(default_factory=list)
