"""The one verdict behind the exit code, the terminal and every report. judge.py fills it in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ..approval.change import Change
from ..approval.comparison import Comparison
from ..model.plan import Plan
from ..model.problems import Category, Problem
from ..model.results import Result, Run, Status
from ..model.specification import Case, Specification
from ..model.step_notes import StepNote
from .findings import Finding, RequirementStatus

FAILED = 1
UNUSABLE = 2
"""The exit codes of a run that is not accepted."""


class Judged(NamedTuple):
    """What a run was about, in words."""

    code: str = "nothing"
    features: str = "none"
    settings: str | None = None
    """The file of settings that the run read."""
    is_a_clone: bool = False
    """Whether the features are those of a clone, whose steps lie in steps/."""


@dataclass(frozen=True)
class Verdict:
    problems: list[Problem]
    """Causes come before what they may have caused."""
    judged: Judged = field(default_factory=Judged)
    plan: Plan = field(default_factory=Plan)
    run: Run = field(default_factory=Run)
    approval: Comparison = field(default_factory=Comparison)
    results: dict[Case, Result] = field(default_factory=dict)
    """One for every case, with pending and knock-ons taken into account."""
    requirements: dict[str, Finding] = field(default_factory=dict)
    step_notes: dict[Case, list[StepNote]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    """The requirements that are agreed as pending, and do not pass yet."""
    pending_failures: list[Problem] = field(default_factory=list)
    steps_to_write: dict[Problem, str] = field(default_factory=dict)
    """Each with the source of a function to start from."""
    through_chapter: str | None = None
    """The last chapter that is met with all before it; None if that is every one, or none."""
    when: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @property
    def exit_code(self) -> int:
        if self.problems_of(Category.UNUSABLE):
            return UNUSABLE
        return FAILED if self.problems else 0

    @property
    def is_accepted(self) -> bool:
        return not self.problems and not self.plan.scope.is_partial

    @property
    def is_approvable(self) -> bool:
        """Whether nothing but its changes stands against the specification."""
        return self.problems == self.problems_of(Category.CHANGE)

    @property
    def spec(self) -> Specification:
        return self.plan.spec

    @property
    def changes(self) -> list[Change]:
        """The changes since the approval, except those that are told as part of a problem."""
        listed = set(self.problems)
        return [change for change in self.approval.changes if change.problem in listed]

    def problems_of(self, *categories: Category) -> list[Problem]:
        return [problem for problem in self.problems if problem.category in categories]

    def having(self, status: RequirementStatus) -> list[str]:
        return [name for name, finding in self.requirements.items() if finding.status is status]

    def number(self, status: Status) -> int:
        return sum(result.status is status for result in self.results.values())

    def status(self, cases: Iterable[Case]) -> Status:
        found = {self.results[case].status for case in cases}
        return next((status for status in Status if status in found), Status.NOT_RUN)
