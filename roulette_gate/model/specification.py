"""What the features and the register say, apart from any run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from roulette_bdd import feature_files

from .problems import Problem
from .step_notes import StepNote

PLACEHOLDER = feature_files.PLACEHOLDER


def fill_placeholders(text: str, cells: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: cells.get(found[1], found[0]), text)


class Requirement(NamedTuple):
    id: str
    statement: str
    source: str
    kind: str
    chapter: str
    builds_on: tuple[str, ...]
    answers_for: tuple[str, ...]
    line: int | None
    others: dict[str, str]
    """Each field but the first five, as text."""
    is_shipped: bool = False
    """Whether the project ships this requirement. No other is ever not applicable."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    lost: str
    """The text after the last pipe, which Gherkin drops."""


class Step(NamedTuple):
    keyword: str
    text: str
    line: int
    kind: str
    """given, when or then. A step that begins with * has none until it is part of a case."""
    table: tuple[Row, ...] = ()
    doc_string: str | None = None

    @property
    def texts(self) -> list[str]:
        """The step's texts that may hold a placeholder."""
        cells = [cell for row in self.table for cell in row.cells]
        return [self.text, *cells, self.doc_string or ""]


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
    tags: dict[str, int]
    """Each with its line."""
    claims: dict[str, int]
    """The IDs in its own @req: tags, each with its line."""
    steps: list[Step]
    children: list["Block"]
    table: list[Row]
    """The rows of an Examples block, headings first."""

    @property
    def first_line(self) -> int:
        """The line of the heading, or of a @req: tag above it."""
        return min([self.line, *self.claims.values()])

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


def backgrounds(headings: tuple[Block, ...]) -> list[Block]:
    firsts = [heading.children[0] for heading in headings if heading.children]
    return [block for block in firsts if block.kind == "background"]


@dataclass(eq=False)
class Feature:
    """A feature file. ``root`` is None if it could not be read."""

    path: Path
    file: str
    """The file's name in messages."""
    root: Block | None = None
    language: str = "en"
    problems: list[Problem] = field(default_factory=list)
    """The problems that belong to no one case."""
    may_claim: set[str] | None = None
    """The requirements that text which could not be read may check; None if it may be any."""

    @property
    def title(self) -> str:
        return self.root.name if self.root and self.root.name else self.file

    def may_hide_a_check_of(self, requirement: str) -> bool:
        return bool(self.problems) and (self.may_claim is None or requirement in self.may_claim)


class Mention(NamedTuple):
    """A step names a bet that the scenario did not make itself."""

    step: int
    name: str
    must_exist: bool
    line: int
    """Where the name is written: in the step, or in the row."""


@dataclass(eq=False)
class Case:
    """One thing to run: a plain scenario, or one row of an outline."""

    feature: Feature
    headings: tuple[Block, ...]
    """From the Feature down to the scenario, or to the row's Examples."""
    row: Row | None
    steps: list[Step]
    """Backgrounds first, with the row's values filled in."""
    problems: list[Problem]
    """The problems in the case's text. With any, it cannot run."""
    requirements: list[Requirement] = field(default_factory=list)
    """The claimed requirements that the register has."""
    mentions: list[Mention] = field(default_factory=list)
    overrides: list[StepNote] = field(default_factory=list)
    step_without_wheel: int | None = None

    @property
    def scenario(self) -> Block:
        return self.headings[-2 if self.row else -1]

    @property
    def first_own_step(self) -> int:
        """The index in ``steps`` at which the Backgrounds end."""
        return len(self.steps) - len(self.scenario.steps)

    @property
    def written_steps(self) -> list[Step]:
        """The same steps as ``steps``, with their placeholders unfilled."""
        blocks = [*backgrounds(self.headings), self.scenario]
        return [step for block in blocks for step in block.steps]

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(tag for block in self.headings for tag in block.tags))

    @property
    def claims(self) -> frozenset[str]:
        return frozenset(claim for block in self.headings for claim in block.claims)

    @property
    def is_shipped(self) -> bool:
        """Whether the project ships all its requirements, so that the book says when it is due."""
        return bool(self.requirements) and all(each.is_shipped for each in self.requirements)

    @property
    def cells(self) -> dict[str, str]:
        if self.row is None:
            return {}
        return dict(zip(self.headings[-1].table[0].cells, self.row.cells, strict=True))

    @property
    def line(self) -> int:
        return (self.row or self.scenario).line

    @property
    def name(self) -> str:
        title = fill_placeholders(self.scenario.name, self.cells)
        return f"{title} [{' | '.join(self.row.cells)}]" if self.row else title

    def is_set_up(self, step: int | None) -> bool:
        return step is not None and self.steps[step].kind == "given"

    def line_of(self, step: int | None) -> int:
        """Return the line to blame for a step: its own, or that of the row that filled it in."""
        return self.line if self.row or step is None else self.steps[step].line


@dataclass
class Specification:
    folder: Path = Path()
    """The folder of features, as messages name it."""
    requirements: dict[str, Requirement] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    folder_problems: list[Problem] = field(default_factory=list)
    """The problems of the register, or of the folder as a whole."""
    notes: list[Problem] = field(default_factory=list)
    """Likely typos in the register that stop nothing."""

    @property
    def register(self) -> str:
        return str(self.folder / "requirements.toml")

    @property
    def is_complete(self) -> bool:
        """Whether the register and every file could be read."""
        return not self.folder_problems and all(feature.root for feature in self.features)

    @property
    def problems(self) -> list[Problem]:
        """The problems in the text, in reading order."""
        owners: list[Feature | Case] = [*self.features, *self.cases]
        found = [problem for owner in owners for problem in owner.problems]
        order = {feature.file: n for n, feature in enumerate(self.features)}
        found.sort(key=lambda problem: (order[problem.file], problem.line or 0))
        return list(dict.fromkeys([*self.folder_problems, *found]))
