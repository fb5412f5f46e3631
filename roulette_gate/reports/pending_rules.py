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
    obstacles: list[Problem]
    """What else keeps its scenarios from running."""
    reason: str


def pending_rules(verdict: Verdict) -> list[PendingRule]:
    return [_pending_rule(name, verdict) for name in verdict.pending]


def _pending_rule(name: str, verdict: Verdict) -> PendingRule:
    finding = verdict.requirements[name]
    cases = finding.cases
    failures = pending_failures({case: verdict.results[case] for case in cases})
    problems = dict.fromkeys(problem for case in cases for problem in case.problems)
    to_write = [problem for problem in problems if problem in verdict.steps_to_write]
    obstacles = [problem for problem in problems if problem not in to_write]
    for feature in verdict.spec.features:
        if feature.may_hide_a_check_of(name):
            obstacles += feature.problems
    requirement = verdict.spec.requirements[name]
    return PendingRule(requirement, failures, to_write, obstacles, finding.reason)
