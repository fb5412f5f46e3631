"""Each pending requirement, with why its scenarios fail and the steps that they lack."""

from typing import NamedTuple

from ..judging.case_problems import pending_failures
from ..judging.verdict import Verdict
from ..model.problems import Problem
from ..model.specification import Requirement


class PendingRule(NamedTuple):
    requirement: Requirement
    failures: list[Problem]
    steps_to_write: list[Problem]


def pending_rules(verdict: Verdict) -> list[PendingRule]:
    return [_pending_rule(name, verdict) for name in verdict.pending]


def _pending_rule(name: str, verdict: Verdict) -> PendingRule:
    cases = verdict.requirements[name].cases
    failures = pending_failures({case: verdict.results[case] for case in cases})
    problems = dict.fromkeys(problem for case in cases for problem in case.problems)
    to_write = [problem for problem in problems if problem in verdict.steps_to_write]
    return PendingRule(verdict.spec.requirements[name], failures, to_write)
