"""The one verdict behind the exit code, the terminal and every report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ..approval.changes import Comparison
from ..approval.record import FILE_NAME
from ..plan import Plan
from ..problems import GATE, Problem
from ..results import Kind, Result, Run, Status
from ..specification import CHAPTERS, Case, Specification
from .failures import case_problems, further_mistakes
from .knock_on import with_knock_ons


class RequirementStatus(StrEnum):
    MET = "met"
    UNMET = "unmet"
    UNDECIDED = "undecided"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"


class Finding(NamedTuple):
    status: RequirementStatus
    reason: str
    """Why it is not simply met."""
    cases: list[Case]
    """Those that claim it."""


def judge_requirements(plan: Plan, results: dict[Case, Result]) -> dict[str, Finding]:
    claimed: dict[str, list[Case]] = {id: [] for id in plan.spec.requirements}
    for case in plan.spec.cases:
        for id in case.claims & claimed.keys():
            claimed[id].append(case)
    return {
        id: Finding(*_judge(id, {case: results[case] for case in cases}, plan), cases)
        for id, cases in claimed.items()
    }


def _judge(id: str, results: dict[Case, Result], plan: Plan) -> tuple[RequirementStatus, str]:
    if results and id in plan.excused:
        return RequirementStatus.INAPPLICABLE, plan.excused[id]
    for case, result in results.items():
        is_set_up = result.step is not None and case.steps[result.step].kind == "given"
        is_mistake = result.failure and result.failure.kind is Kind.MISTAKE
        if result.status is Status.FAILED and not (is_set_up and is_mistake):
            return RequirementStatus.UNMET, str(result.reason)
    for feature in plan.spec.features:
        if feature.problems and (feature.may_claim is None or id in feature.may_claim):
            return RequirementStatus.UNDECIDED, f"{feature.file} has a problem, and may check it"
    if not results:
        strays = {
            id for case in plan.spec.cases for id in case.claims
        } - plan.spec.requirements.keys()
        is_open = plan.scope.is_part or get_close_matches(id, strays)  # a tag may be meant for it
        return (
            RequirementStatus.UNDECIDED if is_open else RequirementStatus.UNMET,
            "no scenario shows it",
        )
    worst = min(results.values(), key=lambda result: list(Status).index(result.status))
    status = {
        Status.PASSED: RequirementStatus.MET,
        Status.NOTED: RequirementStatus.NOTED,
        Status.INAPPLICABLE: RequirementStatus.INAPPLICABLE,
    }.get(worst.status, RequirementStatus.UNDECIDED)
    return status, str(worst.reason)


FAILED, UNUSABLE = 1, 2


@dataclass
class Verdict:
    plan: Plan
    run: Run
    approval: Comparison = field(default_factory=Comparison)
    subject: str = "nothing"
    """The code that was judged, in words."""
    origin: str = "none"
    """The features that were run, in words."""
    min_coverage: float | None = None
    needs_approval: bool = False
    when: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @property
    def spec(self) -> Specification:
        return self.plan.spec

    @cached_property
    def results(self) -> dict[Case, Result]:
        """A result for every case. One that neither the plan nor the run accounts for is red."""
        known, lost = self.plan.left_out | self.run.results, Result(Status.NOT_RUN, "it was lost")
        results = {case: known.get(case, lost) for case in self.spec.cases}
        return with_knock_ons(results, self.spec, bool(self.run.found))

    def status(self, cases: Iterable[Case]) -> Status:
        found = {self.results[case].status for case in cases}
        return next((status for status in Status if status in found), Status.NOT_RUN)

    def number(self, status: Status) -> int:
        return sum(result.status is status for result in self.results.values())

    @cached_property
    def requirements(self) -> dict[str, Finding]:
        return judge_requirements(self.plan, self.results)

    def having(self, status: RequirementStatus) -> list[str]:
        return [id for id, finding in self.requirements.items() if finding.status is status]

    def functions_reached(self, id: str, with_set_up: bool = True) -> list[str]:
        """Return the functions that the scenarios of a requirement ran."""
        cases = self.requirements[id].cases
        steps = (
            pair for c in cases for pair in zip(c.steps, self.run.contexts.get(c, ()), strict=False)
        )
        contexts = {context for step, context in steps if with_set_up or step.kind != "given"}
        reached = self.run.coverage.functions if self.run.coverage else {}
        return sorted({function for context in contexts for function in reached.get(context, ())})

    @cached_property
    def through(self) -> str | None:
        """The last chapter that is met with all before it; None if that is every one, or none."""
        met = None
        for chapter in CHAPTERS:
            ids = [id for id, r in self.spec.requirements.items() if r.chapter == chapter]
            statuses = {self.requirements[id].status for id in ids}
            is_unwritten = chapter == "bet" and self.run.found and not self._has_bet
            if is_unwritten or statuses & {RequirementStatus.UNMET, RequirementStatus.UNDECIDED}:
                return met
            if chapter == self.plan.scope.chapter:
                return chapter
            met = chapter if RequirementStatus.MET in statuses else met
        return None

    @property
    def _has_bet(self) -> bool:
        return any(found.part == "Bet" for found in self.run.found)

    @property
    def untraced(self) -> list[Case]:
        """One case of each scenario that ran and claims no requirement."""
        cases = reversed([case for case in self.plan.to_run if not case.claims])
        return list({case.scenario: case for case in cases}.values())[::-1]

    @property
    def left_out(self) -> Counter[str]:
        """How many cases neither passed nor count against the run, for each reason."""
        others = (r for r in self.results.values() if r.status is not Status.PASSED)
        return Counter(str(result.reason) for result in others if not result.status.is_red)

    @property
    def notes(self) -> list[str]:
        noted = (str(r.reason) for r in self.results.values() if r.status is Status.NOTED)
        return list(dict.fromkeys([*self.plan.notes, *self.run.notes, *noted]))

    @cached_property
    def obstacles(self) -> list[Problem]:
        """What keeps the run from being trusted at all."""
        return list(
            dict.fromkeys([*self.run.problems, *self.plan.problems, *self.approval.obstacles])
        )

    @cached_property
    def shortfalls(self) -> list[Problem]:
        """What is wrong with the run as a whole."""
        found = [change.problem for change in self.approval.changes]
        if self.needs_approval and not (self.approval.record or self.obstacles):
            cause = "--strict needs an approval, and there is none; run the gate with --approve"
            found.append(Problem(str(self.spec.folder / FILE_NAME), None, cause))
        for reason, number in self.left_out.items() if self.plan.scope.is_strict else ():
            cause = f"every scenario must pass, and {number:,} did not: {reason}"
            found.append(Problem(GATE, None, cause))
        for id in self.having(RequirementStatus.UNMET):
            if not self.requirements[id].cases:
                cause = f"no scenario shows the requirement {id}; tag one with @req:{id}"
                found.append(Problem(self.spec.register, self.spec.requirements[id].line, cause))
        found += filter(None, [self.coverage_shortfall])
        if self.results and self.left_out.total() == len(self.results) and not self.obstacles:
            found.append(Problem(GATE, None, "no scenario passed, so nothing has been shown"))
        return found

    @cached_property
    def coverage_shortfall(self) -> Problem | None:
        measured, least = self.run.coverage, self.min_coverage
        if measured is None or least is None or measured.percent >= least:
            return None
        share = f"{measured.percent}% of the code ({measured.covered:,} of {measured.total:,})"
        cause = f"scenarios cover {share}, below the {least:g}% that --min-coverage asks for"
        return Problem(GATE, None, cause)

    @cached_property
    def problems(self) -> list[Problem]:
        """Causes come before what they may have caused."""
        results = {} if self.run.problems else self.results
        further = further_mistakes(results, {bet.name for bet in self.run.table})
        found = [
            *self.obstacles,
            *case_problems(results, bool(self.run.found)),
            *further,
            *self.shortfalls,
        ]
        return list(dict.fromkeys(found))

    @cached_property
    def exit_code(self) -> int:
        if self.obstacles:
            return UNUSABLE
        is_open = self.having(RequirementStatus.UNDECIDED) and not self.plan.scope.is_part
        is_red = any(result.status.is_red for result in self.results.values())
        is_unmet = is_open or self.having(RequirementStatus.UNMET)
        return (
            FAILED if self.problems or is_red or is_unmet or not self.number(Status.PASSED) else 0
        )

    @property
    def is_accepted(self) -> bool:
        return not self.exit_code and not self.plan.scope.is_part
