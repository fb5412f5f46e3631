"""The standing of each requirement."""

from enum import StrEnum
from typing import NamedTuple

from ..plan import Plan
from ..results import Result, Status
from ..specification import Case


class Standing(StrEnum):
    MET = "met"
    UNMET = "unmet"
    UNDECIDED = "undecided"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"


class Finding(NamedTuple):
    standing: Standing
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


def _judge(id: str, results: dict[Case, Result], plan: Plan) -> tuple[Standing, str]:
    if results and id in plan.excused:
        return Standing.INAPPLICABLE, plan.excused[id]
    for case, result in results.items():
        is_set_up = result.step is not None and case.steps[result.step].kind == "given"
        if result.status is Status.FAILED and not is_set_up:
            return Standing.UNMET, result.message
    for feature in plan.spec.features:
        if feature.problems and (feature.may_claim is None or id in feature.may_claim):
            return Standing.UNDECIDED, f"{feature.file} has a problem, and may hold a check of it"
    if not results:
        return Standing.UNDECIDED if plan.scope.is_part else Standing.UNMET, "no scenario shows it"
    worst = min(results.values(), key=lambda result: list(Status).index(result.status))
    standing = {
        Status.PASSED: Standing.MET,
        Status.NOTED: Standing.NOTED,
        Status.INAPPLICABLE: Standing.INAPPLICABLE,
    }.get(worst.status, Standing.UNDECIDED)
    return standing, worst.message
