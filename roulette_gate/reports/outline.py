"""The features as the page shows them. Here it is decided what stands where."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from roulette_bdd.notes import Reading

from ..approval.change import Change
from ..approval.record import fields
from ..approval.rows import Cells, RowChange, key_of
from ..judging.changes import offering
from ..judging.verdict import Verdict
from ..model.problems import Category, Problem
from ..model.results import Result, Status
from ..model.specification import Block, Case, Feature, Step
from .anchors import Anchors

_NEED_NO_REASON = (Status.PASSED, Status.NOT_SELECTED)


class StruckRow(NamedTuple):
    """A row as it was approved."""

    anchor: str
    cells: Cells


_RemovedRows = dict[Case | None, list[StruckRow]]
"""By the row that they followed."""


class Marks(NamedTuple):
    """The problems and changes that stand under one anchor."""

    anchor: str
    problems: list[Problem]
    changes: list[Change]
    """With the additions, and without what is shown in the rows of a table."""
    is_changed: bool

    @property
    def needs_a_look(self) -> bool:
        return bool(self.problems) or self.is_changed


class Why(NamedTuple):
    result: Result
    step: Step | None = None
    """The one that it stopped at, if the reason does not stand right under that."""


class StepView(NamedTuple):
    step: Step
    status: Status | None = None
    badge: str = ""
    why: Why | None = None
    notes: Sequence[str] = ()


class RowView(NamedTuple):
    marks: Marks
    cells: list[str]
    status: Status
    edit: str
    """Since the approval: "added", "changed" or nothing."""
    before: StruckRow | None
    why: Why | None
    notes: Sequence[str]
    removed: list[StruckRow]
    """The rows that followed it when it was approved, and have gone."""


class TableView(NamedTuple):
    block: Block
    marks: Marks
    columns: list[str]
    removed: list[StruckRow]
    """The removed rows that follow no row of this table."""
    rows: list[RowView]

    @property
    def wordy_columns(self) -> list[bool]:
        """For each column, whether it has lists or sentences, which lose nothing by wrapping."""
        columns = zip(*(row.cells for row in self.block.table), strict=True)
        return [any(cell.count(" ") > 2 for cell in column) for column in columns]


class ScenarioView(NamedTuple):
    block: Block
    marks: Marks
    status: Status
    tags: list[str]
    is_untraced: bool
    background_notes: Sequence[str]
    steps: list[StepView]
    why: Why | None
    tables: list[TableView]
    has_rows: bool


class SectionView(NamedTuple):
    """A Rule or a Background."""

    block: Block
    marks: Marks
    children: list["SectionView | ScenarioView"]


class FeatureView(NamedTuple):
    feature: Feature
    marks: Marks
    status: Status
    children: list[SectionView | ScenarioView]
    is_changed: bool


class Outline:
    def __init__(self, verdict: Verdict, anchors: Anchors) -> None:
        self.cases: dict[Block | Feature, list[Case]] = defaultdict(list)
        self._verdict = verdict
        self._anchors = anchors
        self._problems = anchors.sort(_problems_in_the_text(verdict))
        self._all_problems = anchors.sort(verdict.problems)
        self._changes = anchors.sort(verdict.approval.changes)
        self._additions = anchors.sort(verdict.approval.additions)
        self._changed_files = {change.place.file for change in verdict.approval.changes}
        for case in verdict.spec.cases:
            self.cases[case.feature].append(case)
            for heading in case.headings:
                self.cases[heading].append(case)
        self.features = list(map(self._feature, verdict.spec.features))

    def marks(self, anchor: str) -> Marks:
        changes = [each for each in self._tracked(anchor) if not any(r.after for r in each.rows)]
        return Marks(anchor, self._problems[anchor], changes, bool(self._changes[anchor]))

    def _tracked(self, anchor: str) -> list[Change]:
        return [*self._changes[anchor], *self._additions[anchor]]

    def _marks_of(self, key: object) -> Marks:
        return self.marks(self._anchors.of[key])

    def _feature(self, feature: Feature) -> FeatureView:
        status = Status.FAILED if feature.problems else self._verdict.status(self.cases[feature])
        children = self._children(feature.root) if feature.root else []
        is_changed = feature.file in self._changed_files
        return FeatureView(feature, self._marks_of(feature), status, children, is_changed)

    def _children(self, parent: Block) -> list[SectionView | ScenarioView]:
        children: list[SectionView | ScenarioView] = []
        for block in parent.children:
            if block.kind == "scenario":
                children.append(self._scenario(block))
            elif block.kind == "background":
                children.append(SectionView(block, self._background_marks(block), []))
            else:
                children.append(SectionView(block, self._marks_of(block), self._children(block)))
        return children

    def _background_marks(self, block: Block) -> Marks:
        """A Background has no result of its own, so its marks include its steps' failures."""
        marks = self._marks_of(block)
        problems = [
            problem
            for problem in self._all_problems[marks.anchor]
            if problem.category is not Category.CHANGE
        ]
        return marks._replace(problems=problems or marks.problems)

    def _scenario(self, block: Block) -> ScenarioView:
        cases = self.cases[block]
        first = cases[0]
        above = [heading for heading in first.headings if heading.kind != "examples"]
        return ScenarioView(
            block=block,
            marks=self._marks_of(block),
            status=self._verdict.status(cases),
            tags=list(dict.fromkeys(tag for heading in above for tag in heading.tags)),
            is_untraced=not any(case.claims for case in cases),
            background_notes=[] if first.row else self._notes(first, range(first.first_own_step)),
            steps=self._outline_steps(block) if first.row else self._plain_steps(first),
            why=None if first.row else self._why_outside_its_steps(first),
            tables=self._tables(block),
            has_rows=first.row is not None,
        )

    def _plain_steps(self, case: Case) -> list[StepView]:
        result = self._verdict.results[case]
        views = []
        for index, step in enumerate(case.scenario.steps, case.first_own_step):
            view = StepView(step, notes=self._notes(case, [index]))
            if index == result.step:
                view = view._replace(status=result.status, why=Why(result))
            elif result.step is not None and index > result.step:
                view = view._replace(status=Status.NOT_RUN)
            views.append(view)
        return views

    def _notes(self, case: Case, steps: Container[int]) -> list[str]:
        """A name that the case uses again is explained once."""
        notes = []
        explained = set()
        for step, note in self._verdict.step_notes[case]:
            if step in steps and str(note) not in explained:
                notes.append(str(note))
            if isinstance(note, Reading):
                explained.add(str(note))
        return notes

    def _why_outside_its_steps(self, case: Case) -> Why | None:
        result = self._verdict.results[case]
        is_at_own_step = result.step is not None and result.step >= case.first_own_step
        return None if result.status in _NEED_NO_REASON or is_at_own_step else self._why(case)

    def _why(self, case: Case) -> Why:
        result = self._verdict.results[case]
        if result.step is None or not result.status.needs_work:
            return Why(result)
        return Why(result, case.steps[result.step])

    def _outline_steps(self, block: Block) -> list[StepView]:
        cases = self.cases[block]
        failures: Counter[int] = Counter()
        for case in cases:
            result = self._verdict.results[case]
            if result.status is Status.FAILED and result.step is not None:
                failures[case.steps[result.step].line] += 1
        views = []
        for step in block.steps:
            badge = f"failed in {failures[step.line]:,} of {len(cases):,} rows"
            views.append(StepView(step, Status.FAILED if failures[step.line] else None, badge))
        return views

    def _tables(self, scenario: Block) -> list[TableView]:
        earlier = self._earlier_rows(scenario)
        tables = []
        for examples in scenario.children:
            marks = self._marks_of(examples)
            columns = examples.table[0].cells if examples.table else []
            removed = self._removed_rows(scenario, examples, marks.changes)
            rows = self._rows(examples, earlier, removed)
            marks = marks._replace(changes=[change for change in marks.changes if not change.rows])
            tables.append(TableView(examples, marks, columns, removed[None], rows))
        return tables

    def _removed_rows(
        self, scenario: Block, examples: Block, changes: list[Change]
    ) -> _RemovedRows:
        by_key = {key_of(fields(case.cells)): case for case in self.cases[examples]}
        removed = defaultdict(list)
        for change in changes:
            for row in change.rows:
                removed[by_key.get(key_of(row.follows or {}))].append(self._struck(scenario, row))
        return removed

    def _struck(self, scenario: Block, row: RowChange) -> StruckRow:
        return StruckRow(self._anchors.add_struck_row(scenario, row), row.before)

    def _earlier_rows(self, scenario: Block) -> dict[Case, RowChange]:
        """Return the change to each row that was edited or added."""
        rows = [(case.feature, case.line) for case in self.cases[scenario] if case.row]
        anchors = [self._anchors.of[key] for key in (scenario, *rows)]
        edits = [row for anchor in anchors for each in self._tracked(anchor) for row in each.rows]
        was = {key_of(edit.after): edit for edit in edits if edit.after}
        earlier = {}
        for case in reversed(self.cases[scenario]):  # of two like rows, the later is the new one
            key = key_of(fields(case.cells))
            if key in was:
                earlier[case] = was.pop(key)
        return earlier

    def _rows(
        self, examples: Block, earlier: dict[Case, RowChange], removed: _RemovedRows
    ) -> list[RowView]:
        rows = []
        last_reason: object = ""
        for case in self.cases[examples]:
            result = self._verdict.results[case]
            marks = self._marks_of((case.feature, case.line))
            # A reason that many rows share is given once.
            is_news = result.status not in _NEED_NO_REASON and result.reason != last_reason
            why = None
            if result.status is Status.FAILED or marks.problems or is_news:
                why = self._why(case)
                last_reason = result.reason
            cells = list(case.row.cells if case.row else ())
            change = earlier.get(case)
            edit = _edit(change)
            notes = self._notes(case, range(len(case.steps)))
            before = self._struck(case.scenario, change) if change and change.before else None
            rows.append(
                RowView(marks, cells, result.status, edit, before, why, notes, removed[case])
            )
        return rows


def _edit(change: RowChange | None) -> str:
    if change is None:
        return ""
    return "changed" if change.before else "added"


def _problems_in_the_text(verdict: Verdict) -> list[Problem]:
    """Where the approval betters a problem's advice, it does so here as in the list of problems."""
    edits = {change.place: change for change in verdict.approval.changes if change.is_one_line}
    problems = (each for each in verdict.spec.problems if each not in verdict.steps_to_write)
    return [offering(each, edits.get(each.place)) if each.guess else each for each in problems]
