"""The one verdict behind the exit code, the terminal and every report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ..approval.comparison import Comparison
from ..model.chapters import CHAPTERS
from ..model.plan import Plan
from ..model.problems import GATE, Problem
from ..model.results import Result, Run, Status
from ..model.specification import Case, Specification
from .case_problems import case_problems, further_mistakes
from .findings import Finding, RequirementStatus, findings
from .floor import why_below
from .knock_on import with_knock_ons
from .pending import Pending, steps_to_write
from .shortfalls import now_built, shortfalls

FAILED = 1
UNUSABLE = 2
"""The exit codes of a run that is not accepted."""
_NOT_DONE = {RequirementStatus.UNMET, RequirementStatus.UNDECIDED, RequirementStatus.PENDING}
_LEFT_OUT = (Status.NOT_SELECTED, Status.NOTED, Status.INAPPLICABLE)


@dataclass
class Verdict:
    plan: Plan
    run: Run
    approval: Comparison = field(default_factory=Comparison)
    subject: str = "nothing"
    """The code that was judged, in words."""
    origin: str = "none"
    """The features that were run, in words."""
    passed_over: list[str] = field(default_factory=list)
    """Files of roulette code that lie near the features, and were not named."""
    min_coverage: float | None = None
    needs_approval: bool = False
    is_signing: bool = False
    refuses_pending: bool = False
    when: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @property
    def spec(self) -> Specification:
        return self.plan.spec

    @property
    def is_solution(self) -> bool:
        return bool(self.run.found)

    @cached_property
    def pending(self) -> Pending:
        return Pending(self.plan, None if self.is_signing else self.approval.record)

    @cached_property
    def results(self) -> dict[Case, Result]:
        """A result for every case. One that neither the plan nor the run accounts for is red."""
        known = self.plan.left_out | self.run.results
        lost = Result(Status.NOT_RUN, "it was lost")
        results = {case: known.get(case, lost) for case in self.spec.cases}
        for case in results:
            results[case] = self.pending.excused(case, results[case])
        return with_knock_ons(results, self.spec, self.is_solution)

    def status(self, cases: Iterable[Case]) -> Status:
        found = {self.results[case].status for case in cases}
        return next((status for status in Status if status in found), Status.NOT_RUN)

    def number(self, status: Status) -> int:
        return sum(result.status is status for result in self.results.values())

    @property
    def is_red(self) -> bool:
        return any(result.status.is_red for result in self.results.values())

    @cached_property
    def requirements(self) -> dict[str, Finding]:
        return findings(self.results, self.plan)

    def having(self, status: RequirementStatus) -> list[str]:
        return [name for name, finding in self.requirements.items() if finding.status is status]

    @property
    def built(self) -> list[str]:
        """The pending requirements whose scenarios all pass."""
        return [name for name in self.having(RequirementStatus.MET) if name in self.pending.names]

    @property
    def still_pending(self) -> list[str]:
        built = self.built
        return [
            name for name in self.requirements if name in self.pending.names and name not in built
        ]

    @cached_property
    def steps_to_write(self) -> list[Problem]:
        return steps_to_write(self.results)

    def functions_reached(self, requirement: str, with_set_up: bool = True) -> list[str]:
        """Return the functions that the scenarios of a requirement ran."""
        contexts = set()
        for case in self.requirements[requirement].cases:
            for step, context in zip(case.steps, self.plan.contexts.get(case, ()), strict=False):
                if with_set_up or step.kind != "given":
                    contexts.add(context)
        reached = self.run.coverage.functions if self.run.coverage else {}
        return sorted({function for context in contexts for function in reached.get(context, ())})

    @cached_property
    def through(self) -> str | None:
        """The last chapter that is met with all before it; None if that is every one, or none."""
        lacks_bet = self.is_solution and all(found.part != "Bet" for found in self.run.found)
        met = None
        for chapter in CHAPTERS:
            own = [each for each in self.spec.requirements.values() if each.chapter == chapter]
            statuses = {self.requirements[requirement.id].status for requirement in own}
            is_unwritten = chapter == "bet" and lacks_bet
            if is_unwritten or statuses & _NOT_DONE:
                return met
            if chapter == self.plan.scope.chapter:
                return chapter
            if RequirementStatus.MET in statuses:
                met = chapter
        return None

    @property
    def left_out(self) -> Counter[str]:
        """How many cases were not asked to pass, for each reason."""
        results = self.results.values()
        return Counter(str(result.reason) for result in results if result.status in _LEFT_OUT)

    @property
    def notes(self) -> list[str]:
        notes = [*self.plan.notes, *self.run.notes]
        notes += [str(each.reason) for each in self.results.values() if each.status is Status.NOTED]
        if self.run.coverage:
            for file in self.run.coverage.unmeasured:
                notes.append(f"{file} is not valid Python, so the coverage leaves it out")
        if not self.plan.scope.is_strict:
            notes += map(now_built, self.built)
        return list(dict.fromkeys(notes))

    @cached_property
    def obstacles(self) -> list[Problem]:
        """What keeps the run from being trusted at all."""
        excused = set(self.steps_to_write)
        stopped = Counter(problem for case in self.spec.cases for problem in set(case.problems))
        refused = [problem for problem in self.plan.problems if problem not in excused]
        in_text = [problem.stopping(stopped[problem]) for problem in refused]
        found = [*self.run.problems, *self.pending.unknown(), *in_text]
        found += self.approval.obstacles
        if self.run.objection:
            found.append(self.run.objection)
        return list(dict.fromkeys(found))

    @cached_property
    def shortfalls(self) -> list[Problem]:
        return list(shortfalls(self))

    @cached_property
    def coverage_shortfall(self) -> Problem | None:
        is_told_otherwise = self.run.coverage is None and (self.obstacles or self.is_red)
        if not self.min_coverage or is_told_otherwise:
            return None
        cause = why_below(self.min_coverage, self.run.coverage)
        return Problem(GATE, None, cause) if cause else None

    @cached_property
    def problems(self) -> list[Problem]:
        """Causes come before what they may have caused."""
        results = {} if self.run.problems else self.results
        further = further_mistakes(results, {bet.name for bet in self.run.table})
        failed = case_problems(results, self.is_solution)
        return list(
            dict.fromkeys(
                [
                    *self.obstacles,
                    *failed,
                    *further,
                    *self.pending.not_excused(results),
                    *self.shortfalls,
                ]
            )
        )

    @cached_property
    def exit_code(self) -> int:
        if self.obstacles:
            return UNUSABLE
        is_open = self.having(RequirementStatus.UNDECIDED) and not self.plan.scope.is_part
        if self.problems or self.is_red or is_open or self.having(RequirementStatus.UNMET):
            return FAILED
        return 0 if self.number(Status.PASSED) or self.number(Status.PENDING) else FAILED

    @property
    def is_accepted(self) -> bool:
        return not self.exit_code and not self.plan.scope.is_part
