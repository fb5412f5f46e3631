"""The one verdict behind the exit code, the terminal and every report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..approval.comparison import Comparison
from ..approval.record import FILE_NAME
from ..chapters import CHAPTERS
from ..plan import Plan
from ..problems import GATE, Problem
from ..results import Kind, Result, Run, Status
from ..specification import Case, Specification
from .failures import case_problems, further_mistakes
from .knock_on import with_knock_ons


class RequirementStatus(StrEnum):
    MET = "met"
    UNMET = "unmet"
    UNDECIDED = "undecided"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"


_EARNED = {Status.PASSED: RequirementStatus.MET, Status.NOTED: RequirementStatus.NOTED}
_EARNED |= {Status.INAPPLICABLE: RequirementStatus.INAPPLICABLE}


class Finding(NamedTuple):
    status: RequirementStatus
    reason: str
    """Why it is not simply met."""
    cases: list[Case]
    """Those that claim it."""


def _judge(id: str, results: dict[Case, Result], plan: Plan) -> tuple[RequirementStatus, str]:
    if results and id in plan.excused:
        return RequirementStatus.INAPPLICABLE, plan.excused[id]
    for case, result in results.items():
        is_set_up = result.step is not None and case.steps[result.step].kind == "given"
        is_mistake = result.failure and result.failure.kind is Kind.MISTAKE
        if result.status is Status.FAILED and not (is_set_up and is_mistake):
            return RequirementStatus.UNMET, str(result.reason)
    spec = plan.spec
    for feature in spec.features:
        if feature.problems and (feature.may_claim is None or id in feature.may_claim):
            return RequirementStatus.UNDECIDED, f"{feature.file} has a problem, and may check it"
    if not results:
        strays = {id for case in spec.cases for id in case.claims} - spec.requirements.keys()
        is_open = plan.scope.is_part or get_close_matches(id, strays)  # a tag may be meant for it
        status = RequirementStatus.UNDECIDED if is_open else RequirementStatus.UNMET
        return status, "no scenario shows it"
    worst = min(results.values(), key=lambda result: list(Status).index(result.status))
    return _EARNED.get(worst.status, RequirementStatus.UNDECIDED), str(worst.reason)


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
        claimed: dict[str, dict[Case, Result]] = {id: {} for id in self.spec.requirements}
        for case, result in self.results.items():
            for id in case.claims & claimed.keys():
                claimed[id][case] = result
        return {id: Finding(*_judge(id, own, self.plan), [*own]) for id, own in claimed.items()}

    def having(self, status: RequirementStatus) -> list[str]:
        return [id for id, finding in self.requirements.items() if finding.status is status]

    def functions_reached(self, id: str, with_set_up: bool = True) -> list[str]:
        """Return the functions that the scenarios of a requirement ran."""
        cases = self.requirements[id].cases
        steps = (zip(case.steps, self.plan.contexts.get(case, ()), strict=False) for case in cases)
        contexts = {name for step, name in chain(*steps) if with_set_up or step.kind != "given"}
        reached = self.run.coverage.functions if self.run.coverage else {}
        return sorted({function for context in contexts for function in reached.get(context, ())})

    @cached_property
    def through(self) -> str | None:
        """The last chapter that is met with all before it; None if that is every one, or none."""
        met, lacks_bet = None, self.run.found and all(f.part != "Bet" for f in self.run.found)
        for chapter in CHAPTERS:
            ids = [id for id, r in self.spec.requirements.items() if r.chapter == chapter]
            statuses = {self.requirements[id].status for id in ids}
            is_unwritten = chapter == "bet" and lacks_bet
            if is_unwritten or statuses & {RequirementStatus.UNMET, RequirementStatus.UNDECIDED}:
                return met
            if chapter == self.plan.scope.chapter:
                return chapter
            met = chapter if RequirementStatus.MET in statuses else met
        return None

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
        found = self.run.problems + self.plan.problems + self.approval.obstacles
        return list(dict.fromkeys(found))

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
        measured, least = self.run.coverage and self.run.coverage.share, self.min_coverage
        if not measured or least is None or measured.percent >= least:
            return None
        share = f"{measured.percent}% of the code ({measured.covered:,} of {measured.total:,})"
        cause = f"scenarios cover {share}, below the {least:g}% that --min-coverage asks for"
        return Problem(GATE, None, cause)

    @cached_property
    def problems(self) -> list[Problem]:
        """Causes come before what they may have caused."""
        results = {} if self.run.problems else self.results
        further = further_mistakes(results, {bet.name for bet in self.run.table})
        failed = case_problems(results, bool(self.run.found))
        return list(dict.fromkeys([*self.obstacles, *failed, *further, *self.shortfalls]))

    @cached_property
    def exit_code(self) -> int:
        if self.obstacles:
            return UNUSABLE
        is_open = self.having(RequirementStatus.UNDECIDED) and not self.plan.scope.is_part
        is_red = any(result.status.is_red for result in self.results.values())
        is_unmet = is_open or self.having(RequirementStatus.UNMET)
        is_good = self.number(Status.PASSED) and not (self.problems or is_red or is_unmet)
        return 0 if is_good else FAILED

    @property
    def is_accepted(self) -> bool:
        return not self.exit_code and not self.plan.scope.is_part
