"""The status of each requirement."""

from enum import StrEnum
from typing import NamedTuple

from ..plan import Plan
from ..results import Result, Status
from ..specification import Case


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
        if result.status is Status.FAILED and not is_set_up:
            return RequirementStatus.UNMET, result.message
    for feature in plan.spec.features:
        if feature.problems and (feature.may_claim is None or id in feature.may_claim):
            return (
                RequirementStatus.UNDECIDED,
                f"{feature.file} has a problem, and may hold a check of it",
            )
    if not results:
        return (
            RequirementStatus.UNDECIDED if plan.scope.is_part else RequirementStatus.UNMET,
            "no scenario shows it",
        )
    worst = min(results.values(), key=lambda result: list(Status).index(result.status))
    status = {
        Status.PASSED: RequirementStatus.MET,
        Status.NOTED: RequirementStatus.NOTED,
        Status.INAPPLICABLE: RequirementStatus.INAPPLICABLE,
    }.get(worst.status, RequirementStatus.UNDECIDED)
    return status, worst.message
