"""The one verdict behind the exit code, the terminal, the JUnit file and the page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby

from .failures import case_problems
from .problems import GATE, Problem, count
from .results import Result, Run, Status
from .specification import Case, Feature, Specification

_REFUSED = Result(Status.NOT_RUN, got="a problem in the features kept it from running")
_DECISION = Result(Status.INAPPLICABLE, got="it is this project's own guard, not the book's")


def applies(case: Case, spec: Specification, against: bool) -> bool:
    """Another implementation answers for what the book asks, and not for this project's guards."""
    claimed = (spec.requirements[id] for id in case.claims if id in spec.requirements)
    return not against or all(requirement.kind != "decision" for requirement in claimed)


def percent(covered: int, total: int) -> str:
    """Round down, so that 89.99 never reads as 90."""
    return f"{(covered * 1000 // total if total else 1000) / 10:g}%"


@dataclass
class Verdict:
    spec: Specification
    run: Run
    subject: str = "the project's library"
    against: bool = False
    min_coverage: float | None = None
    when: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @cached_property
    def results(self) -> dict[Case, Result]:
        """A result for every case, run or not."""
        return {case: self._result(case) for case in self.spec.cases}

    def _result(self, case: Case) -> Result:
        result = self.run.results.get(case) or (_DECISION if case.sound else _REFUSED)
        if self.against and result.got.startswith("it ") and result.expected:
            return result._replace(got=f"yours {result.got.removeprefix('it ')}")
        if not self.against and not result.status.red and result.status is not Status.PASSED:
            return result._replace(status=Status.FAILED)
        return result

    def status(self, cases: Iterable[Case]) -> Status:
        found = {self.results[case].status for case in cases}
        return next((status for status in Status if status in found), Status.NOT_RUN)

    def number(self, status: Status) -> int:
        return sum(result.status is status for result in self.results.values())

    @cached_property
    def shown_by(self) -> dict[str, list[Case]]:
        """The cases that claim each requirement."""
        cases: dict[str, list[Case]] = {id: [] for id in self.spec.requirements}
        for case in self.spec.cases:
            for id in case.claims & cases.keys():
                cases[id].append(case)
        return cases

    @cached_property
    def standing(self) -> dict[str, Status]:
        return {id: self.status(cases) for id, cases in self.shown_by.items()}

    @cached_property
    def feature_status(self) -> dict[Feature, Status]:
        """A file with a problem in its text has failed, even if what ran of it passed."""
        cases = {
            feature: list(own) for feature, own in groupby(self.spec.cases, lambda c: c.feature)
        }
        faulty = {problem.file for problem in self.spec.problems}
        return {
            feature: Status.FAILED if feature.file in faulty else self.status(cases[feature])
            for feature in self.spec.features
        }

    @property
    def unmet(self) -> list[str]:
        return [id for id, status in self.standing.items() if status.red]

    @property
    def untraced(self) -> list[Case]:
        """One case of each scenario that claims no requirement."""
        cases = reversed([case for case in self.spec.cases if not case.claims])
        return list({case.scenario: case for case in cases}.values())[::-1]

    @property
    def notes(self) -> list[str]:
        noted = (r.message for r in self.results.values() if r.status is Status.NOTED)
        return list(dict.fromkeys([*self.run.notes, *noted]))

    @property
    def coverage(self) -> tuple[int, int]:
        """The lines and branches that scenarios ran, and how many there are."""
        return sum(m.covered for m in self.run.modules), sum(m.total for m in self.run.modules)

    @property
    def refusals(self) -> list[Problem]:
        return [*self.run.problems, *self.spec.problems]

    @cached_property
    def shortfalls(self) -> list[Problem]:
        """What is wrong with the run as a whole."""
        found = []
        if all(feature.root for feature in self.spec.features):
            for id, requirement in self.spec.requirements.items():
                if not self.shown_by[id]:
                    cause = f"no scenario shows the requirement {id}; tag one with @req:{id}"
                    found.append(Problem(self.spec.register, requirement.line, cause))
        covered, total = self.coverage
        least = self.min_coverage
        if least is not None and total and covered * 100 < least * total:
            cause = f"scenarios cover {percent(covered, total)} of the code, below the {least:g}%"
            found.append(Problem(GATE, None, f"{cause} that --min-coverage asks for"))
        statuses = {result.status for result in self.results.values()}
        if statuses and statuses <= {Status.NOTED, Status.INAPPLICABLE}:
            found.append(Problem(GATE, None, "no scenario passed, so nothing has been shown"))
        return found

    @cached_property
    def problems(self) -> list[Problem]:
        ran = {} if self.run.problems else {c: r for c, r in self.results.items() if c.sound}
        return [*self.refusals, *case_problems(ran, fold=self.against), *self.shortfalls]

    @property
    def exit_code(self) -> int:
        red = self.problems or self.unmet or self.status(self.spec.cases) is not Status.PASSED
        return 2 if self.refusals else 1 if red else 0

    @property
    def sentence(self) -> str:
        if self.refusals:
            return f"Not accepted: {count(len(self.refusals), 'problem')} must be put right first."
        if not self.exit_code:
            every = "requirement that applies" if self.against else "requirement"
            return f"Accepted: every {every} is met."
        reasons = [
            f"{count(number, 'scenario')} {what}"
            for status, what in [(Status.FAILED, "failed"), (Status.NOT_RUN, "did not run")]
            if (number := self.number(status))
        ]
        if unmet := len(self.unmet):
            reasons.append(f"{count(unmet, 'requirement')} {'is' if unmet == 1 else 'are'} unmet")
        return f"Not accepted: {', '.join(reasons) or self.problems[0].cause}."

    @property
    def figures(self) -> dict[str, tuple[str, str]]:
        """For requirements, scenarios and coverage: the headline, and the rest."""
        statuses = [result.status for result in self.results.values()]
        unmet = [Status.FAILED if s.red else s for s in self.standing.values()]
        covered, total = self.coverage
        measured = (percent(covered, total), "of lines and branches, by scenarios alone")
        return {
            "Requirements": _tally(unmet, "met", "unmet"),
            "Scenarios": _tally(statuses, "passed", "failed"),
            "Coverage": measured if self.run.modules else ("none", "was measured"),
        }


def _tally(statuses: list[Status], passed: str, failed: str) -> tuple[str, str]:
    others = [
        f"{number:,} {failed if status is Status.FAILED else status}"
        for status in Status
        if status is not Status.PASSED and (number := statuses.count(status))
    ]
    return f"{statuses.count(Status.PASSED):,} of {len(statuses):,}", ", ".join([passed, *others])
